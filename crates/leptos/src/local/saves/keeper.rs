//! Finds the game that an address stands for, and saves it at every change.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use turnchart_game::{Definition, Link, Match};
use turnchart_referee::Referee;
use turnchart_ui::{Store, browser, route};

use super::format::Save;
use super::{Shelved, shelf, shelved};
use crate::page::Listing;

/// The marks of history entries that have a copy in the tab's storage.
const TAB_PREFIX: &str = "turnchart.tab.";

/// A game, and what the player should be told about it.
pub(crate) struct Opened {
    pub game: Match,
    pub time_left_ms: Vec<u64>,
    pub notes: Vec<String>,
    pub keeper: Keeper,
}

pub(crate) struct Keeper {
    definition: Definition,
    /// The name of this entry of the history, and the key of the tab's copy.
    mark: String,
    /// The key on the shelf.
    key: String,
    /// What this tab last put on the shelf. Anything else there is another tab's.
    written: Option<Link>,
    /// Whether that game was over, so that playing on from its middle makes a game of its own.
    was_over: bool,
    /// So does playing on from further back than one Undo.
    was_far_back: bool,
    /// What was opened. It needs no place on the shelf, and keeps its address, until it changes.
    opened: Option<Save>,
}

/// The game of the address: this tab's own if it has been here, else the link's, else the latest
/// that is unfinished, else a new one.
pub(crate) fn resume(listing: &Listing, fragment: &str) -> Result<Opened, String> {
    let (definition, mark) = (listing.definition, route::mark().unwrap_or_default());
    let has_link = fragment.split_once('?').is_some_and(|(_, query)| !query.is_empty());
    let in_tab = Store::Tab.get(&mark).and_then(|text| {
        let (key, save) = text.split_once(' ')?;
        let save = Save::parse(save).ok().filter(|save| save.link.game == listing.name())?;
        // The game may have been played on since, from another entry of the history.
        let is_later = |there: &Save| there.link.continues(&save.link) && there.link != save.link;
        let later =
            Shelved::read(key.to_owned()).filter(|there| there.save.as_ref().is_ok_and(is_later));
        later.or(Some(Shelved { key: key.to_owned(), save: Ok(save) }))
    });
    let is_unfinished =
        |save: &Save| !save.link.open(definition).is_ok_and(|(game, _)| game.outcome().is_some());
    let latest = || {
        let mut own = shelved().into_iter().filter(|shelved| shelved.game() == listing.name());
        let sound = own.clone().find(|shelved| shelved.save.is_ok());
        sound
            .or_else(|| own.next())
            .filter(|shelved| shelved.save.as_ref().map_or(true, is_unfinished))
    };
    let found = in_tab.or_else(|| Shelved::read(mark.clone()));
    let found = found.or_else(|| (!has_link).then(latest).flatten());

    let from_link = |mut link: Link| {
        if !link.seeded && link.tokens.is_empty() {
            link.setup.seed = browser::random(if definition.has_secrets() { 52 } else { 24 });
        }
        link.open(definition)
    };
    let (game, mut notes) = match found.as_ref().map(|shelved| &shelved.save) {
        Some(Ok(save)) => save.open(definition)?,
        Some(Err(why)) => (from_link(listing.against_bot(""))?.0, vec![why.clone()]),
        None if has_link => from_link(Link::parse(fragment))?,
        None => from_link(listing.against_bot(""))?,
    };
    let is_sound = notes.is_empty();
    if !is_sound {
        let (what, kept) = match found {
            Some(_) => ("saved game", "The original is kept."),
            None => ("link", "The original stays in the address bar and in the history."),
        };
        notes = vec![format!(
            "This {what} is damaged, or no longer fits the rules. {} {kept}",
            notes.join(" ")
        )];
    }
    let time_left_ms = found
        .as_ref()
        .and_then(|own| Some(own.save.as_ref().ok()?.time_left_ms.clone()))
        .unwrap_or_default();
    let key = found.filter(|_| is_sound).map(|shelved| shelved.key);
    let keeper = Keeper {
        definition,
        mark: match mark {
            _ if !is_sound => String::new(),
            mark if mark.starts_with(TAB_PREFIX) => mark,
            _ => new_mark(),
        },
        key: key.unwrap_or_else(|| shelf::new_key(listing.name())),
        written: None,
        was_over: false,
        was_far_back: false,
        opened: Some(Save::of(&game, 0)),
    };
    Ok(Opened { game, time_left_ms, notes, keeper })
}

