//! Who may do what, clocks, offers, and changes that are played again.

use turnchart_game::{
    Answer, Budget, Command, Definition, Ending, Frame, GameResult, Match, OfferKind, RefusalKind,
    Seat, Setup,
};
use turnchart_merels::Merels;
use turnchart_referee::{Referee, Viewer};
use turnchart_thirteen::Thirteen;

const WHITE: Viewer = Viewer::Seat(Seat::new(0));
const BLACK: Viewer = Viewer::Seat(Seat::new(1));

fn merels(setup: Setup) -> Referee {
    Referee::new(Match::new(Definition::of::<Merels>(), setup).expect("it starts"), 0)
}

fn timed(clock: &str) -> Referee {
    merels(Setup::default().option("clock", clock))
}

fn thirteen(seats: [&str; 4]) -> Referee {
    let game = Match::new(Definition::of::<Thirteen>(), Setup::default().seed(7).seats(seats));
    Referee::new(game.expect("it starts"), 0)
}

fn send(
    referee: &mut Referee,
    from: Viewer,
    command: Command,
    now: u64,
) -> Result<(), RefusalKind> {
    referee.command(from, command, None, now).map_err(|refused| refused.kind)
}

fn play(referee: &mut Referee, from: Viewer, token: &str, now: u64) -> Result<(), RefusalKind> {
    send(referee, from, Command::Play(token.to_owned()), now)
}

fn seen(referee: &Referee) -> Frame {
    referee.frame(Viewer::Onlooker, 0)
}

#[test]
fn a_seat_plays_only_its_own_tokens_in_any_case_or_spacing() {
    let mut referee = timed("5+0");
    for token in [
        "@1:a1",
        " @ 1 : a1",
        "RESIGN:1",
        " resign : 1",
        "resign:9",
        " @flag:0",
        "\t@draw",
        " @done:Place.1",
        "@0:@1:a1",
    ] {
        assert_eq!(play(&mut referee, WHITE, token, 0), Err(RefusalKind::NotYours), "{token}");
    }
    assert_eq!(play(&mut referee, BLACK, "a1", 0), Err(RefusalKind::NotYours));
    assert_eq!(play(&mut referee, Viewer::Onlooker, "a1", 0), Err(RefusalKind::NotYours));
    assert_eq!(referee.rev(), 0);
    play(&mut referee, WHITE, "@0:A1", 0).unwrap();
    play(&mut referee, WHITE, "resign", 0).unwrap();
    assert_eq!(seen(&referee).log, ["a1", "resign:0"]);
}

#[test]
fn a_move_for_an_earlier_decision_is_stale_before_it_is_illegal() {
    let mut referee = merels(Setup::default());
    play(&mut referee, WHITE, "a1", 0).unwrap();
    play(&mut referee, BLACK, "a4", 0).unwrap();
    let mut again =
        |rev| referee.command(WHITE, Command::Play("a1".into()), Some(rev), 0).unwrap_err().kind;
    assert_eq!(
        [0, 2, 3].map(&mut again),
        [RefusalKind::Stale, RefusalKind::Rules, RefusalKind::Stale]
    );
}

#[test]
fn clocks_start_once_each_seat_has_moved_and_a_fallen_flag_replays() {
    let mut referee = timed("10s+2");
    play(&mut referee, WHITE, "a1", 60_000).unwrap();
    assert_eq!(referee.wake_at(), None);
    play(&mut referee, BLACK, "a4", 120_000).unwrap();
    play(&mut referee, WHITE, "d1", 123_000).unwrap();
    assert_eq!((referee.time_left(), referee.wake_at()), (&[9_000, 10_000][..], Some(133_000)));
    assert_eq!(play(&mut referee, BLACK, "g1", 133_000), Err(RefusalKind::NotYours));
    let frame = seen(&referee);
    assert_eq!(
        (frame.result, frame.ending),
        (Some(GameResult::Winner(Seat::new(0))), Some(Ending::Time(Seat::new(1))))
    );
    let mut again = referee.game().restart(referee.game().setup().clone()).unwrap();
    again.apply_all(frame.log.iter().map(String::as_str)).unwrap();
    assert_eq!(again.result(), frame.result);
}

#[test]
fn a_turn_of_two_tokens_gains_one_increment_and_downtime_is_charged_to_nobody() {
    let mut referee = timed("10s+2");
    play(&mut referee, Viewer::Device, "a1 b2 d1 b4 g1 xb2", 0).unwrap();
    referee.skip_to(1_000_000);
    referee.tick(1_000_500);
    assert_eq!(referee.time_left(), [14_000, 11_500]);
}

#[test]
fn a_bot_spends_less_when_its_clock_is_low_and_its_pause_is_free() {
    let mut referee = merels(Setup::default().seats(["human", "random"]).option("clock", "3s+0"));
    for (own, bots, now) in [("a1", "a4", 0), ("d1", "b4", 600)] {
        play(&mut referee, WHITE, own, now).unwrap();
        let asked_at = referee.wake_at().unwrap();
        referee.tick(asked_at);
        let ticket = referee.tickets()[0];
        assert_eq!(
            referee.question(ticket, Budget::default().ms(5_000)).unwrap().budget.ms,
            Some(100)
        );
        referee.answer(ticket, Ok(Answer::new(bots.to_owned())), asked_at + 40);
    }
    assert_eq!(referee.time_left()[1], 2_960);
}

