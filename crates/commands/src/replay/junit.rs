//! Results as JUnit XML, which CI services show.

use turnchart_chart::backend::Escaped;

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
    let (name, seconds) = (Escaped(&case.name), case.time.as_secs_f64());
    let head = format!(
        r#"    <testcase classname="replay" name="{name}" file="{name}" time="{seconds:.3}""#
    );
    match &case.error {
        None => format!("{head}/>\n"),
        Some(error) => format!(
            "{head}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
            Escaped(&error.message),
            Escaped(&error.to_string()),
        ),
    }
}
