//! The pictures in the manual.

use crate::charts::{repository, shipped};

/// This also holds that a chart gives the same bytes in every run and on every platform.
#[test]
fn the_diagrams_in_the_docs_are_fresh() {
    let folder = repository().join("docs/diagrams");
    for (name, chart) in shipped() {
        let (file, picture) = (folder.join(format!("{name}.svg")), turnchart_diagram::svg(&chart));
        if std::env::var_os("TURNCHART_UPDATE").is_some() {
            std::fs::write(&file, &picture).unwrap();
        }
        assert!(
            std::fs::read_to_string(&file).is_ok_and(|kept| kept.replace('\r', "") == picture),
            "docs/diagrams/{name}.svg is stale: run `TURNCHART_UPDATE=1 cargo test -p turnchart-diagram`"
        );
    }
}
