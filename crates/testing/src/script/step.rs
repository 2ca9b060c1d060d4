//! The steps of a script, as its file spells them.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use turnchart_game::{Outcome, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    /// Tokens, for whoever is to act.
    Play(String),
    Reject {
        play: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    Expect {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        state: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        legal: Option<Legal>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outcome: Option<Outcome>,
        /// Every seat that may move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to_act: Option<Vec<Seat>>,
        /// By seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        scores: Option<Vec<i32>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ranks: Option<Vec<u8>>,
        /// States that the last step to change anything entered, in this order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        through: Vec<String>,
    },
    ExpectView {
        /// With none, an onlooker's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
        has: Value,
    },
    ExpectLog {
        /// With none, an onlooker's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
        /// Its last tokens, as that viewer may read them.
        ends: String,
    },
    /// Virtual milliseconds.
    Wait(u64),
    BotMoves {
        #[serde(default = "some_iterations")]
        iterations: u64,
        #[serde(default = "once")]
        times: usize,
        /// The tokens that it must choose; their number replaces `times`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        plays: Option<String>,
    },
    BotFails,
    Retry,
    HandOver {
        seat: Seat,
        to: String,
    },
    /// So many tokens.
    Undo(usize),
}

fn some_iterations() -> u64 {
    100
}

fn once() -> usize {
    1
}

impl Step {
    /// How many tokens it plays or tries.
    pub fn tokens(&self) -> usize {
        match self {
            Self::Play(tokens) | Self::BotMoves { plays: Some(tokens), .. } => {
                tokens.split_whitespace().count()
            }
            Self::BotMoves { times, .. } => *times,
            Self::Reject { .. } => 1,
            _ => 0,
        }
    }

    /// Whether it only looks.
    pub fn is_check(&self) -> bool {
        matches!(
            self,
            Self::Reject { .. }
                | Self::Expect { .. }
                | Self::ExpectView { .. }
                | Self::ExpectLog { .. }
        )
    }
}

/// `legal: 16`, or the moves themselves: `legal: ["a1", "a2"]` or `legal: "a1 a2"`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Legal {
    Count(u64),
    Exactly(Vec<String>),
}

/// By hand, since an untagged enum's error names neither what it found nor what it wanted.
impl<'de> Deserialize<'de> for Legal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LegalVisitor)
    }
}

struct LegalVisitor;

impl<'de> Visitor<'de> for LegalVisitor {
    type Value = Legal;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the number of legal moves, or a list of their tokens")
    }

    fn visit_u64<E>(self, count: u64) -> Result<Legal, E> {
        Ok(Legal::Count(count))
    }

    fn visit_str<E>(self, tokens: &str) -> Result<Legal, E> {
        Ok(Legal::Exactly(tokens.split_whitespace().map(str::to_owned).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Legal, A::Error> {
        let tokens = std::iter::from_fn(|| list.next_element().transpose());
        tokens.collect::<Result<_, _>>().map(Legal::Exactly)
    }
}
