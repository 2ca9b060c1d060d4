//! Quarto's census, for any winning lines.

use serde_json::json;
use turnchart_quarto::{Census, Quarto, Square};

use super::{Findings, counts, layer, table};

pub(super) fn census(game: &Quarto) -> Findings {
    let (lines, census) = (game.lines(), Census::of(game.lines()));
    let Census { drawn, classes, board_symmetries, example, .. } = census;
    let pieces = example.map(|pieces| pieces.map(|piece| piece.to_string()));
    let mut text = table([("Lines", lines.to_string())]);
    text += &counts([Census::BOARDS, drawn, classes, board_symmetries, Census::PIECE_SYMMETRIES]);
    text.extend(pieces.as_ref().map(|pieces| format!("\nOne of the draws:\n{}", layer(pieces))));
    let json = json!({
        "lines": lines,
        "boards": Census::BOARDS,
        "drawn": drawn,
        "share": census.share(),
        "classes": classes,
        "board_symmetries": board_symmetries,
        "piece_symmetries": Census::PIECE_SYMMETRIES,
        "example": example,
    });
    let turn = |(piece, square): (String, Square)| [piece, square.to_string()];
    let draw = pieces.map(|pieces| pieces.into_iter().zip(Square::all()).flat_map(turn).collect());
    Findings { text, json, draw }
}
