//! Results as JUnit XML, which CI services show.

use super::Case;

pub(super) fn xml(cases: &[Case]) -> String {
    let failures = cases.iter().filter(|case| case.error.is_some()).count();
    let seconds: f64 = cases.iter().map(|case| case.time.as_secs_f64()).sum();
    let totals =
        format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, cases.len());
    let cases: String = cases.iter().map(element).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  \
         <testsuite name=\"replay\" {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn element(case: &Case) -> String {
    let (name, seconds) = (escape(&case.name), case.time.as_secs_f64());
    let head = format!(
        r#"    <testcase classname="replay" name="{name}" file="{name}" time="{seconds:.3}""#
    );
    match &case.error {
        None => format!("{head}/>\n"),
        Some(error) => format!(
            "{head}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
            escape(&error.message),
            escape(&error.to_string()),
        ),
    }
}

fn escape(text: &str) -> String {
    let unwritable = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let text = text.replace(unwritable, "\u{FFFD}");
    entities.into_iter().fold(text, |text, (sign, entity)| text.replace(sign, entity))
}
