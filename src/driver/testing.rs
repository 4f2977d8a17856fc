//! Programs for the drivers' own tests.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::lang::{Context, Interpreters, Program, Project, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Deadline, Policy, Sandbox, Wait, why_unconfinable};

/// Writes `files` to a new folder, and builds the program that starts at the first.
pub(super) fn build(files: &[(&str, &str)]) -> Result<(Program, Runnable, TempDir), Refusal> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }
    let found = Project::find(&folder.path().join(files[0].0)).unwrap()?.remove(0);
    let Project::Program(program) = found else { panic!("{} is a page", files[0].0) };

    let sandbox = Sandbox::new(Policy { is_lifted: why_unconfinable().is_some(), ..Policy::default() });
    let interpreters = Interpreters { python: std::env::var_os("TTT_PYTHON"), node: None };
    let program = program.within(&sandbox)?;
    let context = Context { sandbox: &sandbox, deadline: Deadline::after(None), interpreters: &interpreters };
    let runnable = program.toolchain.build(&program, &context)?;
    Ok((program, runnable, folder))
}

pub(super) fn wait(seconds: u64) -> Wait {
    Deadline::after(None).wait(Duration::from_secs(seconds))
}
