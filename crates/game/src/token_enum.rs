//! Enums whose variants are the words that players type.

/// Declares an enum that can be an event's payload and a part of a view.
///
/// Its tokens are its variants' names, written in lower case and read in any. `ALL` lists the
/// variants, and `index` is a variant's place in that list.
///
/// ```
/// turnchart_game::token_enum! { pub enum Hand { Rock, Paper, Scissors } }
///
/// assert_eq!("PAPER".parse(), Ok(Hand::Paper));
/// assert_eq!(Hand::ALL[Hand::Scissors.index()].to_string(), "scissors");
/// assert_eq!("well".parse::<Hand>(), Err("choose from rock, paper, scissors".to_owned()));
/// ```
#[macro_export]
macro_rules! token_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident { $($(#[$own:meta])* $variant:ident),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        $visibility enum $name { $($(#[$own])* $variant),+ }

        #[allow(dead_code)]
        impl $name {
            /// Every variant, in order.
            pub const ALL: [Self; [$(stringify!($variant)),+].len()] = [$(Self::$variant),+];

            /// Its place in `ALL`, to index with.
            pub const fn index(self) -> usize {
                self as usize
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&[$(stringify!($variant)),+][self.index()].to_ascii_lowercase())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = ::std::string::String;

            fn from_str(text: &str) -> ::core::result::Result<Self, ::std::string::String> {
                let names = [$(stringify!($variant)),+];
                let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
                index.map(|index| Self::ALL[index]).ok_or_else(|| {
                    format!("choose from {}", names.join(", ").to_ascii_lowercase())
                })
            }
        }

        $crate::serde_as_text!($name);
    };
}
