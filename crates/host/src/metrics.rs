//! What Prometheus is told.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

#[derive(Clone)]
pub struct Metrics {
    pub tables: Gauge,
    pub sockets: Gauge,
    pub bots: Gauge,
    pub changes: Counter,
    pub refusals: Counter,
    pub conflicts: Counter,
    pub set_aside: Counter,
    pub commits: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            tables: Gauge::default(),
            sockets: Gauge::default(),
            bots: Gauge::default(),
            changes: Counter::default(),
            refusals: Counter::default(),
            conflicts: Counter::default(),
            set_aside: Counter::default(),
            commits: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
        }
    }
}

impl Metrics {
    pub fn text(&self) -> String {
        let (own, mut all) = (self.clone(), Registry::with_prefix("turnchart"));
        all.register("tables", "Tables in memory", own.tables);
        all.register("sockets", "Open sockets", own.sockets);
        all.register("bots", "Bots that think, or wait to", own.bots);
        all.register("changes", "Changes to games that were stored", own.changes);
        all.register("refusals", "Messages that were refused", own.refusals);
        all.register("conflicts", "Changes that lost to another server's", own.conflicts);
        all.register("set_aside", "Tables that were set aside", own.set_aside);
        all.register("commit_seconds", "The time to commit a group of writes", own.commits);
        let mut text = String::new();
        // Writing to a string does not fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &all);
        text
    }
}

/// One more on a gauge, until this is dropped.
pub struct Raised(Gauge);

impl Raised {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Raised {
    fn drop(&mut self) {
        self.0.dec();
    }
}
