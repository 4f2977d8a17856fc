//! A folder with several programs, such as a game for two people beside one against the computer.

use std::path::Path;

use super::adapter::{Adapter, Tour};
use super::hint::Hint;
use super::project::{Project, shown};
use crate::explore::{Driver, DriverError, Seat, Terms, Traits};
use crate::game::{Position, Side};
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
    fn seat(&self, edition: u32) -> Box<dyn Seat + '_> {
        self.adapter.seat(edition)
    }

    fn traits(&self) -> Traits {
        self.adapter.traits()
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

    fn tour(&self) -> Option<Tour> {
        let mut tour = self.adapter.tour()?;
        tour.findings.insert(0, self.finding.clone());
        Some(tour)
    }

    fn vouch(&self, has_lost: bool, terms: Terms) -> Result<(), DriverError> {
        self.adapter.vouch(has_lost, terms)
    }
}
