//! Quoridor's move lists, with the ranks counted from either side.

use turnchart::game::{Record, ScriptError};
use turnchart::prelude::*;
use turnchart_quoridor::Quoridor;

fn read(text: &str, setup: Setup) -> Result<(String, String), ScriptError> {
    let record = Record::read(Definition::of::<Quoridor>(), setup, "list.txt", text)?;
    Ok((record.tokens.join(" "), record.notes.join(" ")))
}

#[test]
fn a_list_from_the_other_side_is_converted_with_a_note() {
    let (tokens, notes) = read("1. e8 e2 2. e3h c8v", Setup::default()).unwrap();
    assert_eq!(tokens, "e2 e8 e6h c1v");
    assert!(notes.contains("other side"), "{notes}");
}

#[test]
fn a_list_from_this_side_needs_no_note() {
    assert_eq!(read("e3h e8", Setup::default()).unwrap(), ("e3h e8".into(), String::new()));
}

#[test]
fn a_list_that_fits_both_ways_names_the_option_that_settles_it() {
    let with = |ranks| read("e3h c8v", Setup::default().option("ranks", ranks));
    let (_, notes) = read("e3h c8v", Setup::default()).unwrap();
    assert!(notes.contains("either way") && notes.contains("--option ranks="), "{notes}");
    assert_eq!(with("normal").unwrap(), ("e3h c8v".into(), String::new()));
    assert_eq!(with("flipped").unwrap().0, "e6h c1v");
    assert!(with("up").unwrap_err().to_string().contains("normal or flipped"));
}
