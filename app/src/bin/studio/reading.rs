//! Reads a chart's text: its mistakes, and if it has no error, its picture.

use std::collections::HashMap;

use turnchart::chart::formats::Format;
use turnchart::chart::{Chart, Report, Severity, StateId};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_diagram::Options;

const MOST_PROBLEMS: usize = 50;
/// A browser stalls for seconds on a larger picture.
pub const LARGEST_PICTURE: usize = 1_500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub is_error: bool,
    /// Its line and column, from 1, unless it is not in the text itself.
    pub place: Option<(usize, usize)>,
    pub message: String,
    pub hint: String,
}

/// How to draw.
#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// The last picture, with the states that are now to be folded.
    pub last: Drawn,
    pub frame: (u16, u16),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub id: String,
    pub states: usize,
    /// By id, the paths of the states, if they are in the picture.
    pub paths: Vec<String>,
    pub folded: Vec<usize>,
    flows: Vec<(usize, bool)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reading {
    pub problems: Vec<Problem>,
    /// The chart and its picture, unless it has an error.
    pub drawn: Option<(Drawn, String)>,
}

impl Problem {
    pub fn severity(&self) -> &'static str {
        if self.is_error { "error" } else { "warning" }
    }

    pub fn general(is_error: bool, message: String, hint: &str) -> Self {
        Self { is_error, place: None, message, hint: hint.to_owned() }
    }
}

impl Drawn {
    /// For each state of an earlier picture, its id in this one. Of another chart, there are none.
    fn successors(&self, before: &Self) -> Vec<Option<usize>> {
        let ids: HashMap<_, _> = self.paths.iter().zip(0..).collect();
        let found: Vec<_> = before.paths.iter().map(|path| ids.get(path).copied()).collect();
        let name = |path: &String| path.rsplit('.').next().map(str::to_owned);
        let changed =
            self.paths.iter().zip(&before.paths).filter(|(own, old)| name(own) != name(old));
        match (self.states == before.states, changed.count() + usize::from(self.id != before.id)) {
            // One rename changes many paths, and no id.
            (true, 1) => (0..self.states).map(Some).collect(),
            _ if self.id != before.id || 2 * found.iter().flatten().count() < found.len() => {
                Vec::new()
            }
            _ => found,
        }
    }

    /// Whether this is another chart than that, and not just a later version of it.
    pub fn replaces(&self, before: &Self) -> bool {
        self.id != before.id || (!before.paths.is_empty() && self.successors(before).is_empty())
    }
}

/// A reader finds a missing comma or bracket late, and can only say what it expected there.
fn slip(report: &Report) -> Option<Problem> {
    let source = report.sources().first()?;
    let is_told = match Format::detect("", &source.text) {
        // JavaScript has more kinds of strings than JSON.
        Format::XState => !source.text.contains(['\'', '`', '>']),
        format => format == Format::Ron,
    };
    let slip = is_told.then(|| turnchart_edit::slip(&source.text))??;
    let place = Some(source.locate(slip.at));
    Some(Problem { is_error: true, place, message: slip.message, hint: slip.hint })
}

fn problems(report: &Report) -> Vec<Problem> {
    let short = |text: &str| text.chars().take(400).collect();
    let all = report.diagnostics();
    let (errors, warnings): (Vec<_>, Vec<_>) =
        all.iter().partition(|own| own.severity == Severity::Error);
    let problem = |own: &turnchart::chart::Diagnostic| Problem {
        is_error: own.severity == Severity::Error,
        place: report
            .sources()
            .first()
            .filter(|_| own.span.file == 0)
            .map(|source| source.locate(own.span.start)),
        message: short(&own.message),
        hint: short(&own.hint),
    };
    let mut problems: Vec<_> =
        errors.into_iter().chain(warnings).take(MOST_PROBLEMS).map(problem).collect();
    if all.len() > MOST_PROBLEMS {
        let more = format!("and {} more", all.len() - MOST_PROBLEMS);
        problems.push(Problem::general(false, more, "`turnchart check` lists them"));
    }
    problems
}

pub fn read(chart: Result<Chart, Report>, view: View) -> Reading {
    let chart = match chart {
        Ok(chart) => chart,
        Err(report) => {
            let problems = slip(&report).map_or_else(|| problems(&report), |slip| vec![slip]);
            return Reading { problems, drawn: None };
        }
    };
    let (id, states) = (chart.id().chars().take(60).collect(), chart.states().len());
    let paths = chart.state_ids().map(|state| chart.path(state)).collect();
    let mut drawn = Drawn { id, states, paths, ..Drawn::default() };
    let (last, successors) = (&view.last, drawn.successors(&view.last));
    let now = |state: usize| successors.get(state).copied().flatten();
    drawn.folded = last.folded.iter().filter_map(|&state| now(state)).collect();
    let flows =
        last.flows.iter().filter_map(|&(state, way)| Some((StateId::new(now(state)?), way)));
    let options = Options::new().embedded().frame(view.frame.0, view.frame.1);
    let options = drawn.folded.iter().copied().map(StateId::new).fold(options, Options::fold);
    let (mut svg, flows) = turnchart_diagram::redraw(&chart, &options, &flows.collect());
    drawn.flows = flows.iter().map(|(state, way)| (state.index(), way)).collect();
    let mut problems = problems(&chart.warnings());
    if svg.len() > LARGEST_PICTURE {
        let message = "the diagram is too large to show in the page".to_owned();
        problems.insert(0, Problem::general(false, message, "download it as SVG"));
        svg.clear();
        drawn.paths.clear();
    }
    Reading { problems, drawn: Some((drawn, svg)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fold_follows_its_state_through_an_edit_but_not_into_another_chart() {
        let quarto = crate::drafts::shipped().next().unwrap().1;
        let folded = |text: &str| {
            let mut last =
                super::read(crate::work::parse(quarto), super::View::default()).drawn.unwrap().0;
            last.folded = vec![last.paths.iter().position(|path| path == "End").unwrap()];
            let drawn = super::read(crate::work::parse(text), super::View { last, frame: (1, 1) })
                .drawn
                .unwrap()
                .0;
            drawn.folded.iter().map(|&state| drawn.paths[state].clone()).collect::<Vec<_>>()
        };
        assert_eq!(
            folded(&quarto.replacen("states: [", "states: [State(id: \"New\"),", 1)),
            ["End"]
        );
        assert_eq!(folded(&quarto.replace("End", "Over")), ["Over"]);
        assert_eq!(folded(crate::drafts::shipped().nth(1).unwrap().1), [""; 0]);
    }

    #[test]
    fn an_error_has_its_line_and_no_picture() {
        let text =
            "Chart(format: 1, id: \"A\", states: [\nState(id: \"B\", always: [(target: \"C\")])])";
        let reading = super::read(crate::work::parse(text), super::View::default());
        assert_eq!((reading.problems[0].place.unwrap().0, reading.drawn), (2, None));
    }
}
