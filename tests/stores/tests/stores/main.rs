//! Every test of the host, on SQLite and on PostgreSQL.

/// Makes a test for each engine of each of these functions, which take a `Scratch`.
macro_rules! on_both_engines {
    ($($test:ident),* $(,)?) => {
        on_both_engines!(@ sqlite Sqlite $($test)*);
        on_both_engines!(@ postgres Postgres $($test)*);
    };
    (@ $module:ident $engine:ident $($test:ident)*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test(&tollbar_store_tests::Scratch::new(tollbar_store_tests::Engine::$engine));
            })*
        }
    };
}

mod business;
mod clocks;
mod decisions;
mod delegated;
mod failures;
mod formats;
mod long_trails;
mod notices;
mod pauses;
mod processes;
mod races;
mod support;
mod trail;
