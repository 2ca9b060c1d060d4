//! A socket to a table.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::server::connect;

/// A client that keeps all that it is told.
pub struct Client {
    /// The socket itself.
    pub socket: WebSocket<TcpStream>,
    /// Every message so far.
    pub heard: Vec<Value>,
    /// The latest frame.
    pub frame: Value,
    /// The log, as the frames have built it.
    pub log: Vec<String>,
    /// The latest `table`, for a page.
    pub table: Value,
}

impl Client {
    /// Opens a socket, and says nothing.
    pub fn silent(port: u16, table: &str) -> Option<Self> {
        let url = format!("ws://127.0.0.1:{port}/api/tables/{table}/socket");
        let (socket, _) = tungstenite::client(url, connect(port).ok()?).ok()?;
        let (frame, table) = (Value::Null, Value::Null);
        Some(Self { socket, heard: Vec::new(), frame, log: Vec::new(), table })
    }

    /// Says hello, and waits for the first frame or for `gone`.
    pub fn greet(port: u16, table: &str, hello: Value) -> Option<Self> {
        let mut client = Self::silent(port, table)?;
        client.send(&json!({ "hello": hello }));
        client.find(|told| told["frame"].is_object() || told["gone"].is_string())?;
        Some(client)
    }

    /// Sends a message, unless the socket is closed.
    pub fn send(&mut self, message: &Value) {
        let _ = self.socket.send(Message::text(message.to_string()));
    }

    /// Reads up to a message that is wanted. There is none if the socket is closed first.
    pub fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let start = std::time::Instant::now();
        loop {
            assert!(start.elapsed().as_secs() < 59, "it never came, after {:?}", self.heard.last());
            let text = match self.socket.read() {
                Ok(Message::Text(text)) => text,
                Err(_) if start.elapsed().as_secs() < 59 => return None,
                _ => continue,
            };
            let told: Value = serde_json::from_str(&text).expect("JSON");
            if let Some(from) = told["frame"]["from"].as_u64() {
                self.frame = told["frame"].clone();
                assert!(from as usize <= self.log.len(), "a gap in the log");
                self.log.truncate(from as usize);
                let added = self.frame["log"].as_array().into_iter().flatten();
                self.log.extend(added.filter_map(Value::as_str).map(str::to_owned));
                assert_eq!(self.frame["ply"], self.log.len());
            }
            if told["table"].is_object() {
                self.table = told["table"].clone();
            }
            self.heard.push(told.clone());
            if is_wanted(&told) {
                return Some(told);
            }
        }
    }

    /// Reads until something holds of what it has been told.
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            self.find(|_| true).unwrap_or_else(|| panic!("closed after {:?}", self.heard.last()));
        }
    }

    /// Sends a request, with the latest `rev` unless it has one, and gives `ok` or the refusal's
    /// code. There is neither if the socket is closed first.
    pub fn try_ask(&mut self, id: &str, mut request: Value) -> Option<String> {
        request["id"] = id.into();
        if request.get("rev").is_none() {
            request["rev"] = self.frame["rev"].clone();
        }
        self.send(&request);
        let ack = self.find(|told| told["id"] == id)?;
        assert_eq!(ack["ok"] == false, ack["error"].is_string(), "{ack}");
        Some(ack["code"].as_str().unwrap_or("ok").to_owned())
    }

    /// [`try_ask`](Self::try_ask), under an id that no other request has.
    pub fn ask(&mut self, request: Value) -> String {
        static COUNT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        let id = format!("r{}", COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        self.try_ask(&id, request).expect("an answer")
    }

    /// [`ask`](Self::ask) to play a token.
    pub fn play(&mut self, token: &str) -> String {
        self.ask(json!({ "play": token }))
    }
}
