//! Quadri's census, for one board and one `share`.

use serde_json::json;
use turnchart::prelude::*;
use turnchart_quadri::{Census, Count, Quadri};

use super::{Findings, counts, layer, table};

pub(super) fn census(game: &Quadri) -> Findings {
    let (size, Census { count, example, perfect_play, .. }) = (game.size(), Census::of(game));
    let pieces: Option<Vec<String>> =
        example.as_ref().map(|all| all.iter().map(|(_, piece)| piece.to_string()).collect());
    let shared = if game.share() == 1 { "one attribute" } else { "two attributes" };
    let mut text = table([("Board", size.to_string()), ("A four shares", shared.to_owned())]);
    text += &match count {
        Some(Count { boards, drawn, classes, board_symmetries, piece_symmetries, .. }) => {
            counts([boards, drawn, classes, board_symmetries, piece_symmetries])
        }
        None => table([
            ("Full boards", format!("{}!", size.cells().count())),
            (
                "Drawn",
                format!(
                    "not counted; {}",
                    if pieces.is_some() { "there are some" } else { "none found" }
                ),
            ),
        ]),
    };
    text += &table(perfect_play.map(|outcome| ("Perfect play", outcome.to_string())));
    if let Some(pieces) = &pieces {
        text += "\nOne of the draws, which --script gives as a game:\n";
        for (number, pieces) in (1..).zip(pieces.chunks(usize::from(size.side()).pow(2))) {
            text.extend((size.layers() > 1).then(|| format!("Layer /{number}\n")));
            text += &layer(pieces);
        }
    }
    let result = |outcome: Outcome| {
        outcome.winner().map_or(json!({ "draw": true }), |seat| json!({ "winner": seat }))
    };
    let json = json!({
        "options": { "board": size, "share": game.share().to_string() },
        "boards": count.map(|count| count.boards),
        "drawn": count.map(|count| count.drawn),
        "share": count.map(|count| count.drawn as f64 / count.boards as f64),
        "classes": count.map(|count| count.classes),
        "board_symmetries": count.map(|count| count.board_symmetries),
        "piece_symmetries": count.map(|count| count.piece_symmetries),
        "perfect_play": perfect_play.map(result),
        "example": pieces,
    });
    let draw = example.map(|all| {
        all.iter().flat_map(|(cell, piece)| [piece.to_string(), cell.to_string()]).collect()
    });
    Findings { text, json, draw }
}
