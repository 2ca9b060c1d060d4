//! The one way in which turnchart writes a file: whole, or not at all.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let file = folder.path().join("game.ron");
//! turnchart_file::replace(&file, b"Replay()")?;
//! assert_eq!(std::fs::read(file)?, b"Replay()");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Gives a file this content. After a crash, a full disk or a rival writer it holds one whole
/// content, the old or a new one.
///
/// A link stays a link, and a file keeps its permissions. A device or a pipe, such as
/// `/dev/stdout`, has no content to lose, and is written to.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // A rename would not ask whether the file may be written, nor notice a circle of links.
    match File::options().append(true).open(path) {
        Ok(mut stream) if is_stream(path) => return stream.write_all(content),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(links(path).last().as_deref().unwrap_or(path))?;
    file.write_all(content)?;
    file.commit()
}

/// Whether `path` names something that is written to and never replaced: a device, a pipe, or a
/// descriptor that is open already, even if the shell has sent that to a file.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        || links(path).any(|link| link.starts_with("/proc") || link.starts_with("/dev/fd"))
}

/// `path`, and each path that it leads to. Unlike with `canonicalize`, the last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST)
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_reader_sees_one_whole_content_while_two_writers_race() {
        let folder = tempfile::tempdir().unwrap();
        let file = &folder.path().join("a");
        let contents = [vec![b'a'; 100_000], vec![b'b'; 70_000]];
        replace(file, &contents[0]).unwrap();
        std::thread::scope(|scope| {
            let writers = contents.each_ref().map(|content| {
                scope.spawn(move || (0..20).for_each(|_| replace(file, content).unwrap()))
            });
            while !writers.iter().all(|writer| writer.is_finished()) {
                assert!(contents.contains(&fs::read(file).unwrap()));
            }
        });
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        replace(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        symlink("circle", &circle).unwrap();
        assert!(replace(&circle, b"").is_err() && circle.is_symlink());
    }
}
