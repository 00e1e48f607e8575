//! Prints the URL of a throw-away PostgreSQL, which lasts until standard input ends.

use tollbar_store_tests::{Engine, Scratch};

fn main() {
    let scratch = Scratch::new(Engine::Postgres);
    println!("{}", scratch.location);
    let cluster = scratch.cluster.as_ref().unwrap();
    for line in std::io::stdin().lines() {
        match line.unwrap().as_str() {
            "stop" => cluster.stop(),
            _ => cluster.start(""),
        }
        println!("done");
    }
}
