//! The driver of a whole game.

use super::game::GameDriver;
use super::turn::GameInstance;
use crate::driver::adapter::Adapter;
use crate::driver::hint::Hint;
use crate::explore::{Capabilities, Driver, Instance};
use crate::game::{Position, Route, Side};
use crate::robot::Cause;

impl Driver for GameDriver {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        Box::new(GameInstance::new(self, edition))
    }

    fn capabilities(&self) -> Capabilities {
        self.app.capabilities()
    }
}

impl Adapter for GameDriver {
    fn request(&self, position: Position) -> String {
        let first = Side::first_when_robot_is(position.turn());
        format!("these keys: {}", self.controls(first).steps(Route::to(position), first))
    }

    fn advice(&self, _: Cause) -> Hint {
        Hint::OtherKeys
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        Vec::from_iter(causes.contains(&Cause::TimeOut).then_some(Hint::EndlessLoop))
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        self.quirks.remarks(first, &self.controls(first))
    }

    fn files(&self) -> Vec<String> {
        self.app.files()
    }
}
