//! From a word as people write it to the game's tokens.

use crate::{Definition, Token};

/// A word with every dash as `-`, and `×` as `x`.
pub fn plain_signs(word: &str) -> String {
    word.replace(['‐', '‑', '‒', '–', '—', '−'], "-").replace('×', "x")
}

impl Definition {
    /// The tokens that a person means by a typed line: `E5×F2` may be `e5` and `xf2`, and `5C 5D`
    /// may be `5C,5D`. A word that is no move stays as it is, to be refused with its reason.
    pub fn spell(&self, typed: &str) -> Vec<String> {
        let clause = |clause: &str| {
            let words = clause.split_whitespace().map(|word| word.trim_matches(','));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            match words.join(",") {
                joined if words.len() > 1 && (self.reads)(&joined) => vec![joined],
                _ => words.into_iter().flat_map(|word| self.split_word(word)).collect(),
            }
        };
        typed.split(';').flat_map(clause).collect()
    }

    /// Whether a word is a token of this game as it stands, legal or not.
    pub fn is_token(&self, word: &str) -> bool {
        !matches!(Token::parse(word), Token::Move(None, _)) || (self.reads)(word)
    }

    /// The tokens that a word stands for, if all of it reads as moves.
    pub fn spell_word(&self, word: &str) -> Option<Vec<String>> {
        if self.is_token(word) {
            return Some(vec![word.to_owned()]);
        }
        let bare = word.trim_matches(['"', '“', '”']).trim_end_matches(['!', '?', '.']);
        let plain = plain_signs(bare);
        let spelt = if self.is_token(&plain) { plain } else { (self.spell)(&plain) };
        let tokens: Vec<String> = spelt.split_whitespace().map(str::to_owned).collect();
        (!tokens.is_empty() && tokens.iter().all(|token| self.is_token(token))).then_some(tokens)
    }

    /// A word's commas separate moves, unless the word is one move with them.
    pub fn split_word(&self, word: &str) -> Vec<String> {
        if let Some(tokens) = self.spell_word(word) {
            return tokens;
        }
        let parts: Vec<&str> = word.split(',').filter(|part| !part.is_empty()).collect();
        let joins =
            |pair: &[&str]| self.spell_word(&pair.join(",")).is_some_and(|one| one.len() == 1);
        let spelt = |part: &&str| self.spell_word(part).unwrap_or_else(|| vec![(*part).to_owned()]);
        // A mistyped or repeated part spoils one move; a move that joins no other parts several.
        let stands_alone = |pair: &[&str]| {
            !joins(pair)
                && !pair[0].eq_ignore_ascii_case(pair[1])
                && pair.iter().all(|part| self.spell_word(part).is_some())
        };
        if parts.windows(2).any(joins) && !parts.windows(2).any(stands_alone) {
            return vec![word.to_owned()];
        }
        parts.iter().flat_map(spelt).collect()
    }
}
