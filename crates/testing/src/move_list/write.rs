//! Writes a game as a move list that reads back the same.

use turnchart_game::{Entry, HUMAN, Match, Outcome, Seat, Token};

/// A game as a move list, with headers for all that it starts from. It ends with its result, so
/// several may follow each other in a file.
pub fn write_list(game: &Match) -> String {
    let (definition, setup) = (game.definition(), game.definition().with_defaults(game.setup()));
    let mut headers = vec![("Game".to_owned(), definition.name().to_owned())];
    let mut add = |name: &str, value: String| {
        let mut name = name.to_owned();
        name.get_mut(..1).map(str::make_ascii_uppercase);
        headers.push((name, value));
    };
    if definition.version() != 1 {
        add("RulesVersion", definition.version().to_string());
    }
    setup.options.iter().for_each(|(name, value)| add(name, value.clone()));
    if setup.seed != 0 {
        add("Seed", setup.seed.to_string());
    }
    if setup.seats.iter().any(|player| player != HUMAN) {
        add("Seats", setup.seats.join(","));
    }
    let result = result(game);
    add("Result", result.clone());
    let header = |(name, value): &(String, String)| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " ");
        format!("[{name} \"{value}\"]\n")
    };
    let row = |(row, number): (&Vec<&Entry>, u32)| {
        row.iter().fold(format!("{number}."), |line, entry| line + " " + &entry.token) + "\n"
    };
    let end = if super::is_result(&result) { &result } else { "*" };
    let rows: String = rows(game).iter().zip(1..).map(row).collect();
    format!("{}\n{rows}{end}\n", headers.iter().map(header).collect::<String>())
}

/// `1-0` and the like between two, and else in words.
fn result(game: &Match) -> String {
    match (game.outcome(), game.seats().len()) {
        (None, _) => "*".to_owned(),
        (Some(Outcome::Won(seat)), 2) => ["1-0", "0-1"][seat.index() % 2].to_owned(),
        (Some(Outcome::Drawn), 2) => "1/2-1/2".to_owned(),
        (Some(outcome), _) => outcome.to_string(),
    }
}

/// A row has as many turns as there are seats. Between two, a turn's further tokens stay in its
/// row, unless they are of the kind that the row starts with.
fn rows(game: &Match) -> Vec<Vec<&Entry>> {
    let (seats, mut rows) = (game.seats().len(), Vec::<Vec<&Entry>>::new());
    let (mut turns, mut last, mut opener) = (0, None::<Seat>, None);
    for entry in game.log() {
        let is_move = matches!(Token::parse(&entry.token), Token::Move(..));
        let is_full =
            turns == seats && (entry.seat != last || seats > 2 || entry.event() == opener);
        if rows.is_empty() || is_move && is_full {
            rows.push(Vec::new());
            (turns, last) = (0, None);
        }
        if is_move {
            opener = if turns == 0 { entry.event() } else { opener };
            turns += usize::from(entry.seat != last);
            last = entry.seat;
        }
        rows.last_mut().into_iter().for_each(|row| row.push(entry));
    }
    rows
}
