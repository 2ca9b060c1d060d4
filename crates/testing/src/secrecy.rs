//! Nothing that a viewer is sent may depend on what that viewer cannot see.

use turnchart_game::{Command, Frame, Match, Seat, Token};
use turnchart_machine::Rng;
use turnchart_referee::{Referee, Viewer};

use crate::check::{require, viewers};
use crate::script::catch_panic;

/// How many tokens each viewer tries at a position, and how many legal ones each seat plays.
const TRIED: usize = 24;
const PLAYED: usize = 3;

fn viewer(seat: Option<Seat>) -> Viewer {
    seat.map_or(Viewer::Onlooker, Viewer::Seat)
}

fn name(seat: Option<Seat>) -> String {
    seat.map_or("an onlooker".to_owned(), Seat::label)
}

/// What a viewer is sent, after `mover`'s token if there is one.
struct Sent {
    frame: String,
    picture: String,
    traces: String,
    refusal: Option<String>,
}

impl Sent {
    fn after(game: &Match, seat: Option<Seat>, play: Option<(Seat, &str)>) -> Self {
        let mut referee = Referee::new(game.fork(), 0).with_journal(1);
        let refusal = play.and_then(|(mover, token)| {
            referee.command(Viewer::Seat(mover), Command::Play(token.to_owned()), None, 0).err()
        });
        let mut frame: Frame = referee.frame(viewer(seat), 0);
        let steps = std::mem::take(&mut frame.steps);
        Self {
            frame: serde_json::to_string(&frame).unwrap_or_default(),
            picture: referee.game().draw(seat).to_string(),
            traces: format!("{:?}", steps.iter().flat_map(|step| &step.lines).collect::<Vec<_>>()),
            refusal: refusal.map(|refused| format!("{refused} {:?}", refused.lines)),
        }
    }
}

fn same(what: &str, seat: Option<Seat>, cause: &str, one: &str, other: &str) -> Result<(), String> {
    require(one == other, || {
        // From a little before where they part.
        let common = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
        let [one, other] =
            [one, other].map(|text| &text[text.floor_char_boundary(common.saturating_sub(40))..]);
        format!(
            "a secret leaks to {} through {what}, which changes with {cause}:\n  {one:.160}\n  {other:.160}",
            name(seat)
        )
    })
}

pub(crate) fn examine(game: &Match) -> Result<(), String> {
    let rng = &mut Rng::new(game.log().len() as u64);
    if game.definition().has_secrets() && game.outcome().is_none() {
        let twins: Vec<_> =
            viewers(game).filter_map(|seat| Some((seat, twin(game, seat, rng)?))).collect();
        // The other deals know tokens that this one never lists, such as others' cards.
        let mut tokens: Vec<String> =
            twins.iter().flat_map(|(_, twin)| twin.candidates()).chain(game.candidates()).collect();
        tokens.sort_unstable();
        tokens.dedup();
        for (seat, twin) in &twins {
            rng.shuffle(&mut tokens);
            compare(game, twin, *seat, &tokens, rng)?;
        }
    }
    game.to_act().into_iter().try_for_each(|mover| examine_seals(game, mover, rng))
}

/// Only a seat to act is ever imagined for by a bot, so a game may not provide for the others.
fn twin(game: &Match, seat: Option<Seat>, rng: &mut Rng) -> Option<Match> {
    let twin = catch_panic(|| game.redealt(seat, rng.bits())).ok()?.ok()?;
    (twin.to_act() == game.to_act() || seat.is_some_and(|seat| game.to_act().contains(&seat)))
        .then_some(twin)
}

fn compare(
    game: &Match,
    twin: &Match,
    seat: Option<Seat>,
    tokens: &[String],
    rng: &mut Rng,
) -> Result<(), String> {
    const CAUSE: &str = "what they cannot see";
    let both = |play| (Sent::after(game, seat, play), Sent::after(twin, seat, play));
    let (real, other) = both(None);
    same("their frame", seat, CAUSE, &real.frame, &other.frame)?;
    same("their board in text", seat, CAUSE, &real.picture, &other.picture)?;
    for own in seat.into_iter().filter(|seat| game.to_act().contains(seat)) {
        for token in tokens.iter().take(TRIED) {
            let (real, other) = both(Some((own, token)));
            let [real, other] =
                [real, other].map(|sent| sent.refusal.unwrap_or(format!("`{token}` is played")));
            same("a refusal", seat, CAUSE, &real, &other)?;
        }
    }
    for mover in game.to_act() {
        let mut legal = game.legal_for(mover);
        rng.shuffle(&mut legal);
        for token in legal.iter().take(PLAYED) {
            let (real, other) = (
                Sent::after(game, seat, Some((mover, token))),
                Sent::after(twin, seat, Some((mover, token))),
            );
            // A move may well show something. The chart's traces must show no more than that.
            if other.refusal.is_none() && real.frame == other.frame {
                same(
                    &format!("the chart's traces of `{token}`"),
                    seat,
                    CAUSE,
                    &real.traces,
                    &other.traces,
                )?;
            }
        }
    }
    Ok(())
}

/// While others have yet to choose, one sealed move looks like any other.
fn examine_seals(game: &Match, mover: Seat, rng: &mut Rng) -> Result<(), String> {
    let mut legal = if game.to_act().len() > 1 { game.legal_for(mover) } else { Vec::new() };
    rng.shuffle(&mut legal);
    let [one, other, ..] = &legal[..] else { return Ok(()) };
    let shown = |token: &str, seat| {
        let mut trial = game.fork();
        trial.apply(&Token::Move(Some(mover), token).to_string()).ok()?;
        let goes_on = trial.to_act().into_iter().any(|waiting| trial.decision_start(waiting) == 0);
        trial
            .readings(seat, 0)
            .next()
            .filter(|entry| goes_on && entry.is_concealed())
            .map(|entry| entry.token)
    };
    for seat in viewers(game)
        .filter(|&seat| shown(one, seat).is_some() && shown(one, seat) == shown(other, seat))
    {
        let [one, other] = [one, other].map(|token| Sent::after(game, seat, Some((mover, token))));
        same("their frame", seat, "a sealed move", &one.frame, &other.frame)?;
    }
    Ok(())
}
