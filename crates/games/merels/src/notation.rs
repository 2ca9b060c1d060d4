//! A position as one line: `a1,d1/b2/7,8/1`. That is White's men, Black's, the men in hand and the
//! seat to act. While that seat has a man to remove, a fifth part names the point that closed its mill.

use turnchart::game::List;
use turnchart::prelude::*;

use crate::Point;
use crate::point::points;
use crate::position::{LINES, Position, in_mills};

const FORM: &str = "it is White's men/Black's/men in hand/seat to act, as in a1,d1/b2/7,8/1";

fn men(text: &str) -> Result<u32, String> {
    let list: List<Point, 9> = text.parse().map_err(|why| format!("in `{text:.60}`, {why}"))?;
    let set = list.iter().fold(0, |set, point| set | point.bit());
    require(set.count_ones() as usize == list.len(), "a point is named twice")?;
    Ok(set)
}

/// The position, and the mills that have just been closed.
pub(crate) fn read(text: &str) -> Result<(Position, u32), String> {
    let parts: Vec<&str> = text.splitn(5, '/').collect();
    let [white, black, in_hand, seat, ..] = parts[..] else { return Err(FORM.to_owned()) };
    let hands = in_hand
        .split_once(',')
        .and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]));
    let position = Position {
        men: [men(white)?, men(black)?],
        in_hand: hands.ok_or(FORM)?,
        seat: seat.parse()?,
    };
    require(position.seat.index() < 2, "the seat to act is 0 or 1")?;
    let closer: Option<Point> = parts.get(4).map(|point| point.parse()).transpose()?;
    let mill = closer.map_or(0, |point| position.mills_through(point));
    require(closer.is_none() || mill != 0, "the seat to act has no mill through the last point")?;
    can_occur(&position, mill != 0)?;
    Ok((position, mill))
}

fn can_occur(position: &Position, is_removing: bool) -> Verdict {
    let Position { men, in_hand, .. } = *position;
    let left = [0, 1].map(|side| men[side].count_ones() + u32::from(in_hand[side]));
    require(men[0] & men[1] == 0, "a point holds two men")?;
    require(left.iter().all(|&men| men <= 9), "a side has more than nine men")?;
    require(
        left.iter().all(|&men| men >= 3),
        "a side has fewer than three men, so the game is over",
    )?;
    let is_white_ahead = (position.side() == 1) != is_removing;
    let is_placing = in_hand != [0; 2];
    require(
        !is_placing || in_hand[1] == in_hand[0] + u8::from(is_white_ahead),
        "the men in hand do not fit the seat to act: White places first, and the sides take turns",
    )?;
    require(!is_removing || position.opposing() != 0, "there is no man to remove")?;
    let is_stuck =
        !is_placing && !is_removing && position.strength() > 3 && position.slides().len() == 0;
    require(!is_stuck, "the seat to act cannot move, so the game is over")?;
    for side in [0, 1] {
        let closings = 9 - left[side ^ 1] + u32::from(is_removing && side == position.side());
        require(
            closings > 0 || in_mills(men[side]) == 0,
            "a mill stands, yet no man was removed for it",
        )?;
        // Until men slide, a mill stands unless it loses a man, which can break two.
        let is_whole = |line: &&u32| men[side] & **line == **line;
        let standing = LINES.as_flattened().iter().filter(is_whole).count() as u32 / 3;
        let placed = 9 - u32::from(in_hand[side]);
        let most = (standing + 2 * (9 - left[side])).min(placed.saturating_sub(2));
        require(
            !is_placing || closings <= most,
            "more men are missing than mills can have removed",
        )?;
    }
    Ok(())
}

pub(crate) fn write(position: &Position, mill: u32) -> String {
    let Position { men, in_hand: [white, black], seat } = *position;
    let listed =
        |set: u32| List::<Point, 9>::new(Point::all().filter(|point| set & point.bit() != 0));
    let men = men.map(|set| listed(set).unwrap_or_default());
    let closer = points(mill).find(|&point| position.mills_through(point) == mill);
    let closer = closer.map(|point| format!("/{point}")).unwrap_or_default();
    format!("{}/{}/{white},{black}/{seat}{closer}", men[0], men[1])
}
