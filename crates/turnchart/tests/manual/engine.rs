//! The listings of `docs/engine.md`.

use std::error::Error;

use turnchart::machine::{Actor, Machine};
use turnchart::prelude::*;

mod upload {
    turnchart::chart!("../macros/examples/upload.ron");
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Job {
    attempts: u32,
}

impl upload::Rules for Job {
    type Bytes = u64;

    fn fits(&self, bytes: u64) -> Verdict {
        require(bytes <= 1 << 20, "the file is over 1 MiB")
    }
    fn may_retry(&self) -> Verdict {
        require(self.attempts < 3, "three attempts have failed")
    }
    fn count_attempt(&mut self) {
        self.attempts += 1;
    }
}

#[test]
fn an_actor_is_restored_without_entering_again() -> Result<(), Box<dyn Error>> {
    let mut job = Actor::start(upload::Chart, Job::default())?;
    job.send(upload::Event::Begin(5_000))?;
    assert!(job.machine().is_in(upload::State::BusySending));

    let stored = serde_json::to_string(&job.snapshot())?;
    let job: Actor<_, Job> = Actor::restore(upload::Chart, serde_json::from_str(&stored)?, ())?;
    assert_eq!((job.machine().paths(), job.rules().attempts), (vec!["Busy.Sending".into()], 1));
    Ok(())
}

#[test]
fn a_machine_borrows_its_rules_and_its_host() -> Result<(), Box<dyn Error>> {
    let (mut job, mut host, event) = (Job::default(), Rng::new(0), upload::Event::Begin(5_000));
    let mut machine = Machine::start(upload::Chart, &mut job, &mut host)?;
    machine.admits(event, &job, &mut host)?;
    machine.send(event, &mut job, &mut host)?;
    assert_eq!(job.attempts, 1);
    let again = machine.admits(event, &job, &mut host).unwrap_err();
    assert_eq!(again.to_string(), "no active state takes that event");
    Ok(())
}
