//! The database's tables. They are a stored format: a step that was released never changes.

use crate::Error;

pub const PREPARE: &str = "CREATE TABLE IF NOT EXISTS turnchart_schema (version BIGINT NOT NULL)";
pub const VERSION: &str = "SELECT coalesce(max(version), 0) FROM turnchart_schema";
/// For a server that finds no other up: the time since the last beat was an outage.
pub const RESUME: &str = "UPDATE uptime SET beat_at = {now}";

/// Each leads from the version that is its index to the next. `{clustered}` keeps a table's rows in
/// the order of their key, where the database can.
const STEPS: &[&str] = &[include_str!("schema-1.sql")];

/// The SQL that brings a database of this version up to date.
pub fn upgrade(version: i64, clustered: &str) -> Result<String, Error> {
    let steps = STEPS.get(version as usize..).ok_or_else(|| {
        Error(format!(
            "its schema has version {version}, and this turnchart knows {}; use a later one",
            STEPS.len()
        ))
    })?;
    let numbered = steps.iter().zip(version + 1..).map(|(step, version)| {
        step.replace("{clustered}", clustered)
            + &format!("INSERT INTO turnchart_schema VALUES ({version});")
    });
    Ok(numbered.collect())
}
