//! What a move list's headers say about the game that it starts from.

use turnchart_game::{Definition, GameOption, Match, Setup};

use super::words::Header;

/// Headers that tell about a game, and cannot change it.
const ABOUT: &str = "event site date round white black result time annotator source termination \
    opening eco mode plycount title link url gameid id comment variation timecontrol stage section";
/// The starts of more such names, as in `WhiteElo` and `Player2`.
const ABOUT_PREFIXES: [&str; 6] = ["white", "black", "player", "event", "utc", "source"];
/// Headers that name the rules.
const RULES: [&str; 6] = ["game", "gametype", "gamename", "variant", "rules", "ruleset"];
/// What those say of the usual rules.
const USUAL: [&str; 6] = ["", "standard", "normal", "classic", "default", "fromposition"];
/// Headers that would give another game, unless they are its options.
const CHANGING: &str = "position size boardsize width height handicap komi deal hands dealer start \
    startposition first firstplayer tomove turn walls fences men pieces options players";

/// A name or a value without its case, spaces and signs.
fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What one header sets.
#[derive(Clone, PartialEq)]
enum Setting {
    Seed(u64),
    Seats(Vec<String>),
    Option(String, String),
}

/// `chosen` with what the headers add to it, and the notes; or a header's line and its fault.
pub(super) fn set_up(
    headers: &[Header],
    definition: Definition,
    chosen: Setup,
) -> Result<(Setup, Vec<String>), (usize, String)> {
    let (mut settings, mut notes) = (Vec::<(&Header, Setting)>::new(), Vec::new());
    for header in headers {
        let fault = |why| (header.line, format!("{}: {why}", quoted(header)));
        let Some(setting) = understand(header, headers, definition, &mut notes).map_err(fault)?
        else {
            continue;
        };
        match settings.iter().find(|(_, earlier)| earlier.name() == setting.name()) {
            Some((_, earlier)) if *earlier == setting => {}
            Some((other, _)) => return Err(fault(format!("it contradicts line {}", other.line))),
            None => settings.push((header, setting)),
        }
    }
    let usual = definition.with_defaults(&Setup::default());
    settings.retain(|(header, setting)| {
        let (name, is_free) = (setting.name(), setting.of(&chosen).is_none());
        if is_free && setting.of(&usual).as_ref() != Some(setting) && name != "seats" {
            notes.push(format!("A header sets {name} to {:.60}.", setting.value()));
        } else if let Some(own) = setting.of(&chosen).filter(|own| own != setting) {
            notes.push(format!("{} is overruled: {name} is {:.60}.", quoted(header), own.value()));
        }
        is_free
    });
    let with =
        |count| settings[..count].iter().fold(chosen.clone(), |setup, (_, own)| own.apply(setup));
    let fault = |count| {
        let (setup, ..) = definition.convert_list(with(count), Vec::new())?;
        Match::new(definition, setup).map(drop).map_err(|why| why.to_string())
    };
    // The header to blame is the last one before which the game could start.
    if let Err(why) = fault(settings.len())
        && let Some(at) = (0..settings.len()).rfind(|&count| fault(count).is_ok())
    {
        return Err((settings[at].0.line, format!("{}: {why}", quoted(settings[at].0))));
    }
    Ok((with(settings.len()), notes))
}

fn quoted(Header { name, value, .. }: &Header) -> String {
    format!("[{name:.40} \"{value:.60}\"]")
}

