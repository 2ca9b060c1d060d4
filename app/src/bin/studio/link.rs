//! A chart in a link: `#/studio?chart=1.<its text, deflated, in base64url>`. A game on it
//! follows as `&play=` and that game's own link, from its name on.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use turnchart::game::Link;

/// A stranger's link must not fill the editor with more than a browser shows at once.
const LARGEST: usize = 256 << 10;
const TOO_LARGE: &str = "a link holds a chart of at most 256 KiB";

pub fn write(text: &str) -> Result<String, String> {
    if text.len() > LARGEST {
        return Err(TOO_LARGE.to_owned());
    }
    Ok(format!("#/studio?chart=1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec(text.as_bytes(), 9))))
}

/// The link to a chart, with a game on it.
pub fn with_game(chart: &str, game: &str) -> String {
    format!("{chart}&play={}", game.trim_start_matches("#/"))
}

/// The link to the game of a query, if it has one.
pub fn game(query: &str) -> Option<Link> {
    Some(Link::parse(&format!("#/{}", query.split_once("&play=")?.1)))
}

/// The chart of a query, if it has one: as much as can be read, and why that is not all.
pub fn read(query: &str) -> Option<(String, Option<&'static str>)> {
    let value = query.split('&').find_map(|part| part.strip_prefix("chart="))?;
    let Some(packed) = value.strip_prefix("1.") else {
        return Some((String::new(), Some("it is damaged, or from a newer version of this site")));
    };
    // A link that was cut short may end inside a group of four letters.
    let sound =
        packed.find(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
    let packed = &packed[..sound.unwrap_or(packed.len())];
    let bytes = URL_SAFE_NO_PAD
        .decode(packed)
        .or_else(|_| URL_SAFE_NO_PAD.decode(&packed[..packed.len() / 4 * 4]));
    let (bytes, fault) = match decompress_to_vec_with_limit(&bytes.unwrap_or_default(), LARGEST) {
        Ok(bytes) => (bytes, None),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => (Vec::new(), Some(TOO_LARGE)),
        Err(error) => (error.output, Some("it is cut short or damaged")),
    };
    Some((String::from_utf8_lossy(&bytes).trim_end_matches('\0').to_owned(), fault))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn query(text: &str) -> String {
        write(text).unwrap().replace("#/studio?", "")
    }

    #[test]
    fn a_link_of_format_1_opens_whole() {
        let text = r#"Chart(format: 1, id: "Lämp", states: [State(id: "Off")])"#;
        assert_eq!(
            read(
                "chart=1.c85ILCrRSMsvyk0ssVIw1FHITLFSUPI5vCS3QElHobgksSS12EohOhjE0ADL-aelKWnGagIA"
            ),
            Some((text.to_owned(), None))
        );
    }

    #[test]
    fn a_game_follows_its_chart_in_a_link() {
        let both = with_game(&query("Chart()"), "#/quarto?seed=7&moves=TDRH+a1");
        assert_eq!(read(&both), Some(("Chart()".to_owned(), None)));
        assert_eq!(game(&both).unwrap().tokens, ["TDRH", "a1"]);
    }

    #[test]
    fn a_link_that_is_cut_short_opens_as_far_as_it_goes() {
        let text = turnchart_games::ALL[1].definition().sources()[0].1;
        let whole = query(text);
        assert_eq!(read(&whole), Some((text.to_owned(), None)));
        let (part, fault) = read(&whole[..whole.len() - 101]).unwrap();
        assert!(fault.is_some() && part.len() > 1_000 && text.starts_with(&part));
    }

    #[test]
    fn a_link_that_unpacks_to_too_much_is_refused() {
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec(&vec![b' '; 4 * LARGEST], 9));
        assert_eq!(read(&format!("chart=1.{packed}")), Some((String::new(), Some(TOO_LARGE))));
    }
}
