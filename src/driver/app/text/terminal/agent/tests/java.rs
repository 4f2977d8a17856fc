//! The Java agent, on the pieces of `tests/bots/java/Probes.java`. One build serves them all.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::*;

const SOURCE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/java/Probes.java"));

static PROBES: LazyLock<Game> = LazyLock::new(|| Game::of_files(&[("Probes.java", SOURCE)]));

fn probe(session: &mut dyn Session, name: &str, dice: &Dice) -> Exchange {
    session.restart();
    exchange(session, &[name], dice, 30)
}

/// The last line of each branch, and its chance.
fn odds(session: &mut dyn Session, name: &str) -> String {
    let (mut odds, mut next) = (BTreeMap::<_, Fraction>::new(), Some(Dice::FIRST_BRANCH));
    while let Some(dice) = next {
        let played = probe(session, name, &dice);
        assert_eq!((&played.end, &draws(&played).unfollowed), (&End::Exited, &None), "{name}");
        let last_line = played.outputs[1].lines().last().unwrap_or_default().to_owned();
        *odds.entry(last_line).or_default() += draws(&played).weight();
        next = dice.after(draws(&played));
    }
    let shown =
        |(line, chance): (String, Fraction)| format!("{line} {}/{}", chance.terms().0, chance.terms().1);
    Vec::from_iter(odds.into_iter().map(shown)).join(", ")
}

#[test]
#[ignore = "needs Java"]
fn the_usual_draws_have_exact_odds_and_what_decides_nothing_costs_nothing() {
    let mut session = PROBES.session();
    for (name, expected) in [
        ("nextInt", "0 1/3, 1 1/3, 2 1/3"),
        ("local", "1 1/2, 2 1/2"),
        ("secure", "false 1/2, true 1/2"),
        ("cut", "1 1/3, 2 1/3, 3 1/3"),
        ("round", "0 1/4, 1 1/2, 2 1/4"),
        ("slip", "false 999999/1000000, true 1/1000000"),
        ("bands", "a 1/10, b 3/10, c 3/5"),
        ("negative", "-1 1/4, 0 1/2, 1 1/4"),
        ("shuffle", "1 1/3, 2 1/3, 3 1/3"),
        // All the orders of nine would be too many to follow.
        ("pick", "1 2/3, 2 1/3"),
        ("shared pick", "-1 1/3, -2 1/6, 1 1/3, 2 1/6"),
        ("reference", "0 1/2, 1 1/2"),
        ("clock seed", "0 1/2, 1 1/2"),
        // What `new Random(42).nextInt(10)` gives in any Java.
        ("constant seed", "0 1/1"),
        ("counted", "0 32/243, 1 211/243"),
        ("pause", "awake 1/1"),
        ("shown time", "done 1/1"),
        ("strings", "a 1/1"),
        ("lookup", "true 1/1"),
        ("shown hash", "[1] 1/1"),
        ("clear", "0 1/1"),
        ("exit", " 1/1"),
    ] {
        assert_eq!(odds(&mut *session, name), expected, "{name}");
    }
}

#[test]
#[ignore = "needs Java"]
fn any_other_chance_is_named_with_its_line() {
    let mut session = PROBES.session();
    for (name, cause, code) in [
        ("clock", "reads the clock", "nanoTime() % 2 == 0"),
        ("few seeds", "reads the clock", "nanoTime() % 2)"),
        ("gaussian", "draws a random number", "nextGaussian"),
        ("any int", "draws a random number", "nextInt() % 2"),
        ("square", "random fraction", "Math.pow"),
        ("two fractions", "random fraction", "< Math.random()"),
        ("sort key", "random fraction", "comparingDouble"),
        ("scores", "random fraction", "double[] scores"),
        ("mixed hash", "order differs", "Object first("),
        ("enums", "order differs", "Object first("),
        ("values", "order differs", "view.iterator()"),
        ("identity", "hash of an object", "Plain().hashCode()"),
        ("spelt", "text of an object", "(\"\" + new Plain())"),
        ("spelt within", "text of an object", "Arrays.asList(new int[0], 1)"),
        ("uuid", "UUID.randomUUID", "randomUUID"),
    ] {
        let line = SOURCE.lines().position(|line| line.contains(code)).unwrap() + 1;
        let doubt =
            draws(&probe(&mut *session, name, &Dice::FIRST_BRANCH)).unfollowed.clone().unwrap_or_default();
        assert!(
            doubt.contains(cause) && doubt.ends_with(&format!("(Probes.java, line {line})")),
            "{name}: {doubt}"
        );
    }
}

#[test]
#[ignore = "needs Java"]
fn a_loop_is_led_out_only_where_its_state_comes_round_again() {
    let mut session = PROBES.session();
    // The first option is always a taken cell. The last two count their tries: in a local, and within the library.
    for (name, last) in [
        ("until free", "1"),
        ("recursion", "1"),
        ("coin per cell", "1"),
        ("counted", "0"),
        ("stream", "false"),
    ] {
        let played = probe(&mut *session, name, &Dice::FIRST_BRANCH);
        assert_eq!((&*played.outputs[1], &draws(&played).unfollowed), (last, &None), "{name}");
    }
}

#[test]
#[ignore = "needs Java"]
fn going_back_leaves_no_trace() {
    let mut session = PROBES.session();
    for (opening, detour, line, expected) in [
        // In a constructor, within a sum, a `try` and a `finally`.
        (&["tally", "n", "1 a"][..], &["x", "2 b"][..], "4 c", "n112.0[a]{}"),
        // In the middle of a read.
        (&["tally", "n", ""], &["6 d"], "8 e", "n104.0[]{}"),
        // Before a class is initialized.
        (&["late"], &["a", "a"], "", "0"),
        // Below a frame of the library's.
        (&["callback", "a"], &["b"], "c", "ac"),
    ] {
        session.restart();
        let moment = say(&mut *session, opening).memory.unwrap();
        say(&mut *session, detour);
        assert!(session.resume(moment));
        assert_eq!(say(&mut *session, &[line]).outputs, [expected], "{opening:?}");
    }
}

#[test]
#[ignore = "needs Java"]
fn games_merge_only_in_equal_states() {
    assert!(PROBES.merges(&["sum", "1", "2"], &["sum", "3"]));
    assert!(!PROBES.merges(&["sum", "3"], &["sum", "4"]));
    assert!(!PROBES.merges(&["literal", "yes"], &["literal", "y"]));
}

#[test]
#[ignore = "needs Java"]
fn a_game_that_hangs_or_crashes_leaves_the_agent_fit() {
    let mut session = PROBES.session();
    let start = say(&mut *session, &[]).memory.unwrap();
    assert_eq!(exchange(&mut *session, &["spin"], &Dice::FIRST_BRANCH, 1).end, End::TimedOut);
    assert!(session.resume(start));
    let End::Crashed(trace) = say(&mut *session, &["closed"]).end else { panic!("it read a closed stream") };
    assert!(
        trace.starts_with("java.util.NoSuchElementException: No line found\nat Probes.probe("),
        "{trace}"
    );
    assert!(session.resume(start));
    assert_eq!(say(&mut *session, &["constant seed"]).outputs, ["0"]);
}
