//! The driver of a whole game.

use super::game::GameDriver;
use super::picture;
use super::quirks::Quirk;
use super::rulings::Finding;
use super::turn::GameInstance;
use crate::driver::adapter::Adapter;
use crate::driver::hint::Hint;
use crate::explore::{Capabilities, Driver, Instance};
use crate::game::{Position, Route, Side};
use crate::robot::{Account, Cause, Misruling, MoveTable, Picture};
use crate::sandbox::Deadline;

const CHANCE_BEFORE: &str = "it uses chance in the game that comes before, which we played in one way only";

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

    fn annotate(&self, account: &mut Account, first: Side, table: &MoveTable) {
        let controls = account.controls.clone().unwrap_or_else(|| self.controls(first));
        let recipe = |game| controls.steps(game, first) + &controls.luck(first, table.must_play(game, first));
        let misruling = |Finding { oversight, lines, examples }| {
            let games = examples.iter().filter(|example| example.first == first).map(|example| example.game);
            let game = games.max_by(|&a, &b| {
                table.chance_to_play(a, first).total_cmp(&table.chance_to_play(b, first)).then(b.cmp(&a))
            })?;
            Some(Misruling {
                oversight,
                lines,
                game,
                is_forced: table.must_play(game, first),
                recipe: recipe(game),
            })
        };

        let missed = self.rulings.missed_lines();
        let is_told = missed.is_some().then_some(Quirk::PlaysOnAfterALine);
        account.remarks.extend(self.quirks.remarks(first, is_told, recipe));
        account.misrulings =
            missed.into_iter().chain(self.rulings.false_line(table)).filter_map(misruling).collect();
        let earlier = self.setup(first).and_then(|setup| setup.earlier.as_ref());
        if earlier.is_some_and(|game| game.is_chancy) {
            account.weaken(CHANCE_BEFORE);
        }
        account.own_mark = self.quirks.robot_mark(first);
    }

    /// A verdict does not wait for it, nor fail with it.
    fn picture(&self, loss: Route, first: Side, deadline: Deadline) -> Option<Picture> {
        self.app.has_pictures().then(|| picture::before_the_end(self, loss, first, deadline))?.ok()?
    }

    fn files(&self) -> Vec<String> {
        self.app.files()
    }
}
