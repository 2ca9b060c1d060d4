//! Lists of tables, read without loading any.

use turnchart_game::Seat;
use turnchart_protocol::{Occupant, Summary};

use super::{Header, Phase, Player, Record, Row, Statement, Store, sql};
use crate::Error;

/// A row for each seat of the tables that a query names, the last to change first.
macro_rules! summaries {
    ($ids:literal) => {
        concat!(
            "SELECT p.name, s.bot, s.player, t.id, t.header, c.record, c.made_at FROM (",
            $ids,
            ") chosen JOIN tables t ON t.id = chosen.id JOIN changes c ON c.table_id = t.id
             AND c.rev = (SELECT max(rev) FROM changes WHERE table_id = t.id)
             JOIN seats s ON s.table_id = t.id LEFT JOIN players p ON p.id = s.player
             WHERE t.set_aside IS NULL ORDER BY c.made_at DESC, t.id, s.seat"
        )
    };
}

fn occupant(row: &Row) -> Occupant {
    match (row.optional(0), row.optional(1)) {
        (Some(name), _) => Occupant::Person(name.to_owned()),
        (_, Some(bot)) => Occupant::Bot(bot.to_owned()),
        _ => Occupant::Open,
    }
}

/// Its options are still whole, secrets included.
fn summary(seats: &[Row], asker: Option<Player>) -> Option<Summary> {
    let (header, record): (Header, Record) = (seats[0].json(4)?, seats[0].json(5)?);
    let is_own = |row: &Row| asker.is_some() && row.number(2).map(Player) == asker;
    Some(Summary {
        table: seats[0].text(3).to_owned(),
        game: header.game,
        options: header.options,
        seats: seats.iter().map(occupant).collect(),
        seat: seats.iter().position(is_own).map(|seat| Seat::new(seat as u8)),
        to_act: record.to_act,
        ply: record.change.from + record.change.tokens.len(),
        result: record.result,
        changed_at: seats[0].count(6),
    })
}

impl Store {
    async fn list(&self, query: Statement, asker: Option<Player>) -> Result<Vec<Summary>, Error> {
        let rows = self.read(query).await?;
        let tables = rows.chunk_by(|one, next| one.text(3) == next.text(3));
        Ok(tables.filter_map(|seats| summary(seats, asker)).collect())
    }

    pub async fn listed(&self, phase: Phase, asker: Option<Player>) -> Result<Vec<Summary>, Error> {
        let text = summaries!(
            "SELECT id FROM tables WHERE listed = 1 AND phase = $1 ORDER BY opened_at DESC LIMIT 30"
        );
        self.list(sql!(text, phase), asker).await
    }

    /// Those that are not over, then the latest that are.
    pub async fn tables_of(&self, player: Player) -> Result<Vec<Summary>, Error> {
        let text = summaries!(
            "SELECT id FROM seats JOIN tables ON id = table_id WHERE player = $1 AND phase = $2
             ORDER BY opened_at DESC LIMIT $3"
        );
        let mut all = Vec::new();
        for (phase, most) in [(Phase::Playing, 200_u64), (Phase::Open, 200), (Phase::Over, 20)] {
            all.extend(self.list(sql!(text, player, phase, most), Some(player)).await?);
        }
        Ok(all)
    }

    /// How many tables that are not over a player has made or sits at, beside one.
    pub async fn unfinished(&self, player: Player, beside: &str) -> Result<u64, Error> {
        let text = "SELECT count(*) FROM tables WHERE phase IN ('open', 'playing')
            AND set_aside IS NULL AND id <> $2 AND id IN (SELECT id FROM tables WHERE maker = $1
            UNION SELECT table_id FROM seats WHERE player = $1)";
        Ok(self.read(sql!(text, player, beside)).await?.first().map_or(0, |row| row.count(0)))
    }

    pub async fn occupants(&self, table: &str) -> Result<Vec<Occupant>, Error> {
        let text = "SELECT name, bot FROM seats LEFT JOIN players ON id = player
            WHERE table_id = $1 ORDER BY seat";
        Ok(self.read(sql!(text, table)).await?.iter().map(occupant).collect())
    }
}
