//! What a person can type: moves, and a few words about the game.

use std::path::PathBuf;

use textwrap::{Options, WordSplitter};
use turnchart_game::Command;
use turnchart_referee::Viewer;

use super::table::Table;
use crate::saves;

const HELP: &str = "\
Type a move, or several with spaces between them. Or:
  moves        list the legal moves
  hint         ask the strongest bot
  undo, redo   go back to a person's last decision, or on again
  log          list the moves so far
  position     write the board as a line to start from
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
        let frame = self.frame();
        let is_move = frame.legal.iter().any(|token| token.eq_ignore_ascii_case(word));
        match (word.to_lowercase().as_str(), rest.trim()) {
            _ if is_move => self.play(line),
            ("" | "board", "") => Ok(Next::Show),
            ("help" | "?", "") => Ok(Next::Say(HELP.to_owned())),
            ("quit" | "exit", "") => Ok(Next::Quit),
            ("moves" | "legal" | "hint", "") if frame.result.is_some() => {
                Err("The game is over.".into())
            }
            ("moves" | "legal" | "hint", "") if frame.legal.is_empty() && frame.may_retry => {
                Err("A bot is to act.".into())
            }
            ("moves" | "legal", "") => {
                let more = if frame.open_ended { "\nThose are only some." } else { "" };
                Ok(Next::Say(wrap(frame.legal.iter()) + more))
            }
            ("log", "") => Ok(Next::Say(wrap(
                self.referee.frame(Viewer::Device, 0).log.iter().take(frame.ply),
            ))),
            ("position", "") => {
                Ok(Next::Say(self.referee.position().ok_or("There is no position to start from.")?))
            }
            ("hint", "") => self.hint(),
            ("undo", "") => self.order(Command::Undo),
            ("redo", "") => self.order(Command::Redo),
            ("retry", "") => self.order(Command::Retry),
            ("save", file) => self.save_as(file.trim_matches(['"', '\''])),
            _ => self.play(line),
        }
    }

    fn order(&mut self, command: Command) -> Result<Next, String> {
        let done = self.command(command).map(|()| Next::Show);
        done.map_err(|refused| format!("{}.", refused.to_string().trim_end_matches('.')))
    }

    /// Plays all of the line or none of it.
    fn play(&mut self, line: &str) -> Result<Next, String> {
        let tokens = self.playable.definition().spell(line).join(" ");
        self.order(Command::Play(tokens))
            .map_err(|why| format!("{why} `moves` lists the legal ones."))
    }

    fn hint(&self) -> Result<Next, String> {
        let (_, question) =
            self.referee.advice("master", self.budget).ok_or("There is no hint now.")?;
        Ok(Next::Say(format!("Hint: {}", self.playable.think(&question)?.choice)))
    }

    fn save_as(&self, file: &str) -> Result<Next, String> {
        let name = self.playable.definition().name();
        let numbered = (1..).map(|number| PathBuf::from(format!("{name}-{number}.ron")));
        let file = match file {
            "" => { numbered }.find(|file| !file.exists()).unwrap_or_default(),
            _ => PathBuf::from(file),
        };
        saves::write(&file, &super::script_of(&self.referee))?;
        Ok(Next::Say(format!("Saved. Go on later with `play --resume {}`.", file.display())))
    }
}

fn wrap<'a>(tokens: impl Iterator<Item = &'a String>) -> String {
    let line = tokens.map(String::as_str).collect::<Vec<_>>().join(" ");
    // A token such as `d2-d3` stays whole.
    let options = Options::new(78).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    if line.is_empty() { "None.".to_owned() } else { textwrap::fill(&line, options) }
}