fn stamped(referee: &Referee) -> Save {
    let mut save = Save::of(referee.game(), js_sys::Date::now() as u64);
    save.time_left_ms = referee.time_left().to_vec();
    save
}

fn new_mark() -> String {
    format!("{TAB_PREFIX}{}", browser::random(48))
}

impl Keeper {
    /// Saves the referee's game from now on. The signal tells whether that works.
    pub fn keep(self, referee: RwSignal<Referee>) -> RwSignal<bool> {
        let keeper = Rc::new(RefCell::new(self));
        let saver = Rc::clone(&keeper);
        let is_saved = RwSignal::new(Store::Lasting.set("turnchart.probe", ""));
        Store::Lasting.remove("turnchart.probe");
        Effect::new(move || {
            if let Some(saved) = saver.borrow_mut().save(&referee.read()) {
                is_saved.set(saved);
            }
        });
        // Another tab may have played this game differently, and put its own in its place.
        Store::watch(move |key| {
            let (mut keeper, referee) = (keeper.borrow_mut(), referee.read_untracked());
            let own = stamped(&referee);
            if key == keeper.key
                && keeper.on_shelf().is_some_and(|theirs| !theirs.continues(&own.link))
            {
                keeper.key = shelf::new_key(&own.link.game);
                keeper.shelve(referee.game(), &own);
            }
        });
        is_saved
    }

    /// Tells whether the shelf took it, if it had to.
    fn save(&mut self, referee: &Referee) -> Option<bool> {
        let (game, save) = (referee.game(), stamped(referee));
        let opened = self.opened.take_if(|opened| opened.link != save.link);
        // A game that was opened and is now played otherwise may be nowhere else.
        if let Some(mut original) = opened.filter(|opened| {
            !self.mark.is_empty()
                && !save.link.continues(&opened.link)
                && save.link.setup == opened.link.setup
        }) && !shelved().iter().any(|there| {
            there.save.as_ref().is_ok_and(|there| there.link.continues(&original.link))
        }) && self.on_shelf().is_none()
        {
            (original.time, original.ply) = (save.time - 1, original.link.tokens.len());
            Store::Lasting.set(&shelf::new_key(&save.link.game), &original.to_string());
        }
        let has_begun =
            game.seats().all(|seat| game.setup().is_bot(seat)) || game.last_decision().is_some();
        let is_new = self.opened.is_none() && (has_begun || self.written.is_some());
        let saved = is_new.then(|| self.shelve(game, &save));
        // Only where the game was damaged is there no mark yet: its original keeps this entry.
        if self.mark.is_empty() {
            self.opened.is_none().then_some(())?;
            self.mark = new_mark();
            route::branch(&self.mark);
        }
        if !Store::Tab.set(&self.mark, &format!("{} {save}", self.key)) {
            // An older copy would win over the address at the next reload.
            Store::Tab.remove(&self.mark);
        }
        // The seed in an address would give the deal away.
        let link = if self.definition.has_secrets() && game.outcome().is_none() {
            format!("#/{}", save.link.game)
        } else {
            Link::of(game).to_string()
        };
        route::rewrite(self.mark.clone(), link);
        saved
    }

    fn on_shelf(&self) -> Option<Link> {
        let mut link =
            Shelved::read(self.key.clone())?.save.map(|save| save.link).unwrap_or_default();
        link.setup = self.definition.with_defaults(&link.setup);
        Some(link)
    }

    fn shelve(&mut self, game: &Match, save: &Save) -> bool {
        let may_replace = !self.was_over && !self.was_far_back;
        let is_own = |there: &Link| may_replace && self.written.as_ref() == Some(there);
        if self.on_shelf().is_some_and(|there| !save.link.continues(&there) && !is_own(&there)) {
            self.key = shelf::new_key(&save.link.game);
        }
        let is_same = self.written.as_ref() == Some(&save.link);
        self.was_over = game.outcome().is_some() || (self.was_over && is_same);
        self.was_far_back = game.next_decision().is_some_and(|ply| ply < game.full_log().len());
        self.written = Some(save.link.clone());
        Store::Lasting.set(&self.key, &save.to_string())
    }
}
