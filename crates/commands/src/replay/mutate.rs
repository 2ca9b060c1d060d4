//! `replay --mutate`: the changes to a chart that its scripts would not notice.

use std::cell::RefCell;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use turnchart_ai::Playable;
use turnchart_chart::{Chart, Mutation};
use turnchart_game::Answer;
use turnchart_testing::Script;

use crate::{Failure, output};

/// A script that has passed, and what its bots answered. They answer the same on a changed chart,
/// which a game's own bots could not play.
#[derive(Clone)]
pub(super) struct Passed {
    pub script: Script,
    pub answers: Vec<Result<Answer, String>>,
}

impl Passed {
    fn passes_on(&self, game: Playable, chart: &Chart) -> bool {
        let answers = RefCell::new(self.answers.iter().cloned());
        let answer = || answers.borrow_mut().next().unwrap_or(Err("no bot moved here".to_owned()));
        let start = game.on_chart(chart.clone(), self.script.setup().clone());
        start.is_ok_and(|start| self.script.run_on(start, &|_| answer(), None).is_ok())
    }
}

/// Lists the mutations on which all of a game's scripts still pass, and tells how many those are.
pub(super) fn report(game: Playable, chart: &Chart, scripts: &[Passed]) -> Result<usize, Failure> {
    let start = Instant::now();
    if !scripts.iter().all(|own| own.passes_on(game, chart)) {
        return Err("a script passes on the compiled chart, and not on the interpreter".into());
    }
    let patience = 10 * start.elapsed() + Duration::from_secs(2);
    let scripts: Arc<[Passed]> = scripts.into();

    // Rules may panic, or never return, in a position that the real chart does not lead to. Either
    // is noticed. A thread cannot be stopped, so one that hangs is left behind.
    let survives = |mutation: &&Mutation| {
        let (mutant, scripts, (verdict, heard)) =
            (chart.mutated(mutation), Arc::clone(&scripts), mpsc::channel());
        std::thread::spawn(move || {
            verdict.send(scripts.iter().all(|own| own.passes_on(game, &mutant)))
        });
        heard.recv_timeout(patience) == Ok(true)
    };
    let (mutations, hook) = (chart.mutations(), std::panic::take_hook());
    std::panic::set_hook(Box::new(|_| {}));
    let missed: Vec<&Mutation> = mutations.par_iter().filter(survives).collect();
    std::panic::set_hook(hook);

    let (all, caught) = (mutations.len(), mutations.len() - missed.len());
    let _ =
        output::line(format_args!("{}: the scripts catch {caught} of {all} changes", chart.id()));
    for Mutation { span, words, .. } in &missed {
        let source = &chart.sources()[span.file];
        let _ = output::line(format_args!(
            "  {}:{}: not caught: {words}",
            source.name,
            source.locate(span.start).0
        ));
    }
    Ok(missed.len())
}
