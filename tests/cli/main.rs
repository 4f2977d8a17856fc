//! Tests of the command, run as a user would run it, each in an empty folder of its own.

mod harness;
#[path = "../plain/rules.rs"]
mod plain_rules;
#[path = "../plain/random.rs"]
mod random;

mod analyze;
mod calls;
mod compare;
#[cfg(target_os = "linux")]
mod confinement;
mod console;
mod docs;
mod downloads;
mod examples;
mod explain;
mod grade;
mod gradescope;
mod odds;
mod packages;
mod page;
mod pages;
mod play;
mod programs;
mod properties;
mod released;
mod repair;
mod reports;
mod rule_files;
mod tables;
mod windows;
