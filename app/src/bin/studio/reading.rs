//! Reads a chart's text: its mistakes, and if it has no error, its picture.

use std::collections::HashSet;

use turnchart::chart::formats::Format;
use turnchart::chart::{Report, Severity};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_diagram::Options;

use crate::work;

const MOST_PROBLEMS: usize = 50;
/// A browser stalls for seconds on a larger picture.
const LARGEST_PICTURE: usize = 1_500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub is_error: bool,
    /// Its line and column, from 1, unless it is not in the text itself.
    pub place: Option<(usize, usize)>,
    pub message: String,
    pub hint: String,
}

/// How to draw. States go by their paths, which outlive an edit.
#[derive(Default, Serialize, Deserialize)]
pub struct View {
    pub folded: Vec<String>,
    pub frame: (u16, u16),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub id: String,
    pub states: usize,
    /// By id, the paths of the states, if they are in the picture.
    pub paths: Vec<String>,
    pub folded: Vec<usize>,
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
    /// Whether this is another chart than that, and not just a later version of it.
    pub fn replaces(&self, before: &Self) -> bool {
        let paths: HashSet<_> = self.paths.iter().collect();
        let kept = before.paths.iter().filter(|path| paths.contains(path)).count();
        self.id != before.id || 2 * kept < before.paths.len()
    }
}

/// A reader finds a missing comma or bracket late, and can only say what it expected there.
fn slip(report: &Report) -> Option<Problem> {
    let source = report.sources().first()?;
    let is_told = matches!(Format::detect("", &source.text), Format::Ron | Format::XState);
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

pub fn read(text: &str, view: View) -> Reading {
    let chart = match work::parse(text) {
        Ok(chart) => chart,
        Err(report) => {
            let problems = slip(&report).map_or_else(|| problems(&report), |slip| vec![slip]);
            return Reading { problems, drawn: None };
        }
    };
    let mut paths: Vec<_> = chart.state_ids().map(|state| chart.path(state)).collect();
    let folded = || chart.state_ids().filter(|state| view.folded.contains(&paths[state.index()]));
    let options = Options::new().embedded().frame(view.frame.0, view.frame.1);
    let options = folded().fold(options, Options::fold);
    let folded = folded().map(|state| state.index()).collect();
    let (mut svg, mut problems) =
        (turnchart_diagram::draw(&chart, &options), problems(&chart.warnings()));
    if svg.len() > LARGEST_PICTURE {
        let message = "the diagram is too large to show in the page".to_owned();
        problems.insert(0, Problem::general(false, message, "download it as SVG"));
        svg.clear();
        paths.clear();
    }
    let drawn = Drawn {
        id: chart.id().chars().take(60).collect(),
        states: chart.states().len(),
        paths,
        folded,
    };
    Reading { problems, drawn: Some((drawn, svg)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_error_has_its_line_and_no_picture() {
        let text =
            "Chart(format: 1, id: \"A\", states: [\nState(id: \"B\", always: [(target: \"C\")])])";
        let reading = super::read(text, super::View::default());
        assert_eq!((reading.problems[0].place.unwrap().0, reading.drawn), (2, None));
    }
}
