//! Rules of one's own for the shipped charts, and matches on all their states and events.

use turnchart::machine::{Actor, Rng, Verdict};
use turnchart_charts::{merels, quarto, quoridor, thirteen};

/// Allows every move, finds no end, and lists the actions that ran.
#[derive(Default)]
struct Lax(Vec<&'static str>);

macro_rules! lax {
    ($chart:ident: $($payload:ident)*; yes $($yes:ident)*; no $($no:ident)*;
     run $($action:ident($($argument:ty)?))*) => {
        impl $chart::Rules for Lax {
            $(type $payload = u8;)*
            $(fn $yes(&self, _: u8) -> Verdict { Ok(()) })*
            $(fn $no(&self) -> Verdict { Err("no") })*
            $(fn $action(&mut self $(, _: $argument)?) { self.0.push(stringify!($action)); })*
        }
    };
}

lax!(quarto: Piece Square Seat; yes in_pool square_free; no line_made board_full;
    run hand_over(u8) put_piece(u8) concede(u8) award_win());
lax!(merels: Point Step Removal Seat; yes point_free may_slide may_fly removable;
    no mill_closed all_placed two_men_left three_men_left blocked third_repetition fifty_moves;
    run place_man(u8) move_man(u8) remove_man(u8) concede(u8) pass_turn() lose());
lax!(quoridor: Square Fence Seat; yes in_reach fence_fits leaves_paths; no goal_reached;
    run move_pawn(u8) put_fence(u8) concede(u8) pass_turn() award_win());
lax!(thirteen: Cards; yes playable includes_3s beats_table; no hands_given hand_empty others_passed;
    run deal(&mut Rng) find_3s() lay_down(u8) sit_out() next_seat() clear_table() award_win());

/// Matches on each of these and on nothing else, and finds them numbered in this order.
macro_rules! exactly {
    ($kind:ty: $($variant:ident)*) => {{
        type Enum = $kind;
        for (number, value) in [$(Enum::$variant),*].into_iter().enumerate() {
            match value { $(Enum::$variant)|* => assert_eq!(value as usize, number) }
        }
    }};
}

#[test]
fn other_rules_run_the_shipped_charts() {
    let mut game = Actor::start(quarto::Chart, Lax::default()).unwrap();
    game.send(quarto::Event::Select(0)).unwrap();
    game.send(quarto::Event::Place(0)).unwrap();
    assert_eq!(game.rules().0, ["hand_over", "put_piece"]);

    let mut game = Actor::start(merels::Chart, Lax::default()).unwrap();
    game.send(merels::Event::Place(0)).unwrap();
    assert_eq!(game.rules().0, ["place_man", "pass_turn"]);

    let mut game = Actor::start(quoridor::Chart, Lax::default()).unwrap();
    game.send(quoridor::Event::Step(0)).unwrap();
    game.send(quoridor::Event::Resign(1)).unwrap();
    assert_eq!(game.rules().0, ["move_pawn", "pass_turn", "concede"]);

    let mut game = Actor::start(thirteen::Chart, Lax::default()).unwrap();
    game.send(thirteen::Event::Play(0)).unwrap();
    assert_eq!(game.rules().0, ["deal", "find_3s", "lay_down", "next_seat"]);
}

#[test]
fn a_match_on_the_events_needs_no_new_arm() {
    exactly!(quarto::Kind: Select Place Resign Retry);
    exactly!(merels::Kind: Place Slide Fly Remove Resign Retry);
    exactly!(quoridor::Kind: Step Fence Resign Retry);
    exactly!(thirteen::Kind: Play Pass Retry);
}

#[test]
fn a_match_on_the_states_needs_no_new_arm() {
    exactly!(quarto::State: Root Playing PlayingSelectPiece PlayingSelectPieceHumanTurn
        PlayingSelectPieceAiTurn PlayingSelectPieceAiTurnPausing PlayingSelectPieceAiTurnThinking
        PlayingSelectPieceAiTurnFailed PlayingPlace PlayingPlaceHumanTurn PlayingPlaceAiTurn
        PlayingPlaceAiTurnPausing PlayingPlaceAiTurnThinking PlayingPlaceAiTurnFailed PlayingCheck
        End EndWon EndDrawn);
    exactly!(merels::State: Root Playing PlayingPlacing PlayingPlacingPlace
        PlayingPlacingPlaceHumanTurn PlayingPlacingPlaceAiTurn PlayingPlacingPlaceAiTurnPausing
        PlayingPlacingPlaceAiTurnThinking PlayingPlacingPlaceAiTurnFailed PlayingPlacingCheckMill
        PlayingPlacingRemove PlayingPlacingRemoveHumanTurn PlayingPlacingRemoveAiTurn
        PlayingPlacingRemoveAiTurnPausing PlayingPlacingRemoveAiTurnThinking
        PlayingPlacingRemoveAiTurnFailed PlayingPlacingNextTurn PlayingMoving PlayingMovingNextTurn
        PlayingMovingSlide PlayingMovingSlideHumanTurn PlayingMovingSlideAiTurn
        PlayingMovingSlideAiTurnPausing PlayingMovingSlideAiTurnThinking
        PlayingMovingSlideAiTurnFailed PlayingMovingFly PlayingMovingFlyHumanTurn
        PlayingMovingFlyAiTurn PlayingMovingFlyAiTurnPausing PlayingMovingFlyAiTurnThinking
        PlayingMovingFlyAiTurnFailed PlayingMovingCheckMill PlayingMovingRemove
        PlayingMovingRemoveHumanTurn PlayingMovingRemoveAiTurn PlayingMovingRemoveAiTurnPausing
        PlayingMovingRemoveAiTurnThinking PlayingMovingRemoveAiTurnFailed End EndTooFewMen
        EndBlocked EndRepetition EndFiftyMoves EndResigned);
    exactly!(quoridor::State: Root Playing PlayingTurn PlayingTurnHumanTurn PlayingTurnAiTurn
        PlayingTurnAiTurnPausing PlayingTurnAiTurnThinking PlayingTurnAiTurnFailed PlayingCheck End
        EndWon EndResigned);
    exactly!(thirteen::State: Root Dealing Playing PlayingOpeningLead PlayingOpeningLeadHumanTurn
        PlayingOpeningLeadAiTurn PlayingOpeningLeadAiTurnPausing PlayingOpeningLeadAiTurnThinking
        PlayingOpeningLeadAiTurnFailed PlayingPlayed PlayingAnswer PlayingAnswerHumanTurn
        PlayingAnswerAiTurn PlayingAnswerAiTurnPausing PlayingAnswerAiTurnThinking
        PlayingAnswerAiTurnFailed PlayingPassed PlayingRoundOver PlayingLead PlayingLeadHumanTurn
        PlayingLeadAiTurn PlayingLeadAiTurnPausing PlayingLeadAiTurnThinking PlayingLeadAiTurnFailed
        End EndWon);
}
