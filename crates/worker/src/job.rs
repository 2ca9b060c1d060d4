//! What the page asks of the worker, and what it gets back. Both are built together, so these
//! messages are no stored format.

use serde::{Deserialize, Serialize};
use turnchart_ai::Playable;
use turnchart_chart::StateId;
use turnchart_diagram::Options;
use turnchart_game::{Answer, Question};
use turnchart_testing::{Record, Script};

use crate::Link;

/// The worker's first message. One that is posted to it earlier is lost.
pub const READY: &str = "ready";

#[derive(Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Job {
    Think(Question),
    /// Lays out a game's chart, or the `edited` text of it, for a frame of these proportions.
    Draw {
        game: String,
        edited: Option<String>,
        folded: Vec<usize>,
        frame: (u16, u16),
    },
    /// Writes the game of a link as a script.
    Write {
        link: String,
    },
    /// Reads a script, or a move list that starts from the set-up of `link`.
    Read {
        link: String,
        name: String,
        text: String,
    },
}

#[derive(Debug, Serialize)]
pub(crate) enum Reply {
    Thought(Answer),
    /// A picture, a script or a link, and what its reader should be told.
    Text(String, Vec<String>),
    Failed(String),
    /// The worker is of no more use.
    Crashed(String),
}

impl Job {
    pub(crate) fn run(self, games: &[Playable], now: &dyn Fn() -> f64) -> Result<Reply, String> {
        let find = |name: &str| {
            let found =
                games.iter().find(|game| game.definition().name().eq_ignore_ascii_case(name));
            found.ok_or_else(|| format!("there is no game `{name}` here"))
        };
        match self {
            Self::Think(question) => {
                find(&question.game)?.think_with(&question, now).map(Reply::Thought)
            }
            Self::Draw { game, edited, folded, frame: (width, height) } => {
                let game = find(&game)?.definition();
                let chart = edited.map_or_else(|| game.chart(), |text| game.edited_chart(&text));
                let chart = chart.map_err(|report| report.to_string())?;
                let options = Options::new().embedded().frame(width, height);
                let options = folded.into_iter().map(StateId::new).fold(options, Options::fold);
                Ok(Reply::Text(turnchart_diagram::draw(&chart, &options), Vec::new()))
            }
            Self::Write { link } => {
                let link = Link::parse(&link);
                let (game, faults) = link.open(find(&link.game)?.definition())?;
                Ok(Reply::Text(Script::of(&game).to_string(), faults))
            }
            Self::Read { link, name, text } => {
                let mut link = Link::parse(&link);
                if Script::is_script(&text) {
                    let script = Script::parse(&name, &text).map_err(|error| error.to_string())?;
                    script.game().clone_into(&mut link.game);
                }
                let definition = find(&link.game)?.definition();
                let record = Record::read(definition, link.setup, &name, &text)
                    .map_err(|error| error.to_string())?;
                let link = Link::of(&record.resume(definition)?);
                Ok(Reply::Text(link.to_string(), record.notes))
            }
        }
    }
}