fn understand(
    header: &Header,
    all: &[Header],
    definition: Definition,
    notes: &mut Vec<String>,
) -> Result<Option<Setting>, String> {
    let (name, value, game) = (plain(&header.name), header.value.trim(), definition.name());
    let own = || definition.options().iter().map(|option| option.name);
    let players = (!definition.seat_counts().is_empty()).then_some("players");
    let mut options = own().chain(players).chain([definition.clock_option(), "table.key"]);
    let position = own().find(|&own| own == GameOption::POSITION.name);
    let option = |name: &str| Some(Setting::Option(name.to_owned(), value.to_owned()));
    let is_in = |names: &str| names.split_whitespace().any(|own| own == name);
    let is_named = |header: &Header, names: &[&str]| names.contains(&&*plain(&header.name));
    Ok(match &*name {
        "players" if value.parse::<u8>().is_err() => None,
        _ if let Some(own) = options.find(|own| plain(own) == name) => option(own),
        "seed" => Some(Setting::Seed(seed(value).ok_or("a seed is a whole number")?)),
        "seats" => {
            Some(Setting::Seats(value.split(',').map(|own| own.trim().to_owned()).collect()))
        }
        "fen" => option(position.ok_or(format!("{game} cannot start from a position"))?),
        "setup" if value == "0" || all.iter().any(|own| is_named(own, &["fen", "position"])) => {
            None
        }
        "setup" => return Err("no header gives the position that it starts from".to_owned()),
        "players" if value.parse() == Ok(definition.seats()) => None,
        "game" if value.parse::<u32>().is_ok() => None,
        "rulesversion" => {
            let version = value.parse().map_err(|_| "a version is a whole number")?;
            notes.extend(definition.version_warning(version));
            None
        }
        _ if RULES.contains(&&*name) => variant(definition, &plain(value))?,
        _ if is_for_list(definition, &name, value) => option(&name),
        _ if is_in(CHANGING) => {
            return Err(format!("it would change the game, and {game} has no such option"));
        }
        _ if is_in(ABOUT) || ABOUT_PREFIXES.iter().any(|start| name.starts_with(start)) => None,
        _ if let Some(near) = own()
            .chain(["seed"])
            .find(|own| name.len() > 3 && strsim::osa_distance(own, &name) == 1) =>
        {
            return Err(format!("{game} has no such option; did you mean `{near}`?"));
        }
        _ => {
            notes.extend(
                (notes.len() < 20)
                    .then(|| format!("{} is not understood, and was left out.", quoted(header))),
            );
            None
        }
    })
}

/// Whether the game takes this option out of a list, as one that is about the list.
fn is_for_list(definition: Definition, name: &str, value: &str) -> bool {
    let converted = definition.convert_list(Setup::default().option(name, value), Vec::new());
    converted.map_or_else(|why| why.contains(name), |(setup, ..)| setup.options.is_empty())
}

/// A number, with or without separators between its thousands.
fn seed(text: &str) -> Option<u64> {
    let groups: Vec<&str> =
        text.split([',', '.', '_', '\'', '’', ' ', '\u{A0}', '\u{202F}']).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

/// The option that a name of the rules stands for.
fn variant(definition: Definition, value: &str) -> Result<Option<Setting>, String> {
    let names = [definition.name(), definition.title()]
        .into_iter()
        .chain(definition.aliases().iter().copied());
    if names.map(plain).any(|name| name == value) || USUAL.contains(&value) {
        return Ok(None);
    }
    let choices = definition
        .options()
        .iter()
        .flat_map(|own| own.choices.iter().map(|choice| (own.name, choice)));
    let mut meant = choices.filter(|(_, (choice, words))| {
        choice.len() > 3 && plain(choice) == value || plain(words) == value
    });
    match (meant.next(), meant.next()) {
        (Some((name, (choice, _))), None) => {
            Ok(Some(Setting::Option(name.to_owned(), (*choice).to_owned())))
        }
        _ => Err(format!("that is not {}, nor a variant that it has", definition.name())),
    }
}

impl Setting {
    fn name(&self) -> &str {
        match self {
            Self::Seed(_) => "seed",
            Self::Seats(_) => "seats",
            Self::Option(name, _) => name,
        }
    }

    fn value(&self) -> String {
        match self {
            Self::Seed(seed) => seed.to_string(),
            Self::Seats(seats) => seats.join(","),
            Self::Option(_, value) => value.clone(),
        }
    }

    /// What a set-up has chosen for the same thing.
    fn of(&self, setup: &Setup) -> Option<Self> {
        match self {
            Self::Seed(_) => (setup.seed != 0).then_some(Self::Seed(setup.seed)),
            Self::Seats(_) => (!setup.seats.is_empty()).then(|| Self::Seats(setup.seats.clone())),
            Self::Option(name, _) => {
                let (_, value) =
                    setup.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
                Some(Self::Option(name.clone(), value.clone()))
            }
        }
    }

    fn apply(&self, setup: Setup) -> Setup {
        match self {
            Self::Seed(seed) => setup.seed(*seed),
            Self::Seats(seats) => setup.seats(seats),
            Self::Option(name, value) => setup.option(name, value),
        }
    }
}
