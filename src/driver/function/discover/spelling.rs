//! The few pieces of code that Python and JavaScript write differently.

use super::shown::Scalar;
use crate::lang::Grammar;

#[derive(Clone, Copy)]
pub(super) struct Spelling(pub(super) Grammar);

impl Spelling {
    pub(super) fn either<T>(self, python: T, javascript: T) -> T {
        if self.0 == Grammar::Python { python } else { javascript }
    }

    pub(super) fn literal(self, value: &Scalar) -> String {
        match value {
            Scalar::Null => self.either("None", "null").to_owned(),
            Scalar::Truth(true) => self.either("True", "true").to_owned(),
            Scalar::Truth(false) => self.either("False", "false").to_owned(),
            Scalar::Number(number) => number.to_string(),
            Scalar::Text(text) => serde_json::Value::from(&**text).to_string(),
            Scalar::Member(name) => name.clone(),
        }
    }

    pub(super) fn infinity(self) -> &'static str {
        self.either("float(\"inf\")", "Infinity")
    }

    /// One value where the bot is X, and another where it is O.
    pub(super) fn by_mark(self, as_x: &str, as_o: &str) -> String {
        self.either(
            format!("{as_x} if mark == \"X\" else {as_o}"),
            format!("mark === \"X\" ? {as_x} : {as_o}"),
        )
    }

    pub(super) fn free_count(self) -> &'static str {
        self.either("cells.count(\" \")", "cells.filter((c) => c === \" \").length")
    }

    /// The numbers of the free cells, counted from `base`.
    pub(super) fn free_list(self, base: i64) -> String {
        self.either(
            format!("[i for i, c in enumerate(cells, {base}) if c == \" \"]"),
            format!("cells.flatMap((c, i) => (c === \" \" ? [i + {base}] : []))"),
        )
    }

    pub(super) fn local(self, name: &str, value: &str) -> String {
        format!("{}{name} = {value}", self.either("", "const "))
    }

    /// A variable that gets `value` at the first call of a game, and keeps it.
    pub(super) fn kept(self, name: &str, value: &str) -> String {
        self.either(
            format!("{name} = {name} if \"{name}\" in globals() else {value}"),
            format!("globalThis.{name} ??= {value}"),
        )
    }

    /// The same for an attribute of `object`.
    pub(super) fn kept_in(self, object: &str, name: &str, value: &str) -> String {
        self.either(
            format!("vars({object}).setdefault(\"{name}\", {value})"),
            format!("{object}.{name} ??= {value}"),
        )
    }

    /// Runs `statements` twice, for the second value.
    pub(super) fn twice(self, statements: &str) -> String {
        self.either(format!("{statements}; {statements}"), format!("{{ {statements} }}; {statements}"))
    }

    /// An object with these attributes.
    pub(super) fn record(self, entries: &[(&str, String)]) -> String {
        let joint = self.either("=", ": ");
        let entries =
            Vec::from_iter(entries.iter().map(|(name, code)| format!("{name}{joint}{code}"))).join(", ");
        self.either(format!("__import__(\"types\").SimpleNamespace({entries})"), format!("{{ {entries} }}"))
    }

    pub(super) fn instance(self, class: &str, arguments: &[String]) -> String {
        format!("{}{class}({})", self.either("", "new "), arguments.join(", "))
    }

    /// An instance whose constructor has not run.
    pub(super) fn bare_instance(self, class: &str) -> String {
        self.either(format!("{class}.__new__({class})"), format!("Object.create({class}.prototype)"))
    }

    /// Statements that give `then`, in which `name` is the value of `call` once that is there.
    pub(super) fn awaiting(self, call: &str, name: &str, then: &str) -> String {
        self.either(format!("{name} = await {call}; {then}"), format!("{call}.then(({name}) => {then})"))
    }
}
