//! Players and their tokens.

use serde::{Deserialize, Serialize};

use super::sql::Value;
use super::{Statement, Store, Write, sql};
use crate::{Error, secrets};

const HANDOFF_MS: u64 = 600_000;

/// A player's id, which never leaves the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player(pub(super) u64);

impl From<Player> for Value {
    fn from(player: Player) -> Self {
        player.0.into()
    }
}

fn add_token(token: &str, player: Player) -> Statement {
    sql!("INSERT INTO tokens VALUES ($1, $2)", &*secrets::hash(token), player)
}

impl Store {
    /// Gives the new player's token.
    pub async fn add_player(&self, name: &str) -> Result<String, Error> {
        let player = Player(u64::from_le_bytes(secrets::random()?) >> 1);
        let token = secrets::text::<24>()?;
        let first = sql!("INSERT INTO players VALUES ($1, $2)", player, name);
        self.write(Write { first, then: vec![add_token(&token, player)], news: None }).await?;
        Ok(token)
    }

    pub async fn player(&self, token: &str) -> Result<Option<Player>, Error> {
        let query = sql!("SELECT player FROM tokens WHERE hash = $1", &*secrets::hash(token));
        Ok(self.read(query).await?.first().map(|row| Player(row.count(0))))
    }

    pub async fn name(&self, player: Player) -> Result<String, Error> {
        let rows = self.read(sql!("SELECT name FROM players WHERE id = $1", player)).await?;
        Ok(rows.first().map_or("", |row| row.text(0)).to_owned())
    }

    pub async fn rename(&self, player: Player, name: &str) -> Result<(), Error> {
        self.write(sql!("UPDATE players SET name = $2 WHERE id = $1", player, name)).await.map(drop)
    }

    /// Gives a code that can be [redeemed](Self::redeem).
    pub async fn hand_off(&self, player: Player) -> Result<String, Error> {
        let code = secrets::text::<16>()?;
        let hash = secrets::hash(&code);
        let first =
            sql!("INSERT INTO handoffs VALUES ($1, $2, {now} + $3)", &*hash, player, HANDOFF_MS);
        let then = vec![sql!("DELETE FROM handoffs WHERE expires_at < {now}")];
        self.write(Write { first, then, news: None }).await?;
        Ok(code)
    }

    /// Gives another token of the player who made the code, once.
    pub async fn redeem(&self, code: &str) -> Result<Option<String>, Error> {
        let take = sql!(
            "DELETE FROM handoffs WHERE hash = $1 AND expires_at >= {now} RETURNING player",
            &*secrets::hash(code)
        );
        let Some(row) = self.write(take).await?.rows.pop() else { return Ok(None) };
        let token = secrets::text::<24>()?;
        self.write(add_token(&token, Player(row.count(0)))).await?;
        Ok(Some(token))
    }
}
