//! Seeded runs of the referee alone, with messages dropped, repeated and reordered.
#![allow(clippy::unwrap_used)]

use turnchart::game::{Command, Frame, OfferKind, RefusalKind};
use turnchart::prelude::{Definition, Match, Rng, Setup};
use turnchart::referee::{Referee, Viewer};

/// A line that loses some of what it carries, repeats some, and keeps no order.
fn deliver<T: Clone>(line: &mut Vec<T>, rng: &mut Rng) -> Option<T> {
    let at = (!line.is_empty()).then(|| rng.below(line.len()))?;
    match rng.below(10) {
        0 => {
            line.swap_remove(at);
            None
        }
        1 | 2 => Some(line[at].clone()),
        _ => Some(line.swap_remove(at)),
    }
}

fn choose(frame: &Frame, rng: &mut Rng) -> Option<Command> {
    Some(match rng.below(40) {
        0 => Command::Offer(OfferKind::Takeback),
        1..8 if frame.offer.is_some() => Command::Accept,
        8 => Command::Decline,
        _ => Command::Play(rng.pick(&frame.legal)?.clone()),
    })
}

/// Gives how many moves stood, and how many were stale.
fn run(game: Definition, seed: u64) -> (usize, usize) {
    let setup = Setup::default().seed(seed).option(game.clock_option(), "5+1");
    let start = || Referee::new(Match::new(game, setup.clone()).unwrap(), 0).with_changes();
    let (mut referee, mut replica, mut rng) = (start(), start(), Rng::new(seed));
    let viewers: Vec<Viewer> = referee.game().seats().map(Viewer::Seat).collect();
    let mut latest: Vec<Frame> = viewers.iter().map(|&own| referee.frame(own, 0)).collect();
    let (mut up, mut down) = (Vec::new(), Vec::<(usize, Frame)>::new());
    let (mut stood, mut stale) = (Vec::new(), 0);
    for now in (0..400).map(|step| step * 50) {
        let seat = rng.below(viewers.len());
        down.push((seat, referee.frame(viewers[seat], 0)));
        if let Some((seat, frame)) = deliver(&mut down, &mut rng) {
            latest[seat] = frame;
        }
        up.extend(choose(&latest[seat], &mut rng).map(|own| (seat, own, latest[seat].clone())));
        let Some((seat, command, seen)) = deliver(&mut up, &mut rng) else { continue };
        referee.tick(now);
        let before = referee.frame(viewers[seat], 0);
        match referee.command(viewers[seat], command.clone(), Some(seen.rev), now) {
            Ok(()) if matches!(command, Command::Play(_)) => {
                assert_eq!(seen.legal, before.legal, "seed {seed}: a move for another decision");
                assert!(!stood.contains(&(seat, seen.rev)), "seed {seed}: two for one decision");
                stood.push((seat, seen.rev));
            }
            Ok(()) => {}
            Err(refused) => {
                assert_eq!(referee.rev(), before.rev, "seed {seed}");
                stale += usize::from(refused.kind == RefusalKind::Stale);
            }
        }
        let changes = referee.take_changes();
        changes.iter().for_each(|change| replica.restore(change, now).unwrap());
        replica.tick(now);
        let [ours, theirs] = [&referee, &replica].map(|own| own.frame(viewers[seat], 0));
        assert_eq!((ours.rev, ours.log, ours.offer), (theirs.rev, theirs.log, theirs.offer));
        assert_eq!((ours.view.get(), ours.clocks), (theirs.view.get(), theirs.clocks));
    }
    (stood.len(), stale)
}

#[test]
fn a_move_stands_only_for_the_decision_that_its_sender_saw() {
    for game in turnchart_games::ALL.iter().map(|game| game.definition()) {
        let (stood, stale): (Vec<_>, Vec<_>) = (0..4).map(|seed| run(game, seed)).unzip();
        let (stood, stale) = (stood.iter().sum::<usize>(), stale.iter().sum::<usize>());
        assert!(stood > 20 && stale > 0, "{}: {stood} stood, {stale} were stale", game.name());
    }
}
