//! A new game's name, which is also its package's and its binary's.

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

const DEVICES: &str = "aux con nul prn com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// What follows `turnchart-` in the names of the framework's crates, and in those kept for it.
const PARTS: &str = "ai chart commands diagram edit file game host import leptos link machine macros \
    protocol referee site testing ui worker";

/// Lists of names that cannot be used, and why.
const RESERVED: [(&str, &str); 6] = [
    (KEYWORDS, "it is a Rust keyword"),
    ("alloc core proc_macro std test", "it is one of Rust's own crates"),
    ("build deps examples incremental", "Cargo has a folder of that name beside each binary"),
    (DEVICES, "Windows allows no file of that name"),
    ("leptos serde turnchart wasm_bindgen", "the project depends on a crate of that name"),
    ("page rules worker", "a part of the project has that name"),
];

/// Says why `name` cannot name a project, if it cannot.
pub fn check(name: &str) -> Result<(), String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let as_crate = name.to_ascii_lowercase().replace('-', "_");
    if let Some(letter) = name.chars().find(|&letter| !is_allowed(letter)) {
        Err(format!("it has {letter:?}; use ASCII letters, digits, `-` and `_`"))
    } else if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        Err("it must start with a letter".to_owned())
    } else if name.len() > 64 {
        Err("it has more than 64 characters".to_owned())
    } else if PARTS.split(' ').any(|part| as_crate.strip_prefix("turnchart_") == Some(part)) {
        Err("it belongs to one of the framework's crates".to_owned())
    } else {
        let clash = RESERVED.iter().find(|(names, _)| names.split(' ').any(|own| own == as_crate));
        clash.map_or(Ok(()), |(_, why)| Err((*why).to_owned()))
    }
}

/// `dark-horse` as "Dark Horse".
pub fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at_checked(1)?;
        Some(first.to_ascii_uppercase() + rest)
    };
    name.split(['-', '_']).filter_map(capitalised).collect::<Vec<_>>().join(" ")
}
