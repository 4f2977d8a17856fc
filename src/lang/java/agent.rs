//! The Java agent, which is compiled along with a game.
//!
//! `rewrite/` changes the game's classes once, so that they call `play/` for all chance, time and input, and so that
//! their stack can be saved. `rewrite/library.txt` is the list of what is safe.

use std::path::{Path, PathBuf};

use crate::lang::agent::agent_files;
use crate::lang::files::{ending, write};
use crate::refusal::Refusal;
use crate::sandbox::{Launch, Wait, Workspace, words};

const FILES: &[(&str, &str)] = agent_files![
    "Kit.java",
    "Launcher.java",
    "play/Agent.java",
    "play/Arithmetic.java",
    "play/Checkpoint.java",
    "play/Classes.java",
    "play/Clock.java",
    "play/Commands.java",
    "play/Console.java",
    "play/Control.java",
    "play/Crash.java",
    "play/Dice.java",
    "play/Digest.java",
    "play/Fraction.java",
    "play/Frames.java",
    "play/Frontend.java",
    "play/Game.java",
    "play/Generator.java",
    "play/Generators.java",
    "play/Hashes.java",
    "play/Json.java",
    "play/Keyboard.java",
    "play/Layout.java",
    "play/Messages.java",
    "play/Ratio.java",
    "play/Request.java",
    "play/Screen.java",
    "play/Snapshot.java",
    "play/Stretch.java",
    "play/Toolkit.java",
    "rewrite/Bridges.java",
    "rewrite/Bytecode.java",
    "rewrite/ClassFile.java",
    "rewrite/Emitter.java",
    "rewrite/Flow.java",
    "rewrite/Initializers.java",
    "rewrite/Instruction.java",
    "rewrite/Library.java",
    "rewrite/Member.java",
    "rewrite/Method.java",
    "rewrite/Op.java",
    "rewrite/Pool.java",
    "rewrite/Prepare.java",
    "rewrite/Program.java",
    "rewrite/Resumption.java",
    "rewrite/Rewriter.java",
    "rewrite/Swing.java",
    "rewrite/Threading.java",
    "rewrite/Unfit.java",
    "rewrite/Uses.java",
    "rewrite/Windowing.java",
    "rewrite/library.txt",
];

/// Those that only a game with a window needs, and waits for the compiler on.
const WINDOW_FILES: &[(&str, &str)] = agent_files![
    "play/threads/GameThread.java",
    "play/threads/Job.java",
    "play/threads/Monitors.java",
    "play/threads/Pool.java",
    "play/threads/Scheduler.java",
    "play/threads/TaskTimer.java",
    "play/threads/Waits.java",
    "play/window/Area.java",
    "play/window/Desk.java",
    "play/window/Dialogs.java",
    "play/window/Disk.java",
    "play/window/Drawings.java",
    "play/window/Figure.java",
    "play/window/Keys.java",
    "play/window/Offer.java",
    "play/window/Offers.java",
    "play/window/Pen.java",
    "play/window/Pictures.java",
    "play/window/Sketch.java",
    "play/window/Sound.java",
    "play/window/Timer.java",
    "play/window/Utilities.java",
    "play/window/Watch.java",
    "play/window/Window.java",
    "play/window/WindowEvent.java",
    "play/window/Windows.java",
    "play/window/Worker.java",
];

/// The library's packages whose objects the agent copies: those of `PLAIN` in `play/Layout.java`.
const OPENED: [&str; 11] = [
    "java.io",
    "java.lang",
    "java.nio",
    "java.nio.charset",
    "java.text",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.regex",
    "sun.nio.cs",
];

/// Likewise for `play/Toolkit.java`.
const OPENED_FOR_WINDOWS: [&str; 16] = [
    "java.awt",
    "java.awt.event",
    "java.awt.font",
    "java.awt.geom",
    "java.beans",
    "javax.accessibility",
    "javax.swing",
    "javax.swing.border",
    "javax.swing.event",
    "javax.swing.plaf",
    "javax.swing.plaf.basic",
    "javax.swing.plaf.metal",
    "javax.swing.text",
    "javax.swing.undo",
    "sun.swing",
    "sun.swing.text",
];

/// A resumed constructor jumps past its start, which no verifier allows.
const UNVERIFIED: [&str; 2] = ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"];

/// Writes its sources to `folder` and its other files among the `classes`, and gives the sources.
pub(super) fn unpack(folder: &Path, classes: &Path, has_a_window: bool) -> Result<Vec<PathBuf>, Refusal> {
    let mut sources = Vec::new();
    for (name, text) in FILES.iter().chain(if has_a_window { WINDOW_FILES } else { &[] }) {
        let is_source = ending(Path::new(name)) == "java";
        let file = if is_source { folder } else { classes }.join("ttt_analyze").join(name);
        write(&file, text)?;
        sources.extend(is_source.then_some(file));
    }
    Ok(sources)
}

/// Rewrites the `classes`, and has `java` start the agent on them. Otherwise gives why the game must do without.
pub(super) fn prepare(
    java: Launch,
    classes: &Path,
    has_a_window: bool,
    workspace: &Workspace,
    wait: Wait,
) -> Result<Result<Launch, String>, Refusal> {
    let open = |module, package| format!("--add-opens={module}/{package}=ALL-UNNAMED");
    let for_windows = OPENED_FOR_WINDOWS.into_iter().filter(|_| has_a_window);
    let java = (java.args(UNVERIFIED).args(["-Djava.awt.headless=true"]))
        .args(OPENED.map(|package| open("java.base", package)))
        .args(for_windows.map(|package| open("java.desktop", package)));
    let rewritten = workspace.output().join("rewritten");
    let prepare = java.clone().args(words(&[&"ttt_analyze.rewrite.Prepare", &classes, &rewritten]));
    Ok(match workspace.run(&prepare, wait)? {
        Ok(_) => Ok(java.args(words(&[&"ttt_analyze.play.Agent", &rewritten]))),
        Err(printed) => {
            let reason = printed.lines().find_map(|line| line.strip_prefix("unfit: "));
            Err(reason.unwrap_or("our agent could not be built into it").to_owned())
        }
    })
}
