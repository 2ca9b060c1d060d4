//! Holds a list's move numbers and a table's cells against who played what. Where a move is missing,
//! the rest is often still legal, with the sides swapped.

use turnchart_game::{Definition, GameOption, Match, Seat, Token};

use super::words::{Number, Word};

/// What contradicts the moves.
pub(super) struct Doubt {
    pub line: usize,
    pub message: String,
    /// Whether it makes another game of the list.
    pub is_grave: bool,
}

/// The moves under one number.
struct Row {
    number: Number,
    seats: Vec<Seat>,
}

/// What a number counts.
#[derive(Clone, Copy)]
struct Style {
    /// All of a seat's tokens in a row count as one.
    by_turn: bool,
    each: usize,
}

impl Style {
    fn count(self, row: &Row) -> usize {
        if self.by_turn { row.seats.chunk_by(Seat::eq).count() } else { row.seats.len() }
    }
}

/// For each of a list's words that was played, the seat whose move it was.
fn movers(game: &Match) -> impl Iterator<Item = Option<Seat>> {
    let is_move = |token: &str| matches!(Token::parse(token), Token::Move(..));
    game.log().iter().filter_map(move |entry| is_move(&entry.token).then_some(entry.seat))
}

/// The words that are moves, each with its seat, as far as they were played.
fn played<'w>(words: &'w [Word], game: &Match) -> Vec<(&'w Word, Seat)> {
    let moves = words.iter().filter(|word| matches!(Token::parse(&word.text), Token::Move(..)));
    moves.zip(movers(game).flatten()).collect()
}

/// The first place where the numbers fit no usual way to count.
pub(super) fn in_numbers(words: &[Word], game: &Match) -> Option<Doubt> {
    let played = played(words, game);
    let mut rows: Vec<Row> = Vec::new();
    for &(word, seat) in &played {
        match (rows.last_mut(), word.number) {
            (Some(row), Some(number)) if row.number.value == number.value => row.seats.push(seat),
            (_, Some(number)) => rows.push(Row { number, seats: vec![seat] }),
            (_, None) => {}
        }
    }
    let grave = |number: Number, message| Doubt { line: number.line, message, is_grave: true };
    let (first, seats) = (rows.first_mut()?, game.seats().len());
    if game.setup().options.contains_key(GameOption::POSITION.name) {
        // The dots stand for the turns before the position.
        let before = if first.number.has_dots { first.seats[0].index().max(1) } else { 0 };
        let earlier = game.seats().rev().cycle().skip(seats - first.seats[0].index()).take(before);
        first.seats.splice(..0, earlier.collect::<Vec<_>>().into_iter().rev());
        first.number.has_dots = false;
    } else if played[0].0.number.is_some() && (first.number.value > 1 || first.number.has_dots) {
        let start =
            format!("{}{}", first.number.value, if first.number.has_dots { "..." } else { "." });
        let message = format!(
            "the list opens at {start}, so {}'s first move is missing",
            first.seats[0].label()
        );
        return Some(grave(first.number, message));
    }
    let styles = [(true, seats), (true, 1), (false, 1), (false, 2 * seats)];
    let doubts = styles.map(|(by_turn, each)| in_style(&rows, Style { by_turn, each }));
    let doubt = doubts.into_iter().min_by_key(Vec::len)?.into_iter().next();
    // A game of cards may be numbered by its tricks or its deals.
    if game.definition().has_secrets() || game.has_chance() {
        return doubt.and(rows.windows(2).find_map(|pair| out_of_order(&pair[0], &pair[1])));
    }
    doubt
}

fn out_of_order(row: &Row, next: &Row) -> Option<Doubt> {
    let (own, Number { value, line, .. }) = (row.number.value, next.number);
    let message = match value.saturating_sub(own) {
        0 => format!("the numbers go back from {own}. to {value}."),
        1 => return None,
        _ => format!("move {}. is missing: {value}. follows {own}.", own + 1),
    };
    Some(Doubt { line, message, is_grave: true })
}

fn in_style(rows: &[Row], style: Style) -> Vec<Doubt> {
    let doubt = |(at, row): (usize, &Row)| {
        let (Number { value, line, has_dots, .. }, count) = (row.number, style.count(row));
        let doubt = |message, is_grave| Some(Doubt { line, message, is_grave });
        if has_dots && style.each > 1 {
            return doubt(
                format!("{}'s move is missing before {value}...", row.seats[0].label()),
                true,
            );
        }
        let too_many =
            || format!("there are more moves under {value}. than under the other numbers");
        let Some(next) = rows.get(at + 1) else {
            return doubt(too_many(), false).filter(|_| at > 0 && count > style.each);
        };
        let step = next.number.value.saturating_sub(value) as usize;
        // Two numbers alone cannot show that each turn has one.
        let is_shown = style.each > 1
            || step == 1
            || rows.len() > 2
            || !style.by_turn && row.seats.chunk_by(Seat::eq).count() == 1;
        if count == step * style.each && is_shown {
            return None;
        }
        out_of_order(row, next).or_else(|| match count < style.each {
            true => {
                doubt(format!("{}'s move under {value}. is missing", next.seats[0].label()), true)
            }
            false => doubt(too_many(), true),
        })
    };
    rows.iter().enumerate().filter_map(doubt).collect()
}

/// An empty cell of a table, where the seat that has that column then plays from another.
pub(super) fn in_cells(lines: &[String], words: &[Word], game: &Match) -> Option<Doubt> {
    let (definition, played) = (game.definition(), played(words, game));
    let tokens =
        |cells: &[&str]| cells.iter().map(|cell| moves_in(definition, cell)).sum::<usize>();
    let rows: Vec<_> = played.chunk_by(|one, next| one.0.line == next.0.line).collect();
    rows.windows(2).enumerate().find_map(|(at, pair)| {
        let [above, own] = [pair[0], pair[1]].map(|row| row[0].0.line);
        ['\t', ';', '|', ','].into_iter().find_map(|sign| {
            let cells = |line: usize| Some(lines.get(line - 1)?.split(sign).collect::<Vec<_>>());
            let (upper, lower) = (cells(above)?, cells(own)?);
            let is_gap = |&at: &usize| {
                lower[at].trim_matches([' ', '"']).is_empty() && tokens(&upper[at..=at]) > 0
            };
            let gap = (0..lower.len()).filter(|_| upper.len() == lower.len()).find(is_gap)?;
            let (_, owner) = pair[0].get(pair[0].len().checked_sub(tokens(&upper[gap..]))?)?;
            let mut after = pair[1].iter().chain(rows.get(at + 2).copied().unwrap_or_default());
            let before = pair[1].len().checked_sub(tokens(&lower[gap..]))?;
            let (_, next) = after.nth(before)?;
            let last = pair[1][..before].last().or(pair[0].last())?.1;
            let message = format!("{}'s move is missing: its cell is empty", owner.label());
            (next == owner && last != *owner).then_some(Doubt {
                line: own,
                message,
                is_grave: true,
            })
        })
    })
}

fn moves_in(definition: &Definition, cell: &str) -> usize {
    cell.split_whitespace().filter_map(|word| definition.spell_word(word)).flatten().count()
}
