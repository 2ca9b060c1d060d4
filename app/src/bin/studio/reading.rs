//! Reads a chart's text: its mistakes, and if it has no error, its picture.

use turnchart::chart::{Report, Severity, StateId};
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub id: String,
    pub states: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reading {
    pub problems: Vec<Problem>,
    /// The chart and its picture, unless it has an error.
    pub drawn: Option<(Drawn, String)>,
}

impl Problem {
    pub fn general(is_error: bool, message: String, hint: &str) -> Self {
        Self { is_error, place: None, message, hint: hint.to_owned() }
    }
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

pub fn read(text: &str, folded: &[usize], (width, height): (u16, u16)) -> Reading {
    let chart = match work::parse(text) {
        Ok(chart) => chart,
        Err(report) => return Reading { problems: problems(&report), drawn: None },
    };
    let options = Options::new().embedded().frame(width, height);
    let options = folded.iter().copied().map(StateId::new).fold(options, Options::fold);
    let (mut svg, mut problems) =
        (turnchart_diagram::draw(&chart, &options), problems(&chart.warnings()));
    if svg.len() > LARGEST_PICTURE {
        let message = "the diagram is too large to show in the page".to_owned();
        problems.insert(0, Problem::general(false, message, "download it as SVG"));
        svg.clear();
    }
    let drawn = Drawn { id: chart.id().chars().take(60).collect(), states: chart.states().len() };
    Reading { problems, drawn: Some((drawn, svg)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_error_has_its_line_and_no_picture() {
        let text =
            "Chart(format: 1, id: \"A\", states: [\nState(id: \"B\", always: [(target: \"C\")])])";
        let reading = super::read(text, &[], (1, 1));
        assert_eq!((reading.problems[0].place.unwrap().0, reading.drawn), (2, None));
    }
}
