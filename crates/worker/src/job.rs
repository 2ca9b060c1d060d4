//! The jobs beside the bots' moves.

use turnchart_chart::{Span, StateId, text};
use turnchart_diagram::Options;
use turnchart_game::{Definition, Link, Setup};
use turnchart_protocol::{Content, Found, Places, Written};
use turnchart_testing::{Listed, Record, Script, ScriptError, write_list};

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

pub(crate) fn locate(game: Definition) -> Result<Places, String> {
    let chart = game.chart().map_err(|report| report.to_string())?;
    let place = |span: Span| (span.file, chart.sources()[span.file].locate(span.start).0);
    Ok(Places {
        states: chart.states().iter().map(|own| place(own.span)).collect(),
        transitions: chart.transitions().iter().map(|own| place(own.span)).collect(),
    })
}

pub(crate) fn write(games: Games<'_>, link: &Link, is_list: bool) -> Result<Written, String> {
    let (game, faults) = link.open(games(&link.game)?)?;
    Ok((if is_list { write_list(&game) } else { Script::of(&game).to_string() }, faults))
}

/// An error without its details, which draw the board for a terminal, and with it a hand.
fn brief(mut error: ScriptError) -> String {
    error.details.clear();
    error.to_string()
}

fn linked(definition: Definition, record: Record) -> Result<Written, String> {
    Ok((Link::of(&record.resume(definition)?).to_string(), record.notes))
}

pub(crate) fn read(
    games: Games<'_>,
    link: &Link,
    name: &str,
    content: Content,
) -> Result<Vec<Found>, String> {
    let text = match content {
        Content::Text(text) => text,
        Content::Bytes(bytes) => {
            text::decode_or_guess(&bytes).map_err(|why| format!("{name}: {why}"))?.0
        }
    };
    if Script::is_script(&text) {
        let script = Script::parse(name, &text).map_err(|error| error.to_string())?;
        let definition = games(script.game().trim())?;
        let (mut record, fault) = script.open_sound_part(definition).map_err(brief)?;
        record.notes.extend(
            fault.map(|fault| format!("It is opened as far as it is sound. {}", brief(fault))),
        );
        return Ok(vec![(name.to_owned(), linked(definition, record))]);
    }
    let shown = games(&link.game)?;
    let read = |listed: &Listed| {
        let definition = listed.header("Game").and_then(|name| games(name).ok()).unwrap_or(shown);
        // A list that says nothing of its set-up takes that of the game on the page.
        let setup =
            if listed.has_setup(definition) { Setup::default() } else { link.setup.clone() };
        linked(definition, listed.read(definition, setup).map_err(brief)?)
    };
    let all = Listed::split(shown, name, &text).map_err(brief)?;
    Ok(all.iter().map(|listed| (listed.title(), read(listed))).collect())
}
