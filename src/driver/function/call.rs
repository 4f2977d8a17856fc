//! A file, and the expression that gets a move out of it.

use std::path::Path;

use crate::lang::{Program, Project};
use crate::refusal::Refusal;

#[derive(Clone)]
pub(in crate::driver) struct Call {
    pub(in crate::driver) program: Program,
    pub(in crate::driver) expression: String,
}

impl Call {
    /// Reads `FILE:EXPRESSION`. `None` if `spec` names no file of a language whose functions we can call.
    pub(in crate::driver) fn parse(spec: &str) -> Option<Result<Self, Refusal>> {
        // The path may hold a colon, and so may the expression.
        let folded = spec.to_ascii_lowercase() + ":";
        let end_of = |ending: &str| Some(folded.find(&format!(".{ending}:"))? + 1 + ending.len());
        let end = Project::endings_with_functions().filter_map(end_of).min()?;
        let expression = spec.get(end + 1..).unwrap_or_default().trim().to_owned();
        match Project::find(Path::new(&spec[..end]))?.map(|mut projects| projects.pop()) {
            Ok(Some(Project::Program(program))) if program.toolchain.agent().is_none() => {
                let reason =
                    "it is written for Python 2, whose functions we cannot call; name its console game";
                Some(Err(Refusal::NoProgram(reason.to_owned())))
            }
            Ok(Some(Project::Program(program))) => Some(Ok(Self { program, expression })),
            Ok(_) => None,
            Err(refusal) => Some(Err(refusal)),
        }
    }

    pub(in crate::driver) fn name(&self) -> String {
        let file = self.program.main.file_name().unwrap_or_default().to_string_lossy();
        if is_bare_name(&self.expression) { format!("{file}:{}", self.expression) } else { file.into_owned() }
    }
}

pub(super) fn is_bare_name(expression: &str) -> bool {
    expression.chars().all(|c| c.is_alphanumeric() || c == '_')
}
