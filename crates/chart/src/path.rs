//! Dotted paths. A backslash makes the next character part of a name, as in XState.

/// The names that `path` joins.
pub fn split(path: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut name = String::new();
    let mut characters = path.chars();
    while let Some(character) = characters.next() {
        match character {
            '.' => names.push(std::mem::take(&mut name)),
            '\\' => name.extend(characters.next()),
            _ => name.push(character),
        }
    }
    names.push(name);
    names
}

/// `name`, written so that a path reads it as one name.
pub fn escape(name: &str) -> String {
    let escaped = name.replace('\\', r"\\").replace('.', r"\.");
    if name.starts_with('#') { format!(r"\{escaped}") } else { escaped }
}
