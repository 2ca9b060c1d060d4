//! The engine with no game and no browser: an upload that retries, and survives a restart.
//!
//! `cargo run -p turnchart-macros --example upload`

use serde::{Deserialize, Serialize};
use turnchart_machine::{Actor, Program, Rng, Trace, Verdict, require};

mod upload {
    turnchart_macros::chart!("examples/upload.ron", crate = turnchart_machine);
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

    fn back_off(&self) -> Option<u32> {
        Some(500 << self.attempts)
    }
}

fn log(trace: Trace) {
    let names = upload::Chart.outline();
    match trace {
        Trace::Transition(taken) => println!("  {}", names.transition_label(taken)),
        Trace::Enter(state) => println!("  enter {}", names.state_name(state)),
        _ => {}
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut job = Actor::start_with(upload::Chart, Job::default(), Rng::new(0), log)?;
    println!("would 5 MB be taken? {}", job.can(upload::Event::Begin(5_000_000)));
    job.send(upload::Event::Begin(5_000))?;

    // The work is the program's to do. The agenda says what is wanted.
    job.fail(job.agenda().pending()[0].wait)?;
    job.advance(400)?;

    let stored = serde_json::to_string(&job.snapshot())?;
    println!("stored: {stored}");
    let mut job: Actor<_, Job, _> =
        Actor::restore(upload::Chart, serde_json::from_str(&stored)?, log)?;
    println!("restored; show a spinner? {}", job.machine().has_tag("spinner"));

    job.advance(600)?;
    job.finish(job.agenda().pending()[0].wait)?;
    println!("{:?} after {} attempts", job.machine().paths(), job.rules().attempts);
    Ok(())
}
