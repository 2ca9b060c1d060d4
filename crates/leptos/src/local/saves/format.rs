//! A saved game as text: `turnchart 1 <time> <ply> <length> <link>`.
//!
//! The link has all of the game's tokens, those that were undone too. It comes last, so that a
//! save that was cut short still opens as far as it goes, and `length` tells that it was.

use std::fmt;

use turnchart_game::{Definition, Link, Match, Setup};

const FORMAT: u64 = 1;
/// The part of a save's link that has each seat's time.
const TIME_LEFT: &str = "table.left";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    /// When it was last played, in milliseconds since 1970.
    pub time: u64,
    /// The number of tokens that the board showed.
    pub ply: usize,
    length: usize,
    /// With every option, so that it outlives a change of the defaults.
    pub link: Link,
    pub time_left_ms: Vec<u64>,
}

impl Save {
    pub fn of(game: &Match, time: u64) -> Self {
        let mut link = Link::of(game);
        link.tokens = game.full_log().iter().map(|entry| entry.token.clone()).collect();
        link.setup = game.definition().with_defaults(&link.setup);
        Self {
            time,
            ply: game.log().len(),
            length: link.tokens.len(),
            link,
            time_left_ms: Vec::new(),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let damaged = || "Its beginning cannot be read.".to_owned();
        let mut words = text.strip_prefix("turnchart ").ok_or_else(damaged)?.splitn(5, ' ');
        let mut number =
            || words.next().and_then(|word| word.parse::<u64>().ok()).ok_or_else(damaged);
        if number()? > FORMAT {
            return Err("A newer version of this site saved it; reload the page.".to_owned());
        }
        let (time, ply, length) = (number()?, number()? as usize, number()? as usize);
        let mut link = Link::parse(words.next().ok_or_else(damaged)?);
        let left = link.setup.options.remove(TIME_LEFT).unwrap_or_default();
        Ok(Self {
            time,
            ply,
            length,
            link,
            time_left_ms: left.split(',').filter_map(|ms| ms.parse().ok()).collect(),
        })
    }

    /// The match as far as the save is sound, and a sentence for each part that is not.
    pub fn open(&self, definition: Definition) -> Result<(Match, Vec<String>), String> {
        // The game's address need not spell out what are still the defaults.
        let (mut link, defaults) = (self.link.clone(), definition.with_defaults(&Setup::default()));
        link.setup.options.retain(|name, value| defaults.options.get(name) != Some(value));
        let (mut game, mut faults) = link.open(definition)?;
        if game.log().len() < self.length && faults.is_empty() {
            faults.push(format!("It ends after move {} of {}.", game.log().len(), self.length));
        }
        if self.ply < game.log().len() {
            game.seek(self.ply);
        }
        Ok((game, faults))
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut link, left) = (self.link.clone(), self.time_left_ms.iter().map(u64::to_string));
        link.setup = link.setup.option(TIME_LEFT, left.collect::<Vec<_>>().join(","));
        write!(f, "turnchart {FORMAT} {} {} {} {link}", self.time, self.ply, self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::Save;

    const FORMAT_1: &str =
        "turnchart 1 1798156800000 1 2 #/quarto?seats=human,owl&seed=7&lines=quadri&moves=TDRH+a1";

    #[test]
    fn a_save_of_format_1_reads_whole_and_is_written_the_same() {
        let save = Save::parse(FORMAT_1).unwrap();
        assert_eq!((save.time, save.ply, save.link.setup.seed), (1_798_156_800_000, 1, 7));
        assert_eq!(save.link.tokens, ["TDRH", "a1"]);
        assert_eq!(save.link.setup.options["lines"], "quadri");
        assert_eq!(save.to_string(), FORMAT_1);
    }

    #[test]
    fn the_clocks_are_saved_beside_the_game() {
        let save = Save { time_left_ms: vec![61_000, 250], ..Save::parse(FORMAT_1).unwrap() };
        assert_eq!(Save::parse(&save.to_string()), Ok(save));
    }

    #[test]
    fn a_save_cut_anywhere_is_an_error_or_knows_its_length() {
        for cut in 0..FORMAT_1.len() {
            assert!(Save::parse(&FORMAT_1[..cut]).map_or(true, |save| save.length == 2));
        }
    }

    #[test]
    fn a_newer_format_says_so() {
        assert!(Save::parse("turnchart 2 anything").unwrap_err().contains("newer"));
    }
}
