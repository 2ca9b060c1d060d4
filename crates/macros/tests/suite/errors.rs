//! What the compiler shows for the usual mistakes. `TRYBUILD=overwrite` records it anew.

use std::fs;
use std::path::Path;

#[test]
fn each_mistake_is_a_compile_error_that_names_its_cause() {
    // `chart!` reads from the crate that trybuild makes, so the charts must be put there.
    let made = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/turnchart-macros");
    fs::create_dir_all(&made).unwrap();
    for chart in ["broken.ron", "lamp.ron", "trick.ron"] {
        fs::copy(Path::new("tests/charts").join(chart), made.join(chart)).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
