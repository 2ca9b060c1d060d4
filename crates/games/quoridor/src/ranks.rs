//! Move lists that count the ranks from the other side, so that they open `e8 e2`.

use turnchart::game::MoveList;

use crate::{Fence, Square};

/// The same move with the ranks counted from the other side.
fn flip(token: &str) -> Option<String> {
    if let Ok(fence) = token.parse::<Fence>() {
        let corner = fence.square();
        return Some(Fence::at(corner.file(), 7 - corner.rank(), fence.is_vertical())?.to_string());
    }
    let square: Square = token.parse().ok()?;
    Some(Square::at(square.file(), 8u8.checked_sub(square.rank())?)?.to_string())
}

/// Flips a list if the option `ranks` says so, or if more of it can be played that way.
pub(crate) fn settle(list: &mut MoveList) -> Result<(), String> {
    let chosen = list.take_option("ranks");
    let mut flipped = list.clone();
    flipped.rewrite(|token| flip(token).unwrap_or_else(|| token.to_owned()));
    let flips = match chosen.as_deref() {
        Some("normal") => false,
        Some("flipped") => true,
        Some(other) => {
            return Err(format!("the option `ranks` is normal or flipped, not `{other}`"));
        }
        None => {
            let (as_written, as_flipped) = (list.playable(), flipped.playable());
            let differs = list.tokens().ne(flipped.tokens());
            if differs && as_written.min(as_flipped) == list.tokens().len() {
                list.note(
                    "The list could be read either way, with the ranks counted from either side. It \
                     was read as written; `--option ranks=normal` or `--option ranks=flipped` settles it.",
                );
            }
            as_flipped > as_written
        }
    };
    if flips {
        *list = flipped;
        list.note("The list counts the ranks from the other side, and was converted: e8 is e2.");
    }
    Ok(())
}
