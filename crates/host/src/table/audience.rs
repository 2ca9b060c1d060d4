//! A table's sockets, and what each is told.

use axum::extract::ws::Utf8Bytes;
use serde::Serialize;
use turnchart_game::Seat;
use turnchart_protocol::Notice;
use turnchart_referee::Viewer;

use super::game::Game;
use super::presence::Company;
use super::{Outbox, Table};
use crate::failure::Failure;
use crate::store::Player;

pub fn json(message: &impl Serialize) -> Utf8Bytes {
    let mut text = Vec::with_capacity(1024);
    // These types have only text for keys, so they always can be written.
    let _ = serde_json::to_writer(&mut text, message);
    text.try_into().unwrap_or_default()
}

pub fn notice(notice: Notice) -> Utf8Bytes {
    json(&notice)
}

/// A socket that has said hello.
pub struct Watcher {
    pub number: u64,
    pub player: Option<Player>,
    pub is_page: bool,
    outbox: Outbox,
    /// Who it was in its last frame.
    viewer: Option<Viewer>,
    /// The number of its last line of chat.
    heard: u64,
}

impl Watcher {
    pub fn new(number: u64, player: Option<Player>, is_page: bool, outbox: Outbox) -> Self {
        Self { number, player, is_page, outbox, viewer: None, heard: 0 }
    }

    /// Tells whether it keeps up. One that does not is dropped, which closes its socket.
    fn send(&self, text: Utf8Bytes) -> bool {
        self.outbox.try_send(text).is_ok()
    }

    pub fn dismiss(&self, why: &Failure) {
        if !why.is_passing() {
            self.send(notice(Notice { gone: Some(why.error.clone()), ..Notice::default() }));
        }
    }
}

pub struct Audience {
    watchers: Vec<Watcher>,
    /// How many tokens of the log that they were sent still stand.
    kept: usize,
    pub company: Company,
}

impl Audience {
    pub fn new(game: &Game, now: u64) -> Self {
        let kept = game.referee.game().log().len();
        Self { watchers: Vec::new(), kept, company: Company::new(game, now) }
    }

    pub fn is_empty(&self) -> bool {
        self.watchers.is_empty()
    }

    pub fn has_pages(&self) -> bool {
        self.watchers.iter().any(|watcher| watcher.is_page)
    }

    /// Each one's seat, or none for an onlooker.
    pub fn seats<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Option<Seat>> + Clone {
        self.watchers.iter().map(|watcher| game.seat_of(watcher.player))
    }

    /// A watcher's player, and whether it is a page.
    pub fn who(&self, number: u64) -> Option<(Option<Player>, bool)> {
        let watcher = self.watchers.iter().find(|watcher| watcher.number == number)?;
        Some((watcher.player, watcher.is_page))
    }

    pub fn remove(&mut self, number: u64) {
        self.watchers.retain(|watcher| watcher.number != number);
    }

    pub fn keep(&mut self, tokens: usize) {
        self.kept = self.kept.min(tokens);
    }

    pub fn send(&mut self, number: u64, text: Utf8Bytes) {
        self.watchers.retain(|watcher| watcher.number != number || watcher.send(text.clone()));
    }

    pub fn send_to_pages(&mut self, text: &Utf8Bytes) {
        self.watchers.retain(|watcher| !watcher.is_page || watcher.send(text.clone()));
    }

    fn show(&mut self, game: &mut Game, is_for: impl Fn(&Watcher) -> bool) {
        if self.has_pages() {
            game.referee.keep_journal(1);
        }
        let changed = game.referee.game().changed_since(self.kept);
        let mut made: Vec<(_, Utf8Bytes)> = Vec::new();
        self.watchers.retain_mut(|watcher| {
            if !is_for(watcher) {
                return true;
            }
            let viewer = game.viewer(watcher.player);
            let from = if watcher.viewer.replace(viewer) == Some(viewer) { changed } else { 0 };
            let kind = (viewer, from, watcher.is_page);
            let at = made.iter().position(|(own, _)| *own == kind).unwrap_or_else(|| {
                let mut frame = game.referee.frame(viewer, from);
                frame.steps.retain(|_| watcher.is_page);
                made.push((kind, notice(Notice { frame: Some(frame), ..Notice::default() })));
                made.len() - 1
            });
            watcher.send(made[at].1.clone())
        });
    }
}

impl Table {
    pub async fn attach(&mut self, watcher: Box<Watcher>) -> Result<(), Failure> {
        self.refresh().await.inspect_err(|why| watcher.dismiss(why))?;
        let (number, is_page) = (watcher.number, watcher.is_page);
        self.audience.watchers.reserve_exact(1);
        self.audience.watchers.push(*watcher);
        if is_page {
            self.audience.company.forget();
            self.show_table().await?;
        }
        self.audience.show(&mut self.game, |watcher| watcher.number == number);
        if is_page { self.pass_on_chat().await } else { Ok(()) }
    }

    /// Sends everybody a frame, after a change.
    pub fn show_game(&mut self) {
        self.audience.show(&mut self.game, |_| true);
        self.audience.kept = self.game.referee.game().log().len();
    }

    /// Sends pages a frame for what is no change, such as a bot that begins to think.
    pub fn show_pages(&mut self) {
        self.audience.show(&mut self.game, |watcher| watcher.is_page);
    }

    /// Sends each page the lines that it lacks.
    pub async fn pass_on_chat(&mut self) -> Result<(), Failure> {
        let pages = self.audience.watchers.iter().filter(|watcher| watcher.is_page);
        let Some(heard) = pages.map(|page| page.heard).min() else { return Ok(()) };
        let lines = self.hub.store.chat(&self.id, heard).await?;
        self.audience.watchers.retain_mut(|watcher| {
            let new =
                lines.iter().filter(|said| watcher.is_page && said.line.number > watcher.heard);
            let chat: Vec<_> = new.map(|said| said.line.clone()).collect();
            let Some(last) = chat.last() else { return true };
            watcher.heard = last.number;
            watcher.send(notice(Notice { chat, ..Notice::default() }))
        });
        Ok(())
    }

    pub fn dismiss(&mut self, why: &Failure) {
        if !self.audience.is_empty() {
            self.hub.store.set_present(&self.id, &[]);
        }
        self.audience.watchers.drain(..).for_each(|watcher| watcher.dismiss(why));
        self.thinking.drain(..).for_each(|(_, task)| task.abort());
    }
}
