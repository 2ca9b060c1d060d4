//! Tables, and the changes that are their games.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use turnchart_game::{GameResult, Seat};
use turnchart_referee::Change;

use super::sql::Value;
use super::{Player, Statement, Store, Topic, Write, sql};
use crate::{Error, uptime};

/// How long a server has to do a table's duty, before the database hands it to any other.
const LEASE_MS: u64 = 4_000;
const DAY_MS: u64 = 86_400_000;
const UNSTARTED_DAYS: u64 = 7;
const STARTED_DAYS: u64 = 90;

/// What a table's game starts from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    /// The version of its rules.
    pub rules: u32,
    /// With the key, in a game that has chance.
    pub options: BTreeMap<String, String>,
    /// `human` or a bot's name.
    pub seats: Vec<String>,
}

/// What a table has beside its referee.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seating {
    /// None for a seat that is open or a bot's.
    pub players: Vec<Option<Player>>,
    pub rematch_asked: Vec<Seat>,
    pub rematch: Option<String>,
    /// Whether everybody left before the game began.
    pub is_closed: bool,
}

/// One row of `changes`.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub change: Change,
    /// Who asked for it, and under which id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<(Player, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seating: Option<Seating>,
    /// For lists, which do not replay a game.
    #[serde(default)]
    pub to_act: Vec<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Open,
    Playing,
    Over,
    Closed,
}

impl From<Phase> for Value {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Open => "open".into(),
            Phase::Playing => "playing".into(),
            Phase::Over => "over".into(),
            Phase::Closed => "closed".into(),
        }
    }
}

/// What is stored of a table at one moment.
pub struct Entry {
    pub table: String,
    pub up: u64,
    pub records: Vec<Record>,
    /// Its phase and when it is next due, unless those are as they were.
    pub schedule: Option<(Phase, Option<u64>)>,
    /// Each seat's player or bot, unless those are as they were.
    pub seats: Vec<(Option<Player>, Option<String>)>,
    /// For a new table: its header, its maker, and whether it is listed.
    pub opening: Option<(Header, Player, bool)>,
}

/// A row of `tables`.
pub struct Stored {
    pub header: Option<Header>,
    pub is_over: bool,
    pub is_due: bool,
    pub is_set_aside: bool,
}

impl Entry {
    /// The first of them takes the next `rev`, unless another server has.
    fn statements(self) -> impl Iterator<Item = Statement> {
        let (id, wall) = (&*self.table, uptime::wall());
        let changes = self.records.iter().map(|record| {
            let text = "INSERT INTO changes VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
            sql!(text, id, record.change.rev, self.up, wall, Value::json(record))
        });
        let seats = self.seats.iter().zip(0_u64..).map(|((player, bot), seat)| {
            let text = "INSERT INTO seats VALUES ($1, $2, $3, $4)
                ON CONFLICT (table_id, seat) DO UPDATE SET player = $3, bot = $4";
            sql!(text, id, seat, player.map(|player| player.0), bot.as_deref())
        });
        let table = self.schedule.map(|(phase, due)| {
            let due = due.map(|due| due + LEASE_MS);
            let Some((header, maker, listed)) = &self.opening else {
                let text = "UPDATE tables SET phase = $2, due_up = $3 WHERE id = $1";
                return sql!(text, id, phase, due);
            };
            let text = "INSERT INTO tables VALUES ($1, $2, $3, $4, $5, $6, $7, NULL)";
            sql!(text, id, Value::json(header), *maker, u64::from(*listed), wall, phase, due)
        });
        changes.chain(seats).chain(table).collect::<Vec<_>>().into_iter()
    }
}

impl Store {
    /// Stores a table's changes, and with them a table that they open. Tells whether they were in
    /// time: if not, another server's change has that `rev`.
    pub async fn append(&self, entry: Entry, opened: Option<Entry>) -> Result<bool, Error> {
        let news = self.is_shared().then(|| (Topic::Game, entry.table.clone()));
        let mut all = entry.statements().chain(opened.into_iter().flat_map(Entry::statements));
        let Some(first) = all.next() else { return Ok(true) };
        Ok(self.write(Write { first, then: all.collect(), news }).await?.has_touched)
    }

