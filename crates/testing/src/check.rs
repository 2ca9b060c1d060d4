//! The conformance check that every game should pass.

use std::collections::BTreeSet;

use turnchart_machine::Rng;

use crate::script::no_bots;
use crate::secrecy;
use crate::{Coverage, Explorer, Run, Script};
use turnchart_game::{
    Definition, Ending, Game, GameOption, Match, Outcome, RefusalKind, Seat, Setup, Token, View,
};

/// Plays seeded random games of `G`, with its default options, with each other choice of each, and
/// with each number of seats.
///
/// At every position: each legal move is accepted, each other candidate is refused and changes
/// nothing, notation reads back, undo restores, views survive being sent to a bot, the invariants
/// hold and the game is not stuck. With what a viewer cannot see dealt anew, that viewer's frame,
/// refusals and traces stay the same. At the end its saved script replays to the same state.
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
    for seats in G::SEAT_COUNTS.iter().filter(|&&seats| seats != G::SEATS) {
        check_game_with::<G>(Setup::default().option("players", seats.to_string()), 2);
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
    explorer.examine = Some(Box::new(examine::<G>));
    let mut known = Coverage::default();
    // The first game is spent on what is new at once, such as resigning.
    for seed in (0..=games).map(|game| first.wrapping_add(game)) {
        let run = explorer.play(seed, &known);
        known.add(run.coverage());
        insist::<G>(&explorer, &run);
    }
}

