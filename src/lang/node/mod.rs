//! JavaScript and TypeScript. A console game that the agent cannot play runs as it is.

mod loaded;
mod rewritten;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::DICE;
use super::agent::{Agent, Grammar, agent_files};
use super::code::{pattern, read_source};
use super::files::{folder_of, write};
use super::scripts::{candidates, imported_by, roots};
use super::tool::Tool;
use super::toolchain::{Context, Program, Runnable, Toolchain};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, is_common};
use loaded::Loaded;

/// How many folders above a script its `package.json` is looked for.
const FOLDERS_UP: usize = 2;

const NAMES: [&str; 2] = ["node", "nodejs"];

/// ES modules are loaded afresh through `vm`, and their packages found from the importing file.
const AGENT_FLAGS: [&str; 3] =
    ["--experimental-vm-modules", "--experimental-import-meta-resolve", "--no-warnings"];

static AGENT: Agent = Agent {
    grammar: Grammar::JavaScript,
    endings: &["js", "mjs", "cjs", "ts", "mts", "cts"],
    plays_every_console: false,
    files: agent_files!(
        "boards.cjs",
        "calls.cjs",
        "chance.cjs",
        "clocks.cjs",
        "companions.cjs",
        "console.cjs",
        "dice.cjs",
        "expression.cjs",
        "files.cjs",
        "fixtures.cjs",
        "game.cjs",
        "hidden.cjs",
        "host.cjs",
        "inventory.cjs",
        "messages.cjs",
        "modules.cjs",
        "page.cjs",
        "patches.cjs",
        "pauses.cjs",
        "player.cjs",
        "resolve.mjs",
        "safe.cjs",
        "serve.cjs",
        "slots.cjs",
        "sources.cjs",
        "start.cjs",
        "state.cjs",
        "terminal.cjs",
        "texts.cjs",
        "timers.cjs",
        "trials.cjs",
        "typescript.cjs",
        "typescript.mjs",
        "values.cjs",
        "variants.cjs"
    ),
};

pub(super) struct Node;

impl Toolchain for Node {
    fn claims(&self, file: &Path) -> bool {
        AGENT.claims(file)
    }

    fn program_at(&self, file: &Path) -> Result<Program, Refusal> {
        let script = file.canonicalize().map_err(Refusal::unreadable(file))?;
        let (home, mut others) = (folder_of(&script), Loaded::by(&script).files);
        others.remove(&script);

        let above = || home.ancestors().take_while(|&folder| folder == home || !is_common(folder));
        let package = above().take(1 + FOLDERS_UP).find(|folder| folder.join("package.json").exists());
        let holds_all = |folder: &&Path| others.iter().all(|other| other.starts_with(folder));
        let root = above()
            .skip_while(|&folder| package.is_some_and(|it| it != folder && folder.starts_with(it)))
            .find(holds_all);
        let root = root.or(package).unwrap_or(home).to_owned();
        Ok(Program { root, others: others.into_iter().collect(), ..Program::alone(&Self, file) })
    }

    fn programs_in(&self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        let found = || without_companions(roots(candidates(self, folder, files)));
        let scripts = declared_entry(folder).filter(|_| files.iter().any(|file| self.claims(file)));
        let scripts = scripts.map_or_else(found, |script| vec![script]);
        scripts.iter().filter_map(|script| Self.program_at(script).ok()).collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let kit = AGENT.unpack()?;
        let script = Path::new(".").join(program.inner(&program.main));
        let ([require, import], pauses, types) =
            (["--require", "--import"].map(Path::new), kit.join("pauses.cjs"), kit.join("typescript.cjs"));
        // Node.js 18 only gives the main file to the hooks after an `--import`.
        let for_types: &[&Path] = if rewritten::is_typescript(&script) { &[import, &types] } else { &[] };
        runnable(program, &kit, &[&[require, &pauses], for_types, &[&script]].concat(), context)
    }

