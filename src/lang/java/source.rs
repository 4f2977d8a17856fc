//! What a Java file declares, and which others it needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::lang::code::{read_source, tokens};
use crate::lang::files::stem;

pub(super) struct JavaFile {
    pub(super) path: PathBuf,
    /// The parts of its name.
    pub(super) package: Vec<String>,
    /// The name that the compiler wants the file to have, without its ending.
    pub(super) proper_stem: String,
    /// The class with a `main`, as `java` names it.
    pub(super) main_class: Option<String>,
    outer_types: BTreeSet<String>,
    inner_types: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl JavaFile {
    pub(super) fn read(path: &Path) -> Self {
        let text = read_source(path);
        let tokens = tokens(&text);
        let package = tokens.iter().skip_while(|&&token| token != "package").skip(1);
        let package = package.take_while(|&&token| token != ";").filter(|&&token| token != ".");
        let mut file = Self {
            path: path.to_owned(),
            package: package.map(ToString::to_string).collect(),
            proper_stem: stem(path),
            main_class: None,
            outer_types: BTreeSet::new(),
            inner_types: BTreeSet::new(),
            words: tokens.iter().map(ToString::to_string).collect(),
        };
        file.note_declarations(&tokens);
        file
    }

    fn note_declarations(&mut self, tokens: &[&str]) {
        // For each open brace, the type that it belongs to.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for (index, &token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                ("{", _) => open.push(declared.take()),
                ("}", _) => (_, is_public) = (open.pop(), false),
                ("public" | ";", _) => is_public = token == "public",
                ("class" | "interface" | "enum", &[name, ..]) | ("record", &[name, "(" | "<", ..])
                    if name.starts_with(char::is_alphabetic) =>
                {
                    declared = Some(name);
                    let types = if open.is_empty() { &mut self.outer_types } else { &mut self.inner_types };
                    types.insert(name.to_owned());
                    if is_public && open.is_empty() {
                        name.clone_into(&mut self.proper_stem);
                    }
                }
                ("void", ["main", "(", ..]) => self.note_main(&open),
                _ => {}
            }
        }
    }

    /// Of several, that of the file's own class counts.
    fn note_main(&mut self, open: &[Option<&str>]) {
        let types: Vec<&str> = open.iter().flatten().copied().collect();
        if self.main_class.is_none() || types == [&self.proper_stem] {
            let class = if types.is_empty() { self.proper_stem.clone() } else { types.join("$") };
            self.main_class = Some([&self.package[..], &[class]].concat().join("."));
        }
    }

    /// The files that this one needs, directly or not.
    pub(super) fn needs<'a>(&'a self, files: &'a [Self]) -> Vec<&'a Self> {
        let mut chosen = vec![self];
        let mut next = 0;
        while let Some(&user) = chosen.get(next) {
            for name in user.words.difference(&user.inner_types) {
                let offers = |file: &&Self| file.outer_types.contains(name) && user.can_see(file);
                if !chosen.iter().any(offers) {
                    let remoteness = |file: &&Self| {
                        let is_elsewhere = file.path.parent() != user.path.parent();
                        (is_elsewhere, stem(&file.path) != *name, file.main_class.is_some())
                    };
                    chosen.extend(files.iter().filter(offers).min_by_key(remoteness));
                }
            }
            next += 1;
        }
        chosen.split_off(1)
    }

    fn can_see(&self, other: &Self) -> bool {
        let is_named =
            !other.package.is_empty() && other.package.iter().all(|part| self.words.contains(part));
        other.package == self.package || is_named
    }
}
