//! The manual's examples do what it shows.

use std::path::Path;
use std::process::Command;

use crate::folder::{BINARY, Folder, shipped};

/// The insides of a page's code blocks in one language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let all = page.split("```").skip(1).step_by(2);
    all.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Whether `text` is `shown`, in which `…` stands for anything.
fn fits(shown: &str, text: &str) -> bool {
    match shown.split_once('…') {
        None => shown == text,
        Some((head, tail)) => text.strip_prefix(head).is_some_and(|rest| {
            let starts = rest.char_indices().map(|(at, _)| at).chain([rest.len()]);
            { starts }.any(|at| fits(tail, &rest[at..]))
        }),
    }
}

/// A RON block is saved under the name in its first line's comment, then each `$` line is run.
#[test]
fn the_sessions_in_the_manual_print_what_they_show() {
    for name in ["command", "testing", "games", "bots"] {
        let page = shipped(&format!("docs/{name}.md"));
        let folder = blocks(&page, "ron").fold(Folder::new(), |folder, file| {
            folder.with(file.lines().next().unwrap().trim_start_matches("// "), file)
        });
        let binaries = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
        let sessions: String = blocks(&page, "console").collect();
        assert!(sessions.starts_with("$ "), "docs/{name}.md has no session");
        for turn in sessions[2..].split("\n$ ") {
            let (line, shown) = turn.split_once('\n').unwrap_or((turn, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", &path);
            let output = shell.env("NO_COLOR", "1").current_dir(folder.path()).output().unwrap();
            let text = String::from_utf8_lossy(&output.stdout);
            assert!(fits(shown.trim_end(), text.trim_end()), "docs/{name}.md: $ {line}\n{text}");
        }
    }
}