    fn agent(&self) -> Option<&'static Agent> {
        Some(&AGENT)
    }

    fn with_agent(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let agent = AGENT.unpack()?;
        runnable(
            program,
            &agent,
            &[&AGENT_FLAGS.map(Path::new)[..], &[&agent.join("start.cjs")]].concat(),
            context,
        )
    }

    fn command(&self, name: &str, context: &Context) -> Option<Result<(Launch, Grants), Refusal>> {
        NAMES.contains(&name).then(|| locate(&[name.into()], context))
    }
}

/// `ours` is the folder of our own scripts.
fn runnable(
    program: &Program,
    ours: &Path,
    arguments: &[&Path],
    context: &Context,
) -> Result<Runnable, Refusal> {
    let usual = || NAMES.map(OsString::from).into();
    let (launch, grants) =
        locate(&context.interpreters.node.clone().map_or_else(usual, |name| vec![name]), context)?;
    // Node.js looks for these in every folder above a script.
    let above = program.root.ancestors();
    let packages = above.flat_map(|folder| ["node_modules", "package.json"].map(|name| folder.join(name)));
    let original =
        program.original(context)?.with_packages(packages).with_aliases(Loaded::by(&program.main).misspelt);
    write(&ours.join("dice.js"), DICE)?;
    write(&ours.join("rewritten.json"), &rewritten::table(program, &original).to_string())?;
    let blueprint = context.confined(original, grants.read([ours]));
    Ok(Runnable::new(blueprint, launch.args(arguments), program.files().cloned().collect()))
}

/// The real interpreter behind the first of `names`.
fn locate(names: &[OsString], context: &Context) -> Result<(Launch, Grants), Refusal> {
    let mut node = Tool::find(names, "install Node.js, or give its path with --node or TTT_NODE")?;
    if !node.is_really("node") {
        let printed = node.ask(&["-p".as_ref(), "process.execPath".as_ref()], context)?;
        node = printed.lines().map(PathBuf::from).rfind(|path| path.is_file()).map_or(node, Tool::at);
    }
    Ok((node.launch(), node.grants().inherit(&["NODE_PATH", "LD_LIBRARY_PATH"])))
}

/// The file that `package.json` starts.
fn declared_entry(folder: &Path) -> Option<PathBuf> {
    let package: serde_json::Value = serde_json::from_str(&read_source(&folder.join("package.json"))).ok()?;
    let fields = [&package["scripts"]["start"], &package["bin"], &package["main"]];
    let words = fields.into_iter().filter_map(serde_json::Value::as_str).flat_map(str::split_whitespace);
    let mut files = words.flat_map(|word| [folder.join(word), folder.join(format!("{word}.js"))]);
    files.find(|file| AGENT.claims(file) && file.is_file())
}

/// Plain scripts that share globals are one program, and the agent finds the others from the one that is left.
fn without_companions(mut scripts: Vec<PathBuf>) -> Vec<PathBuf> {
    let declaration = pattern(r"(?m)^(?:(?:async\s+)?function|class|const|let|var)\s+([\w$]+)");
    let declared =
        |text: &str| BTreeSet::from_iter(declaration.captures_iter(text).map(|found| found[1].to_owned()));
    let needs = |user: &Path, source: &Path| {
        let (text, offered) = (read_source(user), declared(&read_source(source)));
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
        imported_by(&text).is_empty()
            && declared(&text).is_disjoint(&offered)
            && words.any(|word| offered.contains(word))
    };
    let all = scripts.clone();
    // The script that needs the fewest others goes first, so that the last of a cycle is its main one.
    scripts.sort_by_cached_key(|user| all.iter().filter(|source| needs(user, source)).count());
    for script in scripts.clone() {
        if scripts.iter().any(|user| needs(user, &script)) {
            scripts.retain(|kept| *kept != script);
        }
    }
    scripts.sort();
    scripts
}
