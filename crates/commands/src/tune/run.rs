//! A run of `tune` as its folder holds it, which is all that is needed to go on.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::strategy::Strategy;
use crate::arena::Score;
use crate::{Failure, output};

const FORMAT: u32 = 1;

/// What decides a run's course. It goes on only under the same.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub game: String,
    pub bot: String,
    pub options: BTreeMap<String, String>,
    /// Each weight's name and range.
    pub weights: Vec<(String, (i32, i32))>,
    /// The starting values.
    pub from: Vec<i32>,
    pub against: Option<String>,
    pub seed: u64,
    pub iterations: u64,
    pub opening: Option<usize>,
    pub pairs: u32,
    pub spread: u8,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    format: u32,
    pub plan: Plan,
    pub strategy: Strategy,
    /// Generations, and the strength that was measured after each.
    pub history: Vec<(u32, Score)>,
}

impl Run {
    pub fn new(plan: Plan, strategy: Strategy) -> Self {
        Self { format: FORMAT, plan, strategy, history: Vec::new() }
    }

    /// The run in `file`, if there is one. It must have this plan.
    pub fn load(file: &Path, plan: &Plan) -> Result<Option<Self>, Failure> {
        if !file.exists() {
            return Ok(None);
        }
        let refusal = |why: String| Failure::file(file, why + "; --out names another folder");
        let text = turnchart_chart::text::read(file).map_err(|error| refusal(error.to_string()))?;
        let unreadable = |error| refusal(format!("it is no run of `tune`: {error}"));
        let Header { format } = serde_json::from_str(&text).map_err(unreadable)?;
        if format != FORMAT {
            return Err(refusal(format!(
                "it has format {format}, and this turnchart reads {FORMAT}"
            )));
        }
        let run: Self = serde_json::from_str(&text).map_err(unreadable)?;
        let (kept, asked) = (serde_json::to_value(&run.plan)?, serde_json::to_value(plan)?);
        let mut settings = kept.as_object().into_iter().flatten();
        match settings.find(|&(name, value)| asked[name] != *value) {
            Some((name, value)) if value.is_array() => {
                Err(refusal(format!("that run began with other values for `{name}`")))
            }
            Some((name, value)) => {
                Err(refusal(format!("that run has {name} {value}, not {}", asked[name])))
            }
            None => Ok(Some(run)),
        }
    }

    pub fn save(&self, file: &Path) -> Result<(), Failure> {
        Ok(output::replace(file, &serde_json::to_string(self)?)?)
    }
}
