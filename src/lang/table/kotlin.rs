//! Kotlin, for the Java machine.

use crate::lang::build::Build;
use crate::lang::code::pattern;
use crate::lang::java::machine;
use crate::lang::tool::{Command, Tool};
use crate::lang::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::words;

const KOTLINC: Command = Command { names: &["kotlinc"], get: "sdk install kotlin" };

pub(super) fn has_main(text: &str) -> bool {
    pattern(r"(?m)^\s*(@JvmStatic\s+|public\s+|suspend\s+)*fun\s+main\s*\(").is_match(text)
}

pub(super) fn build(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let (compiler, (java, grants)) = (KOTLINC.find()?, machine(context)?);
    // Conda's script in front of it works only in an active environment.
    let behind = compiler.path.with_file_name("../libexec/kotlin/bin/kotlinc").canonicalize();
    let compiler = behind.map_or(compiler, Tool::at);
    let build = Build::new(program, context, grants.clone().tool(&compiler.path))?;
    let (game, temporary) = (build.workspace.output().join("game.jar"), build.workspace.temporary());
    let compile = (compiler.launch())
        .args(["-J-Xmx1g", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"])
        .args(["java.io.tmpdir", "user.home"].map(|name| format!("-J-D{name}={}", temporary.display())))
        .args(words(&[&"-nowarn", &"-include-runtime", &"-d", &game]))
        .args(program.sources().map(|file| build.workspace.copy_of(file)));
    // The compiler's script starts a machine of its own, which does without its file of statistics.
    build.run(&compile).inspect_err(|_| drop(context.sandbox.take_denials()))?;
    Ok(Runnable { copies_per_core: 8, ..build.finish(java.args(words(&[&"-jar", &game])), grants) })
}
