//! A match, as a program of one's own drives it.

use rules::{Horse, MyGame};
use turnchart::game::{Budget, Entry, HUMAN, Position, Refused, Ticket};
use turnchart::prelude::*;

use crate::Result;
use crate::pig::{Event, PIG, Pig, start};

const FIRST: Seat = Seat::new(0);

#[test]
fn a_definition_describes_its_game() -> Result {
    let pig: Definition = PIG.definition();
    assert_eq!((pig.name(), pig.title(), pig.seats(), pig.has_secrets()), ("pig", "Pig", 2, false));
    assert_eq!((pig.options()[0].name, pig.options()[0].open), ("goal", true));
    assert_eq!((pig.bot("moody")?.title, BotInfo::LEVELS.len()), ("Moody", 5));
    assert!(pig.bots().any(|bot| bot.name == "alphabeta") && !pig.sources().is_empty());
    assert_eq!((pig.chart()?.id(), pig.spell("r hold").join(" ").as_str()), ("Pig", "roll hold"));
    assert!(Match::new(pig, Setup::default().option("goal", "far")).is_err());
    Ok(())
}

#[test]
fn moves_are_played_refused_and_undone() -> Result {
    let mut game = start(Setup::default().seed(2).option("goal", "50"));
    assert_eq!(
        (game.states(), game.prompt()),
        (vec!["Turn.HumanTurn".into()], "Roll the die, or hold.")
    );
    assert_eq!(game.outline().path(game.leaves()[0]), "Turn.HumanTurn");
    assert_eq!(
        (game.seat(), game.legal(), game.candidates().len()),
        (Some(FIRST), vec!["roll".into()], 2)
    );
    assert!(game.legal_moves::<Pig>() == [Event::Roll]);
    let refused: Refused = game.apply("hold").unwrap_err();
    assert_eq!((&*refused.token, &*refused.reason), ("hold", "there is nothing to hold"));
    assert!(game.play(FIRST.other(), "roll").is_err());
    assert_eq!(game.apply_all(["roll", "fly"]).map_err(|(at, _)| at), Err(1));

    game.play(FIRST, "roll")?;
    let rolled: Option<Pig> = game.view::<Pig>(None);
    let entry: &Entry = &game.log()[0];
    assert!(
        entry.token == "roll"
            && entry.seat == Some(FIRST)
            && entry.as_move::<Pig>() == Some(Event::Roll)
    );
    assert_eq!(game.last_decision(), Some(0));
    assert!(game.undo() && game.log().is_empty() && game.full_log().len() == 1);
    game.seek(game.next_decision().ok_or("nothing to redo")?);
    game.forget_undone();
    assert_eq!(Some(serde_json::from_str(&game.view_json(Some(FIRST))?)?), rolled);
    assert_eq!(game.draw(None).spans().next(), Some((Style::PLAIN, "Pot: ")));
    game.invariants()?;

    let mut game = game.restart(game.setup().clone().seed(3))?;
    assert_eq!(game.perft(1)?, 1);
    game.play(FIRST, "resign")?;
    assert_eq!(game.outcome().and_then(Outcome::winner), Some(FIRST.other()));
    assert_eq!(game.seat(), None);
    Ok(())
}

#[test]
fn a_bot_pauses_holds_a_ticket_fails_and_answers() -> Result {
    let mut game = start(Setup::default().seats(["moody", HUMAN]));
    assert!(game.setup().is_bot(FIRST) && game.ticket().is_none());
    game.set_pace(None);
    game.advance(game.next_wake().ok_or("no pause")?.into())?;
    let stale: Ticket = game.ticket().ok_or("no ticket")?;
    assert!(game.fail(stale) && game.retry());
    let ticket = game.skip_pause()?.ok_or("no ticket")?;
    let question = game.question(None, Budget::default().ms(10).iterations(5).memory_mib(1))?;
    assert_eq!((&*question.game, &*question.bot, question.budget.ms), ("pig", "moody", Some(10)));
    let question = serde_json::from_str(&serde_json::to_string(&question)?)?;
    let thought = PIG.think_with(&question, &|| 0.0)?;
    assert_eq!((thought.iterations, thought.proof, thought.chance), (1, None, Some(50)));
    assert!(!game.answer(stale, &thought.choice)? && game.answer(ticket, &thought.choice)?);
    game.hand_over(FIRST, HUMAN)?;
    game.skip_waiting()?;
    assert_eq!((game.log().len(), game.states()), (1, vec!["Turn.HumanTurn".into()]));
    let _: Vec<turnchart::machine::Trace> = game.take_traces();
    Ok(())
}

#[test]
fn a_view_keeps_secrets_and_an_edited_chart_plays() -> Result {
    let definition = Definition::of::<MyGame>();
    let game = Match::on_chart::<MyGame>(definition.chart()?, Setup::default().seed(3))?;
    let view = game.view::<MyGame>(Some(FIRST)).ok_or("another game")?;
    assert!(definition.has_secrets() && view.bets == [Some(Horse::Blue), None]);
    assert_eq!(PIG.on_chart(PIG.definition().chart()?, Setup::default())?.legal(), ["roll"]);
    Ok(())
}

#[test]
fn a_position_is_searched_without_a_match() -> Result {
    let (mut rng, mut moves) = (Rng::new(1), Vec::new());
    let options = Options::new(Pig::OPTIONS, &Setup::default().options)?;
    let mut position = Position::<Pig>::start(&options, &mut rng)?;
    position.candidates(&mut moves);
    assert!(moves.len() == 2 && position.admits(Event::Hold).is_err());
    position.legal(&mut moves);
    assert_eq!(position.perft(1, &rng)?, 1);
    assert!(position.play(moves[0], &mut rng)?);
    while position.play_random(&mut moves, &mut rng)?.is_some() {}
    assert_eq!(position.outcome(), Some(Outcome::Won(position.seat())));
    assert!(position.machine().is_at_final() && position.rules().goal == 30);
    Ok(())
}
