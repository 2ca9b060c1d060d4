//! Charts as data.

use turnchart::chart::formats::{Format, export};
use turnchart::chart::{Chart, Kind, Report, Severity, Source, limits, text};
use turnchart_diagram::{Mark, Options};

use crate::Result;

#[test]
fn a_chart_is_read_converted_and_drawn() -> Result {
    let chart = Chart::parse("upload.ron", &text::read("tests/api/upload.ron".as_ref())?)?;
    let paths =
        |chart: &Chart| chart.state_ids().skip(1).map(|id| chart.path(id)).collect::<Vec<_>>();
    assert_eq!(paths(&chart), ["Idle", "Busy", "Busy.Sending", "Busy.Waiting", "Sent"]);
    assert_eq!((chart.id(), chart.events().len(), chart.guards().len()), ("Upload", 2, 2));
    assert!(chart.warnings().diagnostics().is_empty() && chart.transitions().len() == 6);
    let last = chart.state_ids().last().ok_or("no state")?;
    assert_eq!((chart[last].kind, chart[last].name.as_str()), (Kind::Final, "Sent"));

    for format in [Format::Ron, Format::XState, Format::Scxml] {
        let (name, written) = (format!("a.{}", format.extension()), export(&chart, format).text);
        assert_eq!(Format::detect(&name, &written), format);
        assert_eq!(paths(&Chart::parse(&name, &written)?), paths(&chart), "{}", format.name());
    }
    assert!(export(&chart, Format::Mermaid).text.contains("stateDiagram"));
    assert!(export(&chart, Format::Dot).text.contains("digraph"));
    assert!(turnchart_diagram::svg(&chart).contains(r#"data-path="Busy.Sending""#));
    let busy = chart.state_ids().nth(2).ok_or("no state")?;
    let options =
        Options::new().fold(busy).mark_state(last, Mark::Covered).embedded().frame(80, 60);
    assert!(!turnchart_diagram::draw(&chart, &options).contains(r#"data-path="Busy.Sending""#));
    Ok(())
}

#[test]
fn a_mistake_has_a_place_and_a_hint() -> Result {
    let wrong = "{\"initial\": \"shut\", \"states\": {\n\"shut\": {\"on\": {\"GO\": \"shot\"}}}}";
    let others: &[Source] = &[Source::new("unused.ron", "")];
    let report: Report = Chart::parse_with("door.json", wrong, others).err().ok_or("it loads")?;
    let first = &report.diagnostics()[0];
    assert_eq!(first.severity, Severity::Error);
    assert_eq!(report.sources()[first.span.file].locate(first.span.start).0, 2);
    assert!(first.hint.contains("shut") && report.render(false).contains(&first.message));
    assert!(matches!(text::decode(&vec![b' '; limits::BYTES + 1]), Err(text::TextError::TooLarge)));
    Ok(())
}
