//! SQLite: one file, for one server.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};

use super::schema;
use super::sql::{Done, Row, Statement, Value, Write};
use crate::Error;

/// `FULL` syncs the log at each commit, which is what outlives a power cut.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 10000";
const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS BIGINT)";

pub struct Sqlite {
    connection: Mutex<Connection>,
    _lock: File,
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

impl Sqlite {
    pub fn open(file: &Path) -> Result<Self, Error> {
        let mut connection = Connection::open(std::path::absolute(file).map_err(Error::of)?)?;
        let version = connection.query_row(schema::VERSION, [], |row| row.get::<_, i64>(0));
        if version.is_err() && connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? {
            return Err(Error("it is another program's database".to_owned()));
        }
        let _lock = lock(file)?;
        connection.execute_batch(SETTINGS)?;
        connection.set_prepared_statement_cache_capacity(64);
        let transaction = connection.transaction()?;
        transaction.execute_batch(schema::PREPARE)?;
        transaction.execute_batch(&schema::upgrade(version.unwrap_or(0), "WITHOUT ROWID")?)?;
        transaction.execute_batch(&schema::RESUME.replace("{now}", NOW))?;
        transaction.commit()?;
        Ok(Self { connection: Mutex::new(connection), _lock })
    }

    pub fn commit(&self, writes: &[Write]) -> Result<Vec<Done>, Error> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = connection.transaction()?;
        let mut all = Vec::with_capacity(writes.len());
        for write in writes {
            let done = run(&transaction, &write.first)?;
            for statement in write.then.iter().filter(|_| done.has_touched) {
                run(&transaction, statement)?;
            }
            all.push(done);
        }
        transaction.commit()?;
        Ok(all)
    }
}

/// Two servers on one file would not hear of each other's moves. One that is stopping is waited for.
fn lock(file: &Path) -> Result<File, Error> {
    let lock = File::create(file.with_added_extension("lock")).map_err(Error::of)?;
    for _ in 0..60 {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
            Err(TryLockError::Error(error)) => return Err(Error::of(error)),
        }
    }
    Err(Error("another server has it; give each its own --data, or share a PostgreSQL".to_owned()))
}

fn run(connection: &Connection, statement: &Statement) -> rusqlite::Result<Done> {
    // SQLite numbers `$2` by where it first stands, and `?2` as it says.
    let text = statement.text.replace('$', "?").replace("{now}", NOW);
    let mut prepared = connection.prepare_cached(&text)?;
    let (values, columns) = (params_from_iter(&statement.values), prepared.column_count());
    if columns == 0 {
        return Ok(Done::of_count(prepared.execute(values)? as u64));
    }
    let rows = prepared.query_map(values, |row| {
        (0..columns).map(|column| row.get_ref(column).map(value)).collect::<Result<_, _>>().map(Row)
    })?;
    rows.collect::<Result<_, _>>().map(Done::of_rows)
}

fn value(column: ValueRef<'_>) -> Value {
    match column {
        ValueRef::Integer(number) => Value::Int(Some(number)),
        other => other.as_str().ok().into(),
    }
}

impl ToSql for Value {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Int(number) => number.to_sql(to),
            Self::Text(text) => text.to_sql(to),
        }
    }
}
