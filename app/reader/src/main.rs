//! The worker that folds XState source code for the studio. It holds the parser, so it is a binary
//! of its own, which is fetched when the studio is first given source.

use turnchart_chart::Source;

fn main() {
    turnchart_worker::answer(|message| {
        let text = serde_json::from_str::<String>(message).map_err(|error| error.to_string());
        let folded =
            text.map(|text| turnchart_import::fold(Source::new("chart", &text), None, &[]));
        // As text, the page passes it on to its own worker without reading it.
        let folded = folded.map(|folded| serde_json::to_string(&folded).unwrap_or_default());
        serde_json::to_string(&folded).unwrap_or_default()
    });
}
