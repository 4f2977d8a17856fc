//! Tests of the library, through its public API.

#[path = "../plain/smart.rs"]
mod plain_smart;

mod counts;
mod figures;
mod original;
mod rule_files;
