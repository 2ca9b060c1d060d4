//! Lines of input, none of which can fill the memory.

use std::io::{self, BufRead, Read};

use turnchart_chart::limits;

/// The lines of a stream, trimmed. One that is too long or is not text is an `Err` that says so,
/// and the next line follows.
pub(crate) struct Lines<R> {
    reader: Option<R>,
}

/// The lines of standard input.
pub(crate) fn stdin() -> Lines<io::StdinLock<'static>> {
    Lines { reader: Some(io::stdin().lock()) }
}

/// The lines of any other stream.
pub(crate) fn of<R: BufRead>(reader: R) -> Lines<R> {
    Lines { reader: Some(reader) }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        read_line(self.reader.as_mut()?).unwrap_or_else(|error| {
            self.reader = None;
            Some(Err(format!("cannot read the input: {error}")))
        })
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut bytes = Vec::new();
    if reader.by_ref().take(limits::BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > limits::BYTES && !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
        return Ok(Some(Err("the line is longer than the limit of 8 MiB".to_owned())));
    }
    Ok(Some(match str::from_utf8(&bytes) {
        Ok(line) => Ok(line.trim_start_matches('\u{FEFF}').trim().to_owned()),
        Err(_) => Err("the line is not UTF-8 text".to_owned()),
    }))
}
