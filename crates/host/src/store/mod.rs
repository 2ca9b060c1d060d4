//! The database. Its SQL is written once, for SQLite and PostgreSQL, and all writes go through one
//! task, which commits together those that arrived during its last commit.

mod chat;
mod lists;
mod players;
mod postgres;
mod schema;
mod sql;
mod sqlite;
mod tables;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};

pub use self::chat::Said;
pub use self::players::Player;
use self::postgres::Postgres;
use self::sql::{Done, Row, Statement, Write, sql};
use self::sqlite::Sqlite;
pub use self::tables::{Entry, Header, Phase, Record, Seating};
use crate::Error;

/// The most writes in one transaction.
const GROUP: usize = 1_000;

/// What another server has changed at a table.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Game,
    Chat,
    Presence,
    Expired,
}

pub enum News {
    Of(Topic, String),
    /// The connection was lost, so there may have been any.
    Missed,
}

#[derive(Clone)]
enum Database {
    Sqlite(Arc<Sqlite>),
    Postgres(Arc<Postgres>),
}

type Job = (Write, oneshot::Sender<Result<Done, Error>>);

pub struct Store {
    database: Database,
    jobs: mpsc::UnboundedSender<Job>,
}

impl Store {
    pub async fn open(
        data: Option<&str>,
        commits: Histogram,
        news: mpsc::UnboundedSender<News>,
    ) -> Result<Self, Error> {
        let database = match data.map(|data| (data, data.split_once("://"))) {
            Some((url, Some(("postgres" | "postgresql", _)))) => {
                let opened = Postgres::open(url, news).await;
                Database::Postgres(Arc::new(opened.map_err(|error| error.doing("use PostgreSQL"))?))
            }
            Some((_, Some((scheme, _)))) => {
                return Err(Error(format!(
                    "the data is a file or a postgres:// URL, not {scheme}://"
                )));
            }
            file => {
                let file = file.map_or_else(default_file, |(file, _)| Ok(file.into()))?;
                let opened = Sqlite::open(&file);
                let doing = format!("keep the games in {}", file.display());
                Database::Sqlite(Arc::new(opened.map_err(|error| error.doing(doing))?))
            }
        };
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(commit_in_groups(database.clone(), queue, commits));
        Ok(Self { database, jobs })
    }

    /// Whether other servers may be using it too.
    pub fn is_shared(&self) -> bool {
        matches!(self.database, Database::Postgres(_))
    }

    /// Queues a write. What it gives can be awaited, to learn that the write is durable.
    fn write(&self, write: impl Into<Write>) -> impl Future<Output = Result<Done, Error>> {
        let (reply, done) = oneshot::channel();
        let _ = self.jobs.send((write.into(), reply));
        async { done.await.map_err(Error::of)? }
    }

    async fn read(&self, query: Statement) -> Result<Vec<Row>, Error> {
        match &self.database {
            Database::Sqlite(_) => Ok(self.write(query).await?.rows),
            Database::Postgres(postgres) => postgres.read(&query).await,
        }
    }

    pub async fn check(&self) -> Result<(), Error> {
        self.read(sql!("SELECT up_ms FROM uptime")).await.map(drop)
    }

    /// Adds the time since any server's last beat to the uptime, but no more than `most_ms`.
    pub async fn beat(&self, most_ms: u64) -> Result<u64, Error> {
        let beat = sql!(
            "UPDATE uptime SET beat_at = {now}, up_ms = up_ms + CASE WHEN {now} < beat_at THEN 0
             WHEN {now} - beat_at > $1 THEN $1 ELSE {now} - beat_at END RETURNING up_ms",
            most_ms
        );
        let rows = self.write(beat).await?.rows;
        rows.first().map(|row| row.count(0)).ok_or_else(|| Error("the uptime is missing".into()))
    }
}

fn default_file() -> Result<PathBuf, Error> {
    let folder = dirs::data_local_dir().map(|folder| folder.join("turnchart"));
    let folder = folder.ok_or_else(|| Error("you have no data folder; give --data".into()))?;
    std::fs::create_dir_all(&folder)
        .map_err(|error| Error::of(error).doing(format_args!("make {}", folder.display())))?;
    Ok(folder.join("host.sqlite"))
}

async fn commit_in_groups(
    database: Database,
    mut queue: mpsc::UnboundedReceiver<Job>,
    commits: Histogram,
) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, GROUP).await > 0 {
        let (writes, replies): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        let start = Instant::now();
        let committed = match database.clone() {
            Database::Sqlite(sqlite) => tokio::task::spawn_blocking(move || sqlite.commit(&writes))
                .await
                .unwrap_or_else(|error| Err(Error::of(error))),
            Database::Postgres(postgres) => postgres.commit(&writes).await,
        };
        commits.observe(start.elapsed().as_secs_f64());
        match committed {
            Ok(all) => replies.into_iter().zip(all).for_each(|(to, done)| _ = to.send(Ok(done))),
            Err(error) => replies.into_iter().for_each(|to| _ = to.send(Err(error.clone()))),
        }
        // Those who were waiting go first, so that what they write next joins the next group.
        tokio::task::yield_now().await;
    }
}
