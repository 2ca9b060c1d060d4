//! The jobs that give text.

use turnchart_chart::{StateId, text};
use turnchart_diagram::Options;
use turnchart_game::{Definition, Link};
use turnchart_protocol::{Content, Written};
use turnchart_testing::{Record, Script, ScriptError};

/// Finds a game by its name.
pub(crate) type Games<'a> = &'a dyn Fn(&str) -> Result<Definition, String>;

pub(crate) fn draw(
    game: Definition,
    edited: Option<&str>,
    folded: &[usize],
    (width, height): (u16, u16),
) -> Result<Written, String> {
    let chart = edited.map_or_else(|| game.chart(), |text| game.edited_chart(text));
    let options = Options::new().embedded().frame(width, height);
    let options = folded.iter().copied().map(StateId::new).fold(options, Options::fold);
    Ok((
        turnchart_diagram::draw(&chart.map_err(|report| report.to_string())?, &options),
        Vec::new(),
    ))
}

pub(crate) fn write(games: Games<'_>, link: &Link) -> Result<Written, String> {
    let (game, faults) = link.open(games(&link.game)?)?;
    Ok((Script::of(&game).to_string(), faults))
}

pub(crate) fn read(
    games: Games<'_>,
    link: Link,
    name: &str,
    content: Content,
) -> Result<Written, String> {
    let text = match content {
        Content::Text(text) => text,
        Content::Bytes(bytes) => {
            text::decode_or_guess(&bytes).map_err(|why| format!("{name}: {why}"))?.0
        }
    };
    // Its details draw the board for a terminal, and with it a hand.
    let brief = |mut error: ScriptError| {
        error.details.clear();
        error.to_string()
    };
    let (definition, record) = if Script::is_script(&text) {
        let script = Script::parse(name, &text).map_err(|error| error.to_string())?;
        let definition = games(script.game().trim())?;
        let (mut record, fault) = script.open_sound_part(definition).map_err(brief)?;
        record.notes.extend(
            fault.map(|fault| format!("It is opened as far as it is sound. {}", brief(fault))),
        );
        (definition, record)
    } else {
        let definition = games(&link.game)?;
        (definition, Record::read(definition, link.setup, name, &text).map_err(brief)?)
    };
    Ok((Link::of(&record.resume(definition)?).to_string(), record.notes))
}
