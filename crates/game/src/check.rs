//! The conformance check that every game should pass.

use std::collections::BTreeSet;

use turnchart_machine::Rng;

use crate::script::no_bots;
use crate::{Coverage, Definition, Explorer, Game, Match, Script, Seat, Setup, View};

/// Plays seeded random games of `G`, with its default options and with each other choice of each.
///
/// At every position: each legal move is accepted, each other candidate is refused and changes
/// nothing, notation reads back, undo restores, views survive being sent to a bot, the invariants
/// hold and the game is not stuck. At the end its saved script replays to the same state.
///
/// # Panics
///
/// If any of that fails, with a short script that leads to the fault.
#[track_caller]
pub fn check_game<G: Game>() {
    check_game_with::<G>(Setup::default(), 6);
    for option in G::OPTIONS {
        for (choice, _) in option.choices.iter().skip(1) {
            check_game_with::<G>(Setup::default().option(option.name, *choice), 2);
        }
    }
}

/// [`check_game`], on so many games with the options of `setup`, from its seed on.
///
/// # Panics
///
/// As `check_game` does.
#[track_caller]
pub fn check_game_with<G: Game>(setup: Setup, games: u64) {
    let first = setup.seed;
    let model = Match::new(Definition::of::<G>(), setup);
    let mut explorer = Explorer::new(model.unwrap_or_else(|why| panic!("it cannot start: {why}")));
    explorer.most_tokens = MOST_TOKENS;
    explorer.examine = Some(examine::<G>);
    let mut known = Coverage::default();
    // The first game is spent on what is new at once, such as resigning.
    for seed in (0..=games).map(|game| first.wrapping_add(game)) {
        let run = explorer.play(seed, &known);
        known.add(run.coverage());
        if run.fault().is_some() {
            let run = explorer.shrink(&run);
            let (fault, script) = (run.fault().unwrap_or_default(), explorer.script(&run));
            panic!("{}: {fault}\n\nThis script leads there:\n\n{script}", G::NAME);
        }
    }
}

const MOST_TOKENS: usize = 120;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// All that anyone can see of a match.
fn looks<G: Game>(game: &Match) -> impl PartialEq + use<G> {
    let views: Vec<_> = viewers::<G>().map(|seat| game.view::<G>(seat)).collect();
    (game.leaves(), game.seat(), game.outcome(), views, game.desk.rng.clone())
}

fn viewers<G: Game>() -> impl Iterator<Item = Option<Seat>> {
    Seat::all(G::SEATS).map(Some).chain([None])
}

fn examine<G: Game>(game: &Match) -> Result<(), String> {
    let seats = game.seat().or(game.outcome().and_then(|outcome| outcome.winner()));
    require(seats.is_none_or(|seat| seat.index() < G::SEATS.into()), || {
        format!("it names a seat beyond its {}", G::SEATS)
    })?;
    examine_moves::<G>(game)?;
    viewers::<G>().try_for_each(|seat| examine_view::<G>(game, seat))?;
    examine_log::<G>(game)
}

fn examine_moves<G: Game>(game: &Match) -> Result<(), String> {
    if let Some(token) = game.position.misread() {
        return Err(format!("the move `{token}` does not read back as itself, from one word"));
    }
    let mut legal = BTreeSet::new();
    for token in game.legal() {
        game.fork().step(&token).map_err(|refused| format!("it is listed, yet {refused}"))?;
        require(legal.insert(token.clone()), || format!("`{token}` is listed twice"))?;
    }
    // While the chart waits, a token ends the wait first, and may be legal then.
    if game.is_waiting() {
        return Ok(());
    }
    let mut copy = game.clone();
    for token in game.candidates().into_iter().filter(|token| !legal.contains(token)) {
        require(copy.apply(&token).is_err(), || format!("`{token}` is not listed, yet accepted"))?;
    }
    require(looks::<G>(&copy) == looks::<G>(game), || "a refused move changed the game".to_owned())
}

fn examine_view<G: Game>(game: &Match, seat: Option<Seat>) -> Result<(), String> {
    let Some(view) = game.view::<G>(seat) else { return Ok(()) };
    game.draw(seat);
    let sent = serde_json::from_str::<G::View>(&game.view_json(seat)?);
    require(sent.is_ok_and(|sent| sent == view), || {
        "a view does not read back from its JSON, in which bots get it".to_owned()
    })?;
    if seat.is_none() || seat != game.seat() {
        return Ok(());
    }
    require(G::View::of(&view.imagine(&mut Rng::default()), seat) == view, || {
        "a game that is imagined from a view does not look like that view".to_owned()
    })
}

fn examine_log<G: Game>(game: &Match) -> Result<(), String> {
    let played = game.log().len();
    if let Some(token) = game.legal().first() {
        let mut copy = game.clone();
        copy.apply(token).map_err(|refused| refused.to_string())?;
        copy.undo();
        require(looks::<G>(&copy) == looks::<G>(game), || {
            format!(
                "undoing `{token}` does not restore the game: is there chance beside the `Rng`?"
            )
        })?;
    }
    if game.outcome().is_none() && played % 32 != 31 {
        return Ok(());
    }
    let saved = Script::parse("its saved script", &Script::of(game).to_string());
    let replayed = saved.and_then(|script| script.run(*game.definition(), &no_bots));
    require(looks::<G>(&replayed.map_err(|error| error.to_string())?) == looks::<G>(game), || {
        "its log replays to another state".to_owned()
    })
}
