//! A machine's config, which is written as JSON or as TypeScript.

use serde::{Serialize, Serializer};

/// JSON whose objects keep their order, which is the chart's document order.
pub(super) enum Json {
    Flag(bool),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// The user's own data.
    Data(serde_json::Value),
    /// A call of one of XState's functions, with its named arguments.
    Call(&'static str, Vec<(String, Json)>),
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Entries<'j>(&'j [(String, Json)]);
        impl Serialize for Entries<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
            }
        }
        #[derive(Serialize)]
        struct Call<'j> {
            r#type: &'j str,
            params: Entries<'j>,
        }
        match self {
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(entries) => Entries(entries).serialize(serializer),
            Self::Data(data) => data.serialize(serializer),
            Self::Call(name, entries) => {
                Call { r#type: name, params: Entries(entries) }.serialize(serializer)
            }
        }
    }
}

impl Json {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().collect())
    }

    pub fn fields<'k>(fields: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        Self::Object(telling(fields))
    }

    pub fn call<'k>(
        name: &'static str,
        arguments: impl IntoIterator<Item = (&'k str, Self)>,
    ) -> Self {
        Self::Call(name, telling(arguments))
    }

    /// Calls `visitor` with the name of each call in it.
    pub fn calls(&self, visitor: &mut impl FnMut(&'static str)) {
        if let Self::Call(name, _) = self {
            visitor(name.trim_start_matches("xstate."));
        }
        match self {
            Self::List(items) => items.iter().for_each(|item| item.calls(visitor)),
            Self::Object(entries) | Self::Call(_, entries) => {
                entries.iter().for_each(|(_, value)| value.calls(visitor));
            }
            _ => {}
        }
    }
}

/// Leaves out the fields that say nothing.
fn telling<'k>(fields: impl IntoIterator<Item = (&'k str, Json)>) -> Vec<(String, Json)> {
    let telling = fields.into_iter().filter(|(_, value)| match value {
        Json::Flag(flag) => *flag,
        Json::Text(text) => !text.is_empty(),
        Json::List(items) => !items.is_empty(),
        Json::Object(entries) => !entries.is_empty(),
        Json::Data(_) | Json::Call(..) => true,
    });
    telling.map(|(key, value)| (key.to_owned(), value)).collect()
}
