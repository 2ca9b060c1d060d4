//! What all of a server's tasks share, and the way to a table's task.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use turnchart_ai::Playable;

use crate::bots::Bots;
use crate::failure::Failure;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::store::{News, Store, Topic};
use crate::table::{self, Address, Message, Reply};
use crate::uptime::Uptime;
use crate::{Config, Error};

const BEAT: Duration = Duration::from_secs(1);
const BEATS_TO_TIDY: u32 = 600;

pub struct Hub {
    pub games: Vec<Playable>,
    pub config: Config,
    pub store: Store,
    pub uptime: Uptime,
    pub limits: Limits,
    pub bots: Bots,
    pub metrics: Metrics,
    /// The tables that are in memory.
    tables: Mutex<HashMap<String, Address>>,
}

impl Hub {
    /// Opens the database, and starts to follow it.
    pub async fn open(games: &[Playable], config: Config) -> Result<Arc<Self>, Error> {
        let (metrics, (tell, news)) = (Metrics::default(), mpsc::unbounded_channel());
        let store = Store::open(config.data.as_deref(), metrics.commits.clone(), tell).await?;
        let hub = Arc::new(Self {
            games: games.to_vec(),
            uptime: Uptime::start(&store).await?,
            store,
            limits: Limits::new(config.rate_limits),
            config,
            bots: Bots::new(metrics.bots.clone()),
            metrics,
            tables: Mutex::default(),
        });
        tokio::spawn(hub.clone().pass_on(news));
        tokio::spawn(hub.clone().keep_time());
        Ok(hub)
    }

    pub fn game(&self, name: &str) -> Result<Playable, String> {
        let names = self.games.iter().map(|game| game.definition().name());
        let found = names.clone().position(|own| own.eq_ignore_ascii_case(name.trim()));
        found.map(|at| self.games[at]).ok_or_else(|| {
            let names: Vec<&str> = names.collect();
            format!("unknown game `{name:.60}`; the games are {}", names.join(", "))
        })
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<String, Address>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends a message to a table, which is loaded if it must be.
    pub fn send(self: &Arc<Self>, id: &str, message: Message) -> Address {
        let mut tables = self.tables();
        let table = tables.entry(id.to_owned()).or_insert_with(|| table::spawn(self.clone(), id));
        // A table leaves the map before it stops reading.
        let _ = table.send(message);
        table.clone()
    }

    pub async fn ask<T>(
        self: &Arc<Self>,
        id: &str,
        message: impl FnOnce(Reply<T>) -> Message,
    ) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        self.send(id, message(reply));
        answer.await.unwrap_or_else(|_| Err(Failure::unavailable()))
    }

    pub fn forget(&self, id: &str) {
        self.tables().remove(id);
    }

    /// Unloads every table. Their players connect again.
    pub fn close_tables(&self) {
        self.tables().values().for_each(|table| _ = table.send(Message::Close));
    }

    async fn pass_on(self: Arc<Self>, mut news: mpsc::UnboundedReceiver<News>) {
        while let Some(news) = news.recv().await {
            match news {
                News::Of(topic, id) => self.tell(&id, topic),
                News::Missed => self.close_tables(),
            }
        }
    }

    fn tell(&self, id: &str, topic: Topic) {
        if let Some(table) = self.tables().get(id) {
            let _ = table.send(Message::News(topic));
        }
    }

    async fn keep_time(self: Arc<Self>) {
        for beat in 0_u32.. {
            if let Err(error) = self.beat(beat.is_multiple_of(BEATS_TO_TIDY)).await {
                tracing::error!(%error, "the database does not answer");
            }
            tokio::time::sleep(BEAT).await;
        }
    }

    async fn beat(self: &Arc<Self>, tidies: bool) -> Result<(), Error> {
        self.uptime.beat(&self.store).await?;
        for id in self.store.claim_due(self.uptime.now()).await? {
            self.send(&id, Message::Due);
        }
        if tidies {
            self.limits.prune();
            for id in self.store.expire(self.uptime.now()).await? {
                tracing::info!(table = id, "expired");
                self.tell(&id, Topic::Expired);
            }
        }
        Ok(())
    }
}
