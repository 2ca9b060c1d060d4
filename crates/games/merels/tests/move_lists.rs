//! Merels' moves as people write them.

use turnchart::game::Record;
use turnchart::prelude::*;
use turnchart_merels::Merels;

fn read(text: &str) -> Result<String, String> {
    let record = Record::read(Definition::of::<Merels>(), Setup::default(), "list.txt", text);
    record.map(|record| record.tokens.join(" ")).map_err(|error| error.to_string())
}

#[test]
fn a_removal_may_be_joined_to_its_move_and_points_may_be_numbers() {
    for list in [
        "1. a7 a4 2. d7 b4 3. g7xa4 1-0",
        "1) A7, A4; 2) D7, B4; 3) G7×A4",
        "1. 1 10\n2. 2 11\n3. 3x10\n",
        "1 10 2 11 3 x10",
        "1 10\n2 11\n3 x10",
        "1\t1\t10\n2\t2\t11\n3\t3x10\n",
        "```text\n1 10 2 11 3 x10\n```\n",
        "1,1,10\n2,2,11\n3,3x10\n",
    ] {
        assert_eq!(read(list).as_deref(), Ok("a7 a4 d7 b4 g7 xa4"), "{list}");
    }
}

#[test]
fn a_slide_is_read_with_any_dash_numbers_and_a_removal() {
    for word in ["b4-b2xf4", "B4–B2×F4", "11-19x14", "11–19×14"] {
        assert_eq!(Definition::of::<Merels>().spell(word), ["b4-b2", "xf4"], "{word}");
    }
    assert_eq!(Definition::of::<Merels>().spell("5-8"), ["d6-d5"]);
}

#[test]
fn a_number_that_is_no_point_is_named() {
    let error = read("1 10 25 11").unwrap_err();
    assert!(error.contains("move 3") && error.contains("`25`"), "{error}");
}