#[test]
fn a_takeback_neither_gives_time_nor_crosses_a_move() {
    let mut referee = timed("10s+2");
    play(&mut referee, Viewer::Device, "a1 a4 d1", 0).unwrap();
    let asks = Command::Offer(OfferKind::Takeback);
    assert_eq!(
        referee.command(WHITE, asks.clone(), Some(2), 0).unwrap_err().kind,
        RefusalKind::Stale
    );
    send(&mut referee, WHITE, asks.clone(), 0).unwrap();
    assert_eq!(send(&mut referee, WHITE, Command::Accept, 0), Err(RefusalKind::Rules));
    send(&mut referee, BLACK, Command::Accept, 1_000).unwrap();
    play(&mut referee, WHITE, "g1", 1_000).unwrap();
    assert_eq!(
        (seen(&referee).log.join(" "), referee.time_left()),
        ("a1 a4 g1".into(), &[12_000, 9_000][..])
    );
    send(&mut referee, WHITE, asks, 1_000).unwrap();
    play(&mut referee, BLACK, "b4", 1_000).unwrap();
    assert_eq!(seen(&referee).offer, None);
}

#[test]
fn a_draw_stands_offered_until_the_other_seat_plays_on() {
    let mut referee = merels(Setup::default());
    send(&mut referee, WHITE, Command::Offer(OfferKind::Draw), 0).unwrap();
    play(&mut referee, WHITE, "a1", 0).unwrap();
    send(&mut referee, BLACK, Command::Accept, 0).unwrap();
    assert_eq!(
        (seen(&referee).result, seen(&referee).ending),
        (Some(GameResult::Draw(true)), Some(Ending::Agreement))
    );
}

#[test]
fn nothing_is_played_or_told_under_the_cover() {
    let mut referee = thirteen(["human"; 4]);
    let covered = referee.frame(Viewer::Device, 0);
    assert_eq!(
        (covered.seat, covered.legal.len(), covered.view.get()),
        (None, 0, seen(&referee).view.get())
    );
    let refused = referee.command(Viewer::Device, Command::Play("3S".into()), None, 0).unwrap_err();
    assert_eq!((refused.kind, refused.token.as_str()), (RefusalKind::NotYours, ""));
    send(&mut referee, Viewer::Device, Command::Uncover(covered.covered_for.unwrap()), 0).unwrap();
    assert_eq!(play(&mut referee, Viewer::Device, "3S pass", 0), Err(RefusalKind::NotYours));
    play(&mut referee, Viewer::Device, "3S", 0).unwrap();
    send(&mut referee, Viewer::Device, Command::Undo, 0).unwrap();
    assert_eq!(referee.frame(Viewer::Device, 0).seat, None);
}

#[test]
fn a_bots_illegal_move_names_none_of_its_cards() {
    let mut referee = thirteen(["random"; 4]).with_journal(4);
    referee.tick(referee.wake_at().unwrap());
    referee.answer(referee.tickets()[0], Ok(Answer::new("2H".to_owned())), 5_000);
    let frame = referee.frame(Viewer::Device, 0);
    assert!(frame.may_retry && !format!("{:?}", frame.steps).contains("playable"));
    assert_eq!(frame.failure.as_deref(), Some("The bot failed: its move is illegal."));
}

#[test]
fn a_seat_that_leaves_a_larger_table_is_last() {
    let mut referee = thirteen(["human"; 4]);
    send(&mut referee, BLACK, Command::Leave, 0).unwrap();
    assert_eq!(
        seen(&referee).standings.iter().map(|own| own.rank).collect::<Vec<_>>(),
        [1, 4, 1, 1]
    );
}

#[test]
fn the_changes_make_the_same_referee_again() {
    let mut referee = timed("1+2").with_changes().waiting();
    assert_eq!(play(&mut referee, WHITE, "a1", 0), Err(RefusalKind::NotYours));
    referee.begin(0);
    play(&mut referee, Viewer::Device, "a1 a4 d1", 0).unwrap();
    send(&mut referee, WHITE, Command::Offer(OfferKind::Takeback), 500).unwrap();
    send(&mut referee, BLACK, Command::Accept, 700).unwrap();
    send(&mut referee, BLACK, Command::Offer(OfferKind::Draw), 900).unwrap();
    let mut again = timed("1+2").waiting();
    referee.take_changes().iter().for_each(|change| again.restore(change, 900).unwrap());
    assert_eq!(format!("{:?}", again.frame(WHITE, 0)), format!("{:?}", referee.frame(WHITE, 0)));
}

#[test]
fn an_own_move_is_foreseen_as_the_referee_then_shows_it() {
    for mut referee in [merels(Setup::default()), thirteen(["human"; 4])] {
        for _ in 0..12 {
            let viewer = Viewer::Seat(referee.game().seat().unwrap());
            let before = referee.frame(viewer, 0);
            let foreseen = before.foresee(*referee.game().definition(), &before.legal[0]).unwrap();
            play(&mut referee, viewer, &before.legal[0], 0).unwrap();
            let real = referee.frame(viewer, 0);
            assert_eq!(
                (foreseen.view.get(), foreseen.log, foreseen.state),
                (real.view.get(), real.log, real.state)
            );
        }
    }
}
