//! The JSON that a page exchanges with a host, over HTTP and over a table's socket, and with its
//! workers. Both ends share these types; the facade does not export them.
//!
//! ```
//! use turnchart_protocol::Request;
//!
//! let request: Request = serde_json::from_str(r#"{"id":"m1","rev":7,"play":"a1"}"#)?;
//! assert_eq!((request.rev, request.play.as_deref()), (Some(7), Some("a1")));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod http;
mod job;
mod socket;

pub use http::{
    Credentials, Failure, Handoff, Joined, Lobby, Me, NewPlayer, NewTable, Occupant, Opened,
    Summary,
};
pub use job::{Content, Found, Job, Places, Written};
pub use socket::{Ack, ChatLine, Hello, Notice, Presence, Replacement, Request, TableInfo};

/// The name of the `<meta>` that a host puts into its site's page. Its content is the API's
/// address, such as `./api/`. A page without it offers no online play.
pub const META: &str = "turnchart-host";
/// In [`NewTable::seats`], the seat of the table's maker.
pub const ME: &str = "me";
/// In [`NewTable::seats`], a seat for whoever joins.
pub const OPEN: &str = "open";
/// The most characters of a name.
pub const NAME_LIMIT: usize = 40;
/// The most characters of a line of chat.
pub const CHAT_LIMIT: usize = 400;
