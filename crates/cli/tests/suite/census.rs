//! `census`, as a script uses it, and the page that gives its answers.

use std::fmt::Write;

use serde_json::Value;
use turnchart::prelude::*;
use turnchart_quarto::{Piece, Quarto, Square};

use crate::folder::{Folder, checkout, shipped};

fn census(arguments: &str) -> (i32, String, String) {
    Folder::new().run(format!("census {arguments}").trim_end(), "")
}

/// The board brings its own background, so it reads on a light page and on a dark one.
fn picture(pieces: &[Piece]) -> Result<String, std::fmt::Error> {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="420" height="420" viewBox="0 0 420 420" role="img" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>A full Quarto board on which no row, column or diagonal shares an attribute</title>
<rect width="420" height="420" rx="16" fill="#7d5430"/>
"##,
    );
    for (n, file) in (0..).zip('a'..='d') {
        let (x, y, rank) = (72 + 96 * n, 350 - 96 * n, n + 1);
        writeln!(svg, r##"<text x="{x}" y="411" fill="#fff">{file}</text>"##)?;
        writeln!(svg, r##"<text x="14" y="{y}" fill="#fff">{rank}</text>"##)?;
    }
    for (square, piece) in Square::all().zip(pieces) {
        let (x, y) = (72 + 96 * i32::from(square.file()), 346 - 96 * i32::from(square.rank()));
        let (fill, ink) =
            if piece.is_dark() { ("#2e1b0e", "#f7e8c6") } else { ("#f7e8c6", "#2e1b0e") };
        let radius = if piece.is_tall() { 24 } else { 15 };
        let corner = if piece.is_round() { radius } else { 2 };
        let (left, side) = (-radius, 2 * radius);
        write!(svg, r##"<g transform="translate({x} {})">"##, y - 7)?;
        write!(svg, r##"<circle cy="7" r="45" fill="#c39a63"/>"##)?;
        write!(
            svg,
            r##"<rect x="{left}" y="{left}" width="{side}" height="{side}" rx="{corner}" fill="{fill}" stroke="#2e1b0e" stroke-width="2"/>"##
        )?;
        if piece.is_hollow() {
            write!(svg, r##"<circle r="7" fill="#c39a63" stroke="{ink}" stroke-width="2"/>"##)?;
        }
        writeln!(svg, r##"<text y="40" fill="#1c1008">{piece}</text></g>"##)?;
    }
    Ok(svg + "</svg>\n")
}

#[test]
fn classic_has_the_published_count_and_the_pictured_board_is_a_draw() {
    let answer: Value = serde_json::from_str(&census("quarto --json").1).unwrap();
    assert_eq!(answer["drawn"], 414_298_141_056u64);
    assert_eq!(answer["classes"], 33_738_684);

    let pieces: Vec<Piece> = serde_json::from_value(answer["example"].clone()).unwrap();
    let mut game = Match::new(Definition::of::<Quarto>(), Setup::default()).unwrap();
    for (square, piece) in Square::all().zip(&pieces) {
        game.apply(&piece.to_string()).and_then(|_| game.apply(&square.to_string())).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Drawn));

    let (file, picture) = (checkout("docs/drawn-board.svg"), picture(&pieces).unwrap());
    if std::env::var_os("TURNCHART_UPDATE").is_some() {
        std::fs::write(&file, &picture).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).is_ok_and(|kept| kept.replace('\r', "") == picture),
        "docs/drawn-board.svg is stale: run `TURNCHART_UPDATE=1 cargo test -p turnchart-cli census`"
    );
}

#[test]
fn the_page_gives_the_answers_that_the_command_does() {
    let page = shipped("docs/census.md");
    for lines in ["classic", "squares", "quadri"] {
        let (_, report, _) = census(&format!("Quarto --option lines={}", lines.to_uppercase()));
        let values: Vec<&str> = report.lines().take(5).map(|row| &row[18..]).collect();
        let drawn = values[2].replace(" (", " | ").replace(')', "");
        let row = format!("| `{lines}` | {drawn} | {} | {} |", values[3], values[4]);
        assert!(page.contains(&row), "docs/census.md lacks the row\n{row}");
    }
}

#[test]
fn each_board_of_quadri_has_its_row_in_the_page_and_a_drawn_game_that_replays() {
    let page = shipped("docs/census.md");
    for (board, share) in
        ["2x2x2", "4x4", "4x4x2", "4x4x4"].into_iter().flat_map(|own| [(own, 1), (own, 2)])
    {
        let (_, out, err) =
            census(&format!("quadri --option board={board} --option share={share} --json"));
        let answer: Value = serde_json::from_str(&out).expect(&err);
        let cells = match answer["drawn"].as_u64() {
            Some(drawn) => format!("{drawn} | {} |", answer["classes"]),
            None => "Some".to_owned(),
        };
        let row = format!("| `{board}` | {share} | {cells}");
        assert!(page.replace(',', "").contains(&row), "docs/census.md lacks the row\n{row}");

        let script = answer["script"].as_str().unwrap();
        let (status, out, _) = Folder::new().with("draw.ron", script).run("replay draw.ron", "");
        assert!(status == 0 && script.contains("outcome: Drawn"), "{out}\n{script}");
    }
}

#[test]
fn lines_that_allow_no_draw_give_zero_and_no_example() {
    // Some attribute is shared by four of any seven pieces.
    let squares: Vec<Square> = Square::all().take(7).collect();
    let line =
        |set: u8| (0..7).filter(|n| set >> n & 1 == 1).map(|n| squares[n].to_string()).collect();
    let lines: Vec<String> = (0..128u8).filter(|set| set.count_ones() == 4).map(line).collect();
    let arguments = format!("quarto --option lines={}", lines.join(","));

    let answer: Value = serde_json::from_str(&census(&format!("{arguments} --json")).1).unwrap();
    assert!(answer["drawn"] == 0 && answer["classes"] == 0 && answer["example"].is_null());
    let (_, report, _) = census(&arguments);
    assert!(report.contains(" 0 (0%)\n") && !report.contains("One of"), "{report}");
    assert!(census(&format!("{arguments} --script")).2.contains("no drawn game was found"));
}

#[test]
fn bad_input_is_named() {
    for (arguments, status, cause) in [
        ("merels", 1, "no census of `merels`, only of quarto"),
        ("quarto --option lines=a1b1c1", 1, "`a1b1c1` is none of these"),
        ("quarto --option lines=a1a1b1c1", 1, "four different squares"),
        ("quarto --option line=quadri", 1, "unknown option `line`; this game has lines"),
        ("quadri --option board=3x3", 1, "2x2x2 or 4x4x2"),
        ("quadri --option position=-/TDRH", 1, "from the empty board"),
        ("quarto --option quadri", 2, "NAME=VALUE"),
        ("", 2, "<GAME>"),
    ] {
        let (code, out, err) = census(arguments);
        assert!(code == status && out.is_empty() && err.contains(cause), "{arguments}: {err}");
    }
}
