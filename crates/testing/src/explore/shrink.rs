//! Makes a run shorter, for as long as it still shows the same thing.

use super::{Explorer, Run};
use crate::Coverage;
use crate::script::{Runner, Step, catch_panic, no_bots};
use turnchart_game::Setup;

/// The most steps that are replayed in shrinking one run.
const EFFORT: usize = 400_000;

/// What came of a list of steps, of which those that no longer fit were left out.
struct Probe {
    steps: Vec<Step>,
    coverage: Coverage,
    fault: Option<String>,
}

impl Explorer {
    /// The shortest run that it finds with the same fault.
    pub fn shrink(&self, run: &Run) -> Run {
        // A message may count moves or things, and a shorter game has other counts.
        let gist =
            |fault: &Option<String>| fault.as_ref().map(|text| text.replace(char::is_numeric, ""));
        let Probe { steps, coverage, fault } =
            self.reduce(&run.setup, &run.steps, |probe| gist(&probe.fault) == gist(&run.fault));
        match fault {
            Some(_) => {
                Run { setup: run.setup.clone(), useful: steps.len(), steps, coverage, fault }
            }
            None => run.clone(),
        }
    }

    /// Few steps that take what `run` takes beyond `covered`, and all that they reach.
    pub(super) fn shorten(&self, run: &Run, covered: &Coverage) -> (Vec<Step>, Coverage) {
        let mut probe = self.reduce(&run.setup, &run.steps[..run.useful], |probe| {
            let mut all = covered.clone();
            all.add(&probe.coverage);
            probe.fault.is_none() && run.coverage.beyond(&all) == 0
        });
        // A game that is not a function of its log would otherwise be chosen for ever.
        if probe.coverage.beyond(covered) == 0 {
            probe.coverage.add(&run.coverage);
        }
        (probe.steps, probe.coverage)
    }

    /// Cuts out ever smaller stretches. Turns come in rounds, so each small length is tried everywhere.
    fn reduce(&self, setup: &Setup, steps: &[Step], shows: impl Fn(&Probe) -> bool) -> Probe {
        let mut best = self.probe(setup, steps.iter());
        // Examining a position costs as much as playing a hundred.
        let mut effort = if self.examine.is_some() { EFFORT / 20 } else { EFFORT };
        loop {
            let before = best.steps.len();
            let halves = std::iter::successors(Some(before / 8 * 4), |length| Some(length / 8 * 4));
            for length in halves.take_while(|&length| length > 4).chain([4, 3, 2, 1]) {
                let mut at = 0;
                while at + length <= best.steps.len() && effort > 0 {
                    effort = effort.saturating_sub(best.steps.len());
                    let probe = self
                        .probe(setup, best.steps[..at].iter().chain(&best.steps[at + length..]));
                    if shows(&probe) {
                        best = probe;
                    } else {
                        at += if length > 4 { length / 2 } else { 1 };
                    }
                }
            }
            if best.steps.len() == before {
                return best;
            }
        }
    }

    fn probe<'a>(&self, setup: &Setup, steps: impl Iterator<Item = &'a Step>) -> Probe {
        let (mut kept, mut coverage) = (Vec::new(), Coverage::default());
        let replay = || {
            let mut runner = Runner::new(self.start(setup)?, &no_bots, Some(&mut coverage), true);
            for step in steps {
                let was_legal = |runner: &Runner<'_>, token: &String| {
                    catch_panic(|| super::steer::legal(&runner.game).contains(token))
                        .unwrap_or(true)
                };
                match (runner.step(step), step) {
                    (Ok(()), _) => kept.push(step.clone()),
                    (Err(miss), Step::Play(token))
                        if !miss.is_refusal || was_legal(&runner, token) =>
                    {
                        kept.push(step.clone());
                        return Err(miss.message);
                    }
                    (Err(_), Step::Play(_)) => {}
                    (Err(miss), _) => return Err(miss.message),
                }
            }
            self.check(&runner)
        };
        let fault = { replay }().err();
        Probe { steps: kept, coverage, fault }
    }
}