/// What a final state means: its path, and whether an outcome fits it.
pub type Meaning = (&'static str, fn(Outcome) -> bool);

/// Plays seeded games of `G` until each of these final states has been reached, and checks that
/// the game's outcome there is what the state means.
///
/// ```no_run
/// # use turnchart_game::{Game, Outcome};
/// # fn test<MyGame: Game>() {
/// turnchart_testing::check_ends::<MyGame>(&[
///     ("End.Won", |outcome| outcome.winner().is_some()),
///     ("End.Drawn", |outcome| outcome == Outcome::Drawn),
/// ]);
/// # }
/// ```
///
/// # Panics
///
/// If an outcome does not fit, with a short script that leads there; or if 1,000 games do not
/// reach one of the states.
#[track_caller]
pub fn check_ends<G: Game>(ends: &[Meaning]) {
    let model = Match::new(Definition::of::<G>(), Setup::default());
    let model = model.unwrap_or_else(|why| panic!("it cannot start: {why}"));
    let outline = model.outline().clone();
    let find = |&(path, _): &Meaning| {
        let found = outline.state_ids().find(|&state| outline.path(state) == path);
        found.unwrap_or_else(|| panic!("the chart has no state `{path}`"))
    };
    let (mut open, meanings): (Vec<_>, _) = (ends.iter().map(find).collect(), ends.to_vec());
    let mut explorer = Explorer::new(model);
    explorer.examine = Some(Box::new(move |game| {
        let Some(outcome) = game.outcome() else { return Ok(()) };
        let mut here =
            meanings.iter().filter(|(path, _)| game.states().iter().any(|own| own == path));
        here.try_for_each(|(path, fits)| {
            require(fits(outcome), || format!("it ends in {path}, yet its outcome is “{outcome}”"))
        })
    }));
    let mut known = Coverage::default();
    for seed in 0..1_000 {
        let run = explorer.play(seed, &known);
        known.add(run.coverage());
        insist::<G>(&explorer, &run);
        open.retain(|&state| !known.has_state(state));
        // A state may be reached in several ways, and by either seat.
        if open.is_empty() && seed >= 20 {
            return;
        }
    }
    let paths: Vec<String> = open.into_iter().map(|state| outline.path(state)).collect();
    panic!("{}: 1,000 games do not reach {}; check that with a script", G::NAME, paths.join(", "));
}

#[track_caller]
fn insist<G: Game>(explorer: &Explorer, run: &Run) {
    if run.fault().is_some() {
        let run = explorer.shrink(run);
        let (fault, script) = (run.fault().unwrap_or_default(), explorer.script(&run));
        panic!("{}: {fault}\n\nThis script leads there:\n\n{script}", G::NAME);
    }
}

const MOST_TOKENS: usize = 120;

pub(crate) fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// All that anyone can see of a match.
fn looks<G: Game>(game: &Match) -> impl PartialEq + use<G> {
    let views: Vec<_> = viewers(game).map(|seat| game.view::<G>(seat)).collect();
    (game.leaves(), game.to_act(), game.outcome(), views)
}

pub(crate) fn viewers(game: &Match) -> impl Iterator<Item = Option<Seat>> + use<> {
    game.seats().map(Some).chain([None])
}

fn examine<G: Game>(game: &Match) -> Result<(), String> {
    let (count, winner) = (game.seats().len(), game.outcome().and_then(|outcome| outcome.winner()));
    require(game.to_act().into_iter().chain(winner).all(|seat| seat.index() < count), || {
        format!("it names a seat beyond its {count}")
    })?;
    examine_standings(game)?;
    game.to_act().into_iter().try_for_each(|seat| examine_moves::<G>(game, seat))?;
    viewers(game).try_for_each(|seat| examine_view::<G>(game, seat))?;
    secrecy::examine(game)?;
    examine_position(game)?;
    examine_log::<G>(game)
}

fn examine_standings(game: &Match) -> Result<(), String> {
    let Some(standings) = game.standings() else { return Ok(()) };
    require(standings.places().len() == game.seats().len(), || {
        format!("its standings are not those of {} seats", game.seats().len())
    })?;
    let is_played_out =
        game.log().last().is_none_or(|last| Token::parse(&last.token).ending() == Ending::Rules);
    match game.outcome().filter(|&outcome| is_played_out && outcome != standings.outcome()) {
        Some(outcome) => Err(format!(
            "its outcome is “{outcome}”, but its standings say “{}”",
            standings.outcome()
        )),
        None => Ok(()),
    }
}

fn examine_moves<G: Game>(game: &Match, seat: Seat) -> Result<(), String> {
    let (frame, mut legal) = (game.frame(Some(seat), Some(seat), usize::MAX), BTreeSet::new());
    let own = |token: &str| Token::Move(Some(seat), token).to_string();
    for token in &frame.legal {
        let mut trial = game.fork();
        let is_word = !token.is_empty() && !token.contains(char::is_whitespace);
        let played = trial.apply(&own(token));
        let is_itself = trial
            .log()
            .iter()
            .all(|entry| Token::parse(&entry.token).or_by(seat).to_string() == own(token));
        let reads =
            played.as_ref().err().is_none_or(|refused| refused.kind != RefusalKind::Unreadable);
        require(is_word && is_itself && reads, || {
            format!("the move `{token}` does not read back as itself, from one word")
        })?;
        played.map_err(|refused| format!("it is listed, yet {refused}"))?;
        let has_moved_on = game.to_act().len() < 2
            || trial.to_act() != game.to_act()
            || looks::<G>(&trial) != looks::<G>(game);
        require(has_moved_on, || {
            format!(
                "`{}` changes nothing: does `act_as` set the seat that `seat` gives?",
                own(token)
            )
        })?;
        require(legal.insert(token), || format!("`{token}` is listed twice"))?;
    }
    if seat == game.seat().unwrap_or(seat) {
        let listed = frame.legal_moves::<G>().map(|(play, _)| play).eq(game.legal_moves::<G>());
        require(listed, || {
            format!("one of the moves {} does not read back as itself", frame.legal.join(" "))
        })?;
    }
    // While the chart waits, a token ends the wait first, and may be legal then.
    if game.is_waiting() || game.is_open_ended() {
        return Ok(());
    }
    require(!legal.is_empty(), || format!("{} is to act, and has no move", seat.label()))?;
    let mut copy = game.fork();
    for token in game.candidates().into_iter().filter(|token| !legal.contains(token)) {
        require(copy.apply(&own(&token)).is_err(), || {
            format!("`{token}` is not listed, yet accepted")
        })?;
    }
    require(looks::<G>(&copy) == looks::<G>(game), || "a refused move changed the game".to_owned())
}

/// A game that starts from this position is written the same, and has the same moves.
fn examine_position(game: &Match) -> Result<(), String> {
    let Some(text) = game.position() else { return Ok(()) };
    let again = game.restart(game.setup().clone().option(GameOption::POSITION.name, &text));
    let again = again.map_err(|why| format!("its own position `{text}` is refused: {why}"))?;
    let moves = |game: &Match| (game.to_act(), game.legal().into_iter().collect::<BTreeSet<_>>());
    require(again.position().as_ref() == Some(&text) && moves(&again) == moves(game), || {
        format!("its position `{text}` starts another game")
    })
}

fn examine_view<G: Game>(game: &Match, seat: Option<Seat>) -> Result<(), String> {
    let Some(view) = game.view::<G>(seat) else { return Ok(()) };
    game.draw(seat);
    let sent = serde_json::from_str::<G::View>(&game.view_json(seat)?);
    require(sent.is_ok_and(|sent| sent == view), || {
        "a view does not read back from its JSON, in which bots get it".to_owned()
    })?;
    if !seat.is_some_and(|seat| game.to_act().contains(&seat)) {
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
