//! A folder with several programs, such as a game for two people beside one against the computer.

use std::path::Path;

use crate::driver::adapter::{Adapter, Discovery};
use crate::driver::hint::Hint;
use crate::explore::{Capabilities, Driver, DriverError, Instance, Scope};
use crate::game::{Position, Side};
use crate::lang::{Project, shown};
use crate::robot::Cause;
use crate::text::{listed, printable};

pub(super) fn name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    printable(&folder.file_name().unwrap_or_default().to_string_lossy())
}

/// The one among `projects` that can be played. Between several, the choice is the user's.
pub(super) fn only_bot(
    projects: &[Project],
    learn: impl Fn(&Project) -> Result<Box<dyn Adapter>, DriverError>,
) -> Result<Box<dyn Adapter>, DriverError> {
    let (mut bots, mut refusals) = (Vec::new(), Vec::new());
    for project in projects {
        let file = shown(project.main_file());
        match learn(project) {
            Ok(adapter) => bots.push((file, adapter)),
            Err(DriverError(reason)) => refusals.push(format!("{file}: {}", reason.trim_end())),
        }
    }
    if bots.len() > 1 {
        let files = listed(bots.iter().map(|(file, _)| file.clone()), "or");
        return Err(DriverError(format!("it holds {} bots; name one: {files}", bots.len())));
    }
    let count = projects.len();
    let Some((file, adapter)) = bots.pop() else {
        return Err(DriverError(format!(
            "we could play none of its {count} programs.\n{}",
            refusals.join("\n")
        )));
    };
    let finding = format!("Of the folder's {count} programs we could play only {file}, so that is checked.");
    Ok(Box::new(OnlyBot { adapter, finding }))
}

/// A bot that also says how it was picked.
struct OnlyBot {
    adapter: Box<dyn Adapter>,
    finding: String,
}

impl Driver for OnlyBot {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        self.adapter.instance(edition)
    }

    fn capabilities(&self) -> Capabilities {
        self.adapter.capabilities()
    }
}

impl Adapter for OnlyBot {
    fn request(&self, position: Position) -> String {
        self.adapter.request(position)
    }

    fn advice(&self, cause: Cause) -> Hint {
        self.adapter.advice(cause)
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        self.adapter.hints(causes)
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        self.adapter.remarks(first)
    }

    fn discovery(&self) -> Option<Discovery> {
        let mut discovery = self.adapter.discovery()?;
        discovery.findings.insert(0, self.finding.clone());
        Some(discovery)
    }

    fn vouch(&self, has_lost: bool, scope: Scope) -> Result<(), DriverError> {
        self.adapter.vouch(has_lost, scope)
    }
}