    pub async fn table(&self, id: &str) -> Result<Option<Stored>, Error> {
        let query = sql!("SELECT header, phase, due_up, set_aside FROM tables WHERE id = $1", id);
        Ok(self.read(query).await?.first().map(|row| Stored {
            header: row.json(0),
            is_over: row.text(1) == "over",
            is_due: row.number(2).is_some(),
            is_set_aside: row.optional(3).is_some(),
        }))
    }

    /// The changes after `rev`, each with its uptime. One that does not read is none.
    pub async fn changes(&self, id: &str, rev: u64) -> Result<Vec<(u64, Option<Record>)>, Error> {
        let text =
            "SELECT made_up, record FROM changes WHERE table_id = $1 AND rev > $2 ORDER BY rev";
        let rows = self.read(sql!(text, id, rev)).await?;
        Ok(rows.iter().map(|row| (row.count(0), row.json(1))).collect())
    }

    /// Says when a table is next due, unless it has changed since `rev`.
    pub async fn reschedule(&self, id: &str, rev: u64, due: Option<u64>) -> Result<(), Error> {
        let text = "UPDATE tables SET due_up = $3, set_aside = NULL WHERE id = $1
            AND NOT EXISTS (SELECT 1 FROM changes WHERE table_id = $1 AND rev > $2)";
        self.write(sql!(text, id, rev, due.map(|due| due + LEASE_MS))).await.map(drop)
    }

    pub async fn set_aside(&self, id: &str, why: &str) -> Result<(), Error> {
        let text = "UPDATE tables SET due_up = NULL, set_aside = $2 WHERE id = $1";
        self.write(sql!(text, id, &*why.replace('\0', " "))).await.map(drop)
    }

    /// Takes on the tables whose clocks or bots nobody has seen to.
    pub async fn claim_due(&self, now: u64) -> Result<Vec<String>, Error> {
        let text = "UPDATE tables SET due_up = $2 WHERE id IN
            (SELECT id FROM tables WHERE due_up <= $1 ORDER BY due_up LIMIT 1000) RETURNING id";
        let claimed = self.write(sql!(text, now, now + LEASE_MS)).await?;
        Ok(claimed.rows.iter().map(|row| row.text(0).to_owned()).collect())
    }

    /// Deletes the tables that have not changed for too long, but none that is set aside.
    pub async fn expire(&self, now: u64) -> Result<Vec<String>, Error> {
        let query = sql!(
            "SELECT id FROM tables WHERE set_aside IS NULL AND due_up IS NULL AND
             (SELECT made_up FROM changes WHERE table_id = id ORDER BY rev DESC LIMIT 1)
             < CASE WHEN phase IN ('open', 'closed') THEN CAST($1 AS BIGINT) ELSE $2 END LIMIT 5000",
            now.saturating_sub(UNSTARTED_DAYS * DAY_MS),
            now.saturating_sub(STARTED_DAYS * DAY_MS),
        );
        let ids: Vec<String> =
            self.read(query).await?.iter().map(|row| row.text(0).to_owned()).collect();
        let deletions = ids.iter().map(|id| {
            let parts = [
                "DELETE FROM changes WHERE table_id = $1",
                "DELETE FROM seats WHERE table_id = $1",
                "DELETE FROM chat WHERE table_id = $1",
                "DELETE FROM presence WHERE table_id = $1",
            ];
            self.write(Write {
                first: sql!("DELETE FROM tables WHERE id = $1", &**id),
                then: parts.map(|text| sql!(text, &**id)).into(),
                news: Some((Topic::Expired, id.clone())),
            })
        });
        try_join_all(deletions.collect::<Vec<_>>()).await?;
        Ok(ids)
    }
}
