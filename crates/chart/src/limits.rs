//! The sizes past which input is refused.

/// The most bytes in a chart, a script, a move list or a protocol line.
pub const BYTES: usize = 8 << 20;
/// The most states in a chart, after includes and not counting the root.
pub const STATES: usize = 20_000;
/// The most levels of states below the root, of nested includes, of actors, and of brackets in a guard.
pub const LEVELS: usize = 32;
/// The most eventless transitions and raised events that may follow one event.
pub const ROUNDS: usize = 10_000;
/// The most tokens in a script, a move list or a protocol line.
pub const TOKENS: usize = 100_000;
/// The most bytes that a chart's includes may add up to, each counted as often as it is used.
pub const INCLUDED_BYTES: usize = 64 << 20;
/// The most actors that run at once in a system.
pub const ACTORS: usize = 50_000;
/// The most messages between actors, and starts of actors, that may follow one event.
pub const MESSAGES: usize = 100_000;
