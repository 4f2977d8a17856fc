//! A command that the user typed. In a single run it is their own, and keeps their rights. In a class it
//! runs each student's code, and is confined.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::files::is_binary;
use super::project::LANGUAGES;
use super::tool::Tool;
use super::toolchain::{Context, Runnable};
use super::{shim, table};
use crate::refusal::Refusal;
use crate::sandbox::{Blueprint, Grants, Launch, NO_SHELL, Original, Policy};

/// A program and its arguments.
#[derive(Clone)]
pub(crate) struct UserCommand(Vec<String>);

impl UserCommand {
    /// Splits a command as a shell would, though none is run.
    pub(crate) fn parse(command: &str) -> Result<Self, Refusal> {
        let flaw = match shell_words::split(command) {
            Ok(words) if !words.is_empty() => return Ok(Self(words)),
            Ok(_) => "the command is empty; write it after the colon",
            Err(_) => "a quote in the command is not closed",
        };
        Err(Refusal::NoProgram(flaw.to_owned()))
    }

    /// As a program that speaks a protocol. The user's own runs in the current folder itself.
    pub(crate) fn in_place(&self, context: &Context) -> Result<Runnable, Refusal> {
        if context.sandbox.policy().fence.submission.is_some() {
            return self.in_a_copy(context);
        }
        let launch = Launch::of(&self.0[0]).args(&self.0[1..]);
        Ok(Runnable::new(Blueprint::trusted(context.sandbox, None), launch, Vec::new()))
    }

    /// As a console game, in a copy of the current folder or of the submission.
    pub(crate) fn in_a_copy(&self, context: &Context) -> Result<Runnable, Refusal> {
        let policy = context.sandbox.policy();
        let submission = policy.fence.submission.iter().flatten().next();
        let here = submission.map_or(Path::new("."), PathBuf::as_path);
        let here = here.canonicalize().map_err(Refusal::unreadable(here))?;
        let (words, files) = self.words_from(&here);
        let (named, outside): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.starts_with(&here));

        let name = &self.0[0];
        let own = name.contains('/').then(|| here.join(name));
        let is_the_game = own.as_ref().map_or(table::is_an_interpreter(name), |own| is_binary(own));
        let shim =
            own.or_else(|| which::which(name).ok()).and_then(|program| shim::library_for(&program, context));
        let (launch, blueprint) = if submission.is_some() {
            let (launch, grants) = self.tool(&words[0], context)?;
            let original = Original::of(&here, &named, policy)?;
            (launch, context.confined(original, grants.read(outside).read(&shim)))
        } else {
            Tool::find(&[name], NO_SHELL)?;
            let original = Original::of(&here, &named, &Policy { is_lifted: true, ..policy.clone() })?;
            (Launch::of(&words[0]), Blueprint::trusted(context.sandbox, Some(original)))
        };
        Ok(Runnable::new(blueprint, launch.args(&words[1..]), named)
            .preloading(shim)
            .foreign_if(!is_the_game))
    }

    /// Its words as they must be in a copy of `here`, and the files that they name.
    fn words_from(&self, here: &Path) -> (Vec<OsString>, Vec<PathBuf>) {
        let (mut words, mut files) = (Vec::new(), Vec::new());
        for (index, word) in self.0.iter().enumerate() {
            let is_path = index > 0 || word.contains('/');
            let place = is_path.then(|| without_links_above(&here.join(word))).flatten();
            words.push(match place.as_ref().map(|place| place.strip_prefix(here)) {
                Some(Ok(inside)) if Path::new(word).is_absolute() => Path::new(".").join(inside).into(),
                Some(Err(_)) if word.starts_with("..") => here.join(word).into(),
                _ => OsString::from(word),
            });
            files.extend(place.filter(|place| place != here));
        }
        (words, files)
    }

    /// Its program, and what that needs in the sandbox.
    fn tool(&self, word: &OsString, context: &Context) -> Result<(Launch, Grants), Refusal> {
        let name = &self.0[0];
        if name.contains('/') && Path::new(word).is_relative() {
            return Ok((Launch::of(word), Grants::default()));
        }
        let known = LANGUAGES.iter().find_map(|language| language.command(name, context));
        known.unwrap_or_else(|| Tool::find(&[word], NO_SHELL).map(|tool| (tool.launch(), tool.grants())))
    }
}

impl fmt::Display for UserCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// A file's own name may matter, so a link to it is left. `None` if there is no such file.
fn without_links_above(path: &Path) -> Option<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_file() => Some(folder.canonicalize().ok()?.join(name)),
        _ => path.canonicalize().ok(),
    }
}
