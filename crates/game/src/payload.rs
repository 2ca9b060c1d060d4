//! Words and lists in a move. They are held inline, so that a move stays `Copy`.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

/// One word of up to `N` bytes. It is read in any letter case, and kept in lower case.
///
/// ```
/// use turnchart_game::Word;
///
/// assert_eq!("Crane".parse::<Word<8>>()?.as_str(), "crane");
/// assert_eq!("elephants".parse::<Word<8>>().unwrap_err(), "a word has at most 8 bytes");
/// # Ok::<(), String>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Word<const N: usize>(ArrayString<N>);

impl<const N: usize> Word<N> {
    /// The word.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const N: usize> FromStr for Word<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.is_empty() || text.contains(|one: char| one.is_whitespace() || one.is_control()) {
            return Err("it must be one word".to_owned());
        }
        let word = ArrayString::from(&text.to_lowercase()).ok();
        word.map(Self).ok_or_else(|| format!("a word has at most {N} bytes"))
    }
}

impl<const N: usize> TryFrom<String> for Word<N> {
    type Error = String;

    /// The default is empty, and must read back from a view.
    fn try_from(text: String) -> Result<Self, String> {
        if text.is_empty() { Ok(Self::default()) } else { text.parse() }
    }
}

impl<const N: usize> From<Word<N>> for String {
    fn from(word: Word<N>) -> Self {
        word.to_string()
    }
}

impl<const N: usize> fmt::Display for Word<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Up to `N` items in order, written with commas between them, or as `-` if there are none.
///
/// ```
/// use turnchart_game::List;
///
/// let dice: List<u8, 3> = "6,2".parse()?;
/// assert_eq!((dice.iter().sum::<u8>(), dice.len()), (8, 2));
/// assert_eq!(List::<u8, 3>::new([1, 2, 3]).map(|dice| dice.to_string()), Some("1,2,3".into()));
/// assert_eq!("1,2,3,4".parse::<List<u8, 3>>().unwrap_err(), "a list has at most 3 items");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>", into = "Vec<T>")]
pub struct List<T: Copy, const N: usize>([Option<T>; N]);

impl<T: Copy, const N: usize> List<T, N> {
    /// A list of these items, unless there are more than `N`.
    pub fn new(items: impl IntoIterator<Item = T>) -> Option<Self> {
        let mut items = items.into_iter().fuse();
        let list = Self(std::array::from_fn(|_| items.next()));
        items.next().is_none().then_some(list)
    }

    /// The items, in order.
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        self.0.into_iter().flatten()
    }

    /// How many items it has.
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}

impl<T: Copy, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self([None; N])
    }
}

impl<T: Copy, const N: usize> TryFrom<Vec<T>> for List<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        Self::new(items).ok_or_else(|| format!("a list has at most {N} items"))
    }
}

impl<T: Copy, const N: usize> From<List<T, N>> for Vec<T> {
    fn from(list: List<T, N>) -> Self {
        list.iter().collect()
    }
}

impl<T: Copy + FromStr<Err: fmt::Display>, const N: usize> FromStr for List<T, N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let items = text.split(',').filter(|_| text != "-").take(N + 1).map(str::parse);
        items.collect::<Result<Vec<T>, _>>().map_err(|why| why.to_string())?.try_into()
    }
}

impl<T: Copy + fmt::Display, const N: usize> fmt::Display for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = self.iter().map(|item| item.to_string()).collect();
        if items.is_empty() { f.pad("-") } else { f.pad(&items.join(",")) }
    }
}
