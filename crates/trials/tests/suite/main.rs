//! The host, from outside. Most tests run twice: on SQLite, and on two servers with one PostgreSQL.

/// Makes a test on each database of each of these functions.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(turnchart_trials::Data::sqlite());
            })*
        }
        mod postgres {
            $(#[test]
            fn $test() {
                super::$test(turnchart_trials::Data::postgres());
            })*
        }
    };
}

mod bad_input;
mod club;
mod crashes;
mod lossy;
mod pages;
mod playing;
mod secrets;
mod stored;
