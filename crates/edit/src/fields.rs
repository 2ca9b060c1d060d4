//! Sets the fields of a state or a transition.

use crate::syntax::{Address, Tree, quoted};
use crate::writer::{Done, Snippet};

/// The order in which people write the fields of a chart or a state, and those of a transition.
pub(crate) const STATE_FIELDS: &[&str] = &[
    "format",
    "id",
    "events",
    "guards",
    "actions",
    "host_guards",
    "delays",
    "actors",
    "descriptions",
    "kind",
    "description",
    "tags",
    "meta",
    "include",
    "rename",
    "initial",
    "target",
    "entry",
    "exit",
    "on",
    "always",
    "after",
    "on_done",
    "invoke",
    "states",
    "charts",
];
pub(crate) const TRANSITION_FIELDS: &[&str] =
    &["event", "delay", "guard", "actions", "target", "targets", "reenter", "description"];

impl Tree {
    /// Gives a field a value, or with none, removes it.
    pub fn set(&mut self, address: &[usize], key: &str, value: Option<&str>) -> Done {
        match (self.field(address, key), value) {
            (Some(field), Some(value)) => self.splice(self.span(&field), value),
            (Some(field), None) => self.remove(&field),
            (None, Some(value)) => self.add_field(address, key, value, 0).map(drop),
            (None, None) => Ok(()),
        }
    }

    /// As [`set`](Self::set), for a string. One that says the same stays as it is spelt.
    pub fn set_name(&mut self, address: &[usize], key: &str, name: &str) -> Done {
        match self.name_in(address, key) {
            Some(own) if own == name => Ok(()),
            _ => self.set(address, key, (!name.is_empty()).then(|| quoted(name)).as_deref()),
        }
    }

    /// Makes the list in a field hold these strings. Those that are there in this order stay put.
    pub fn set_names(&mut self, address: &[usize], key: &str, names: &[String]) -> Done {
        for (index, name) in names.iter().enumerate() {
            let rest = self.list(address, key).split_off(index);
            let is_here = |item: &Address| self.name(item).as_ref() == Some(name);
            let is_wanted_later =
                |item| self.name(item).is_some_and(|own| names[index..].contains(&own));
            match (rest.iter().position(is_here), rest.first()) {
                (Some(at), _) => rest[..at].iter().rev().try_for_each(|item| self.remove(item))?,
                (None, Some(item)) if !is_wanted_later(item) => {
                    self.splice(self.span(item), &quoted(name))?;
                }
                (None, Some(item)) => {
                    self.insert(&item[..item.len() - 1], index, Snippet::new(quoted(name)))?;
                }
                (None, None) => drop(self.push(address, key, "[]", Snippet::new(quoted(name)))?),
            }
        }
        self.list(address, key)[names.len()..].iter().rev().try_for_each(|item| self.take_out(item))
    }

    /// `room` is the width of what is yet to go into the value.
    fn add_field(
        &mut self,
        address: &[usize],
        key: &str,
        value: &str,
        room: usize,
    ) -> Done<Address> {
        let is_state = self.field(address, "id").is_some();
        let order = if is_state { STATE_FIELDS } else { TRANSITION_FIELDS };
        let rank = |key: &str| order.iter().position(|own| *own == key);
        let items = &self.node(address).items;
        let is_later = |item| self.key(item).is_some_and(|own| rank(&own) > rank(key));
        let index = items.iter().position(is_later).unwrap_or(items.len());
        let field = Snippet::new(format!("{key}: {value}"));
        // A transition stays on its line, however long that gets.
        self.make_room(
            &address[..address.len() - if is_state { 0 } else { 2 }],
            field.width() + room,
        )?;
        self.insert(address, index, field)?;
        Ok([address, &[index]].concat())
    }

    /// Adds an item to the end of the list or map in a field, which starts as `empty` if it is new.
    pub fn push(
        &mut self,
        address: &[usize],
        key: &str,
        empty: &str,
        item: Snippet,
    ) -> Done<Address> {
        let list = match self.field(address, key) {
            Some(list) => list,
            None => self.add_field(address, key, empty, item.width())?,
        };
        // A transition's actions stay on its line.
        if self.field(address, "id").is_some() {
            self.make_room(&list, item.width())?;
        }
        let index = self.node(&list).items.len();
        self.insert(&list, index, item)?;
        Ok([list, vec![index]].concat())
    }
}
