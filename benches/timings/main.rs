//! `cargo bench`. Each benchmark asserts its answer, and the run ends by writing
//! `reports/bench/timings.csv`.

#[path = "../../tests/plain/rules.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod plain_rules;
#[path = "../../tests/plain/smart.rs"]
mod plain_smart;

mod decisions;
mod engines;
mod plain_memo;
mod python_bot;
mod suite;

fn main() -> anyhow::Result<()> {
    let mut suite = suite::Suite::from_arguments();
    decisions::rules(&mut suite);
    decisions::robots(&mut suite);
    decisions::smart_beside_its_plain_twin(&mut suite);
    decisions::win_detection(&mut suite);
    engines::walk(&mut suite);
    engines::sweep(&mut suite);
    python_bot::proof_beside_thinking()?;
    suite.write_timings()
}
