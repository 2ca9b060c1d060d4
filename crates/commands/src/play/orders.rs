//! What a person can type: moves, and a few words about the game.

use std::path::PathBuf;

use textwrap::{Options, WordSplitter};
use turnchart_game::Match;

use super::table::Table;
use crate::saves;

const HELP: &str = "\
Type a move, or several with spaces between them. Or:
  moves        list the legal moves
  hint         ask the strongest bot
  undo, redo   go back to a person's last decision, or on again
  log          list the moves so far
  board        show the board again
  save [FILE]  write the game as a script; go on later with --resume FILE
  resign       give up
  quit         leave";

/// What the table does after a line.
pub(super) enum Next {
    Show,
    Say(String),
    Quit,
}

impl Table {
    pub fn obey(&mut self, line: &str) -> Result<Next, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // A game may have a move called `save`.
        let is_move = self.game.legal().iter().any(|token| token.eq_ignore_ascii_case(word));
        match (word.to_lowercase().as_str(), rest.trim()) {
            _ if is_move => self.play(line),
            ("" | "board", "") => Ok(Next::Show),
            ("help" | "?", "") => Ok(Next::Say(HELP.to_owned())),
            ("quit" | "exit", "") => Ok(Next::Quit),
            ("moves" | "legal", "") => Ok(Next::Say(wrap(self.own_turn()?.legal().iter()))),
            ("log", "") => Ok(Next::Say(wrap(self.game.log().iter().map(|entry| &entry.token)))),
            ("hint", "") => self.hint(),
            ("undo", "") => {
                self.seek(self.game.last_decision().ok_or("There is nothing to undo.")?)
            }
            ("redo", "") => {
                self.seek(self.game.next_decision().ok_or("There is nothing to redo.")?)
            }
            ("retry", "") => {
                self.game.retry().then_some(Next::Show).ok_or("No bot has failed.".into())
            }
            ("save", file) => self.save_as(file.trim_matches(['"', '\''])),
            _ => self.play(line),
        }
    }

    /// The match, unless a bot's moves, and so its secrets, would be shown.
    fn own_turn(&self) -> Result<&Match, String> {
        let seat = self.game.seat().ok_or("The game is over.")?;
        if self.game.setup().is_bot(seat) { Err("A bot is to act.".into()) } else { Ok(&self.game) }
    }

    /// Plays all of the line or none of it.
    fn play(&mut self, line: &str) -> Result<Next, String> {
        let mut game = self.game.clone();
        for token in game.definition().spell(line) {
            let person = game.seat().filter(|&seat| !game.setup().is_bot(seat)).or(self.viewer);
            let played = game.play(person.unwrap_or_default(), &token);
            played.map_err(|refused| {
                format!(
                    "{}. `moves` lists the legal ones.",
                    refused.to_string().trim_end_matches('.')
                )
            })?;
        }
        self.game = game;
        Ok(Next::Show)
    }

    fn seek(&mut self, ply: usize) -> Result<Next, String> {
        self.game.seek(ply);
        Ok(Next::Show)
    }

    fn hint(&self) -> Result<Next, String> {
        let question = self.own_turn()?.question(Some("master"), self.budget)?;
        Ok(Next::Say(format!("Hint: {}", self.playable.think(&question)?.choice)))
    }

    fn save_as(&self, file: &str) -> Result<Next, String> {
        let name = self.game.definition().name();
        let numbered = (1..).map(|number| PathBuf::from(format!("{name}-{number}.ron")));
        let file = match file {
            "" => { numbered }.find(|file| !file.exists()).unwrap_or_default(),
            _ => PathBuf::from(file),
        };
        saves::write(&file, &self.game)?;
        Ok(Next::Say(format!("Saved. Go on later with `play --resume {}`.", file.display())))
    }
}

fn wrap<'a>(tokens: impl Iterator<Item = &'a String>) -> String {
    let line = tokens.map(String::as_str).collect::<Vec<_>>().join(" ");
    // A token such as `d2-d3` stays whole.
    let options = Options::new(78).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    if line.is_empty() { "None.".to_owned() } else { textwrap::fill(&line, options) }
}
