//! PostgreSQL: for any number of servers, which it tells of each other's writes.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::future::{try_join, try_join_all};
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::AbortHandle;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{AsyncMessage, Client, Config, NoTls};

use super::sql::{Done, Row, Statement, Value, Write, sql};
use super::{News, Topic, schema};
use crate::Error;

const NOW: &str = "(extract(epoch FROM statement_timestamp()) * 1000)::BIGINT";
const PATIENCE: Duration = Duration::from_secs(10);
/// Groups of writes take turns, since two that each waited for a row of the other's would deadlock.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT pg_advisory_xact_lock(hashtext('turnchart.writing'))";
/// A server that hangs in its turn loses it.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '5s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";
/// Each server holds this lock shared, so one that can have it alone is the only one.
const IS_ALONE: &str = "pg_try_advisory_xact_lock(hashtext('turnchart.up'))";
const JOIN: &str = "SELECT pg_advisory_lock_shared(hashtext('turnchart.up'));
    DELETE FROM presence WHERE server = pg_backend_pid()";

pub struct Postgres {
    config: Config,
    news: UnboundedSender<News>,
    link: Mutex<Arc<Link>>,
}

/// A server's two connections. Reads do not wait for a commit.
struct Link {
    writer: Session,
    reader: Session,
    /// The writer's process, which is this server's name for as long as that lives.
    server: i32,
}

struct Session {
    client: Client,
    prepared: Mutex<HashMap<&'static str, tokio_postgres::Statement>>,
    connection: AbortHandle,
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::of(error)
    }
}

async fn patiently<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let late = |_| Err(Error(format!("no answer in {PATIENCE:?}")));
    tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(late)
}

impl Postgres {
    pub async fn open(url: &str, news: UnboundedSender<News>) -> Result<Self, Error> {
        let config: Config = url.parse()?;
        let Session { client, .. } = &patiently(Session::open(&config, None)).await?;
        client.batch_execute(&format!("{BEGIN}; {}", schema::PREPARE)).await?;
        let version = client.query_one(schema::VERSION, &[]).await?.try_get(0)?;
        let (upgrade, resume) =
            (schema::upgrade(version, "")?, schema::RESUME.replace("{now}", NOW));
        client.batch_execute(&format!("{upgrade}{resume} WHERE {IS_ALONE}; COMMIT")).await?;
        let link = Mutex::new(Arc::new(patiently(Link::open(&config, &news)).await?));
        Ok(Self { config, news, link })
    }

    fn link(&self) -> Arc<Link> {
        self.link.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn server(&self) -> u64 {
        self.link().server as u64
    }

    pub async fn read(&self, query: &Statement) -> Result<Vec<Row>, Error> {
        Ok(patiently(self.link().reader.run(query)).await?.rows)
    }

    /// After a failure, the next group connects anew.
    pub async fn commit(&self, writes: &[Write]) -> Result<Vec<Done>, Error> {
        let mut link = self.link();
        if link.writer.client.is_closed() || link.reader.client.is_closed() {
            link = Arc::new(patiently(Link::open(&self.config, &self.news)).await?);
            *self.link.lock().unwrap_or_else(PoisonError::into_inner) = link.clone();
            let _ = self.news.send(News::Missed);
        }
        patiently(link.commit(writes)).await.inspect_err(|_| link.writer.connection.abort())
    }
}

impl Link {
    async fn open(config: &Config, news: &UnboundedSender<News>) -> Result<Self, Error> {
        let writer = Session::open(config, None).await?;
        writer.client.batch_execute(JOIN).await?;
        let server = writer.client.query_one("SELECT pg_backend_pid()", &[]).await?.try_get(0)?;
        let reader = Session::open(config, Some((server, news.clone()))).await?;
        reader.client.batch_execute("LISTEN turnchart").await?;
        Ok(Self { writer, reader, server })
    }

    async fn commit(&self, writes: &[Write]) -> Result<Vec<Done>, Error> {
        let writer = &self.writer;
        writer.client.batch_execute(BEGIN).await?;
        let all = writer.run_all(writes.iter().map(|write| &write.first).collect()).await?;
        let touched = || writes.iter().zip(&all).filter(|(_, done)| done.has_touched);
        let news: Vec<_> = touched().filter_map(|(write, _)| write.news.as_ref()).collect();
        // A notification holds 8,000 bytes.
        let tell = |part| sql!("SELECT pg_notify('turnchart', $1)", Value::json(&part));
        let told: Vec<_> = news.chunks(100).map(tell).collect();
        let then = touched().flat_map(|(write, _)| &write.then).collect();
        try_join(writer.run_all(then), writer.run_all(told.iter().collect())).await?;
        writer.client.batch_execute("COMMIT").await?;
        Ok(all)
    }
}

impl Session {
    /// A listener is given the notifications of all but one process.
    async fn open(
        config: &Config,
        listener: Option<(i32, UnboundedSender<News>)>,
    ) -> Result<Self, Error> {
        let (client, mut connection) = config.connect(NoTls).await?;
        let task = tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                if let (AsyncMessage::Notification(told), Some((own, news))) = (message, &listener)
                    && told.process_id() != *own
                {
                    let all: Vec<(Topic, String)> =
                        serde_json::from_str(told.payload()).unwrap_or_default();
                    all.into_iter().for_each(|(topic, id)| _ = news.send(News::Of(topic, id)));
                }
            }
        });
        let session = Self { client, prepared: Mutex::default(), connection: task.abort_handle() };
        session.client.batch_execute(SETTINGS).await?;
        Ok(session)
    }

    async fn prepare(&self, text: &'static str) -> Result<tokio_postgres::Statement, Error> {
        let known = || self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prepared) = known().get(text) {
            return Ok(prepared.clone());
        }
        let prepared = self.client.prepare(&text.replace("{now}", NOW)).await?;
        known().insert(text, prepared.clone());
        Ok(prepared)
    }

    /// Sends them all before it waits for any.
    async fn run_all(&self, statements: Vec<&Statement>) -> Result<Vec<Done>, Error> {
        let mut running = Vec::new();
        for statement in statements {
            self.prepare(statement.text).await?;
            running.push(self.run(statement));
        }
        try_join_all(running).await
    }

    async fn run(&self, statement: &Statement) -> Result<Done, Error> {
        let prepared = self.prepare(statement.text).await?;
        let values: Vec<_> = statement.values.iter().map(parameter).collect();
        if prepared.columns().is_empty() {
            return Ok(Done::of_count(self.client.execute(&prepared, &values).await?));
        }
        Ok(Done::of_rows(self.client.query(&prepared, &values).await?.iter().map(row).collect()))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.connection.abort();
    }
}

fn parameter(value: &Value) -> &(dyn ToSql + Sync) {
    match value {
        Value::Int(number) => number,
        Value::Text(text) => text,
    }
}

fn row(row: &tokio_postgres::Row) -> Row {
    let columns = row.columns().iter().enumerate();
    let values = columns.map(|(at, column)| match *column.type_() {
        Type::INT8 => Value::Int(row.try_get(at).ok()),
        _ => Value::Text(row.try_get(at).ok()),
    });
    Row(values.collect())
}
