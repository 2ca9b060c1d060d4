//! What goes on around a game: chat, and who is connected to other servers.

use serde::{Deserialize, Serialize};
use turnchart_game::Seat;
use turnchart_protocol::ChatLine;

use super::sql::Value;
use super::{Database, Store, Topic, Write, sql};
use crate::Error;

/// How many of a table's latest lines are kept.
const LINES: u64 = 100;

/// A line of chat, with the id of the request that wrote it.
#[derive(Serialize, Deserialize)]
pub struct Said {
    pub line: ChatLine,
    pub id: String,
}

impl Store {
    pub async fn chat(&self, table: &str, after: u64) -> Result<Vec<Said>, Error> {
        let text = "SELECT line FROM chat WHERE table_id = $1 AND number > $2 ORDER BY number";
        let rows = self.read(sql!(text, table, after)).await?;
        Ok(rows.iter().filter_map(|row| row.json(0)).collect())
    }

    /// Tells whether the line's number was still free.
    pub async fn say(&self, table: &str, said: &Said) -> Result<bool, Error> {
        let (number, add) =
            (said.line.number, "INSERT INTO chat VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        let forget = "DELETE FROM chat WHERE table_id = $1 AND number <= $2";
        let write = Write {
            first: sql!(add, table, number, Value::json(said)),
            then: vec![sql!(forget, table, number.saturating_sub(LINES))],
            news: Some((Topic::Chat, table.to_owned())),
        };
        Ok(self.write(write).await?.has_touched)
    }

    /// Tells the other servers whose sockets this one has: each one's seat, or none for an onlooker.
    pub fn set_present(&self, table: &str, present: &[Option<Seat>]) {
        let Database::Postgres(postgres) = &self.database else { return };
        let first = if present.is_empty() {
            sql!(
                "DELETE FROM presence WHERE table_id = $1 AND server = $2",
                table,
                postgres.server()
            )
        } else {
            let text = "INSERT INTO presence VALUES ($1, $2, $3)
                ON CONFLICT (table_id, server) DO UPDATE SET present = $3";
            sql!(text, table, postgres.server(), Value::json(&present))
        };
        let news = Some((Topic::Presence, table.to_owned()));
        drop(self.write(Write { first, then: Vec::new(), news }));
    }

    /// The same of the other servers that are alive.
    pub async fn present_elsewhere(&self, table: &str) -> Result<Vec<Option<Seat>>, Error> {
        let Database::Postgres(postgres) = &self.database else { return Ok(Vec::new()) };
        let text = "SELECT present FROM presence WHERE table_id = $1 AND server <> $2
            AND server IN (SELECT pid FROM pg_stat_activity)";
        let rows = self.read(sql!(text, table, postgres.server())).await?;
        Ok(rows.iter().filter_map(|row| row.json::<Vec<_>>(0)).flatten().collect())
    }
}
