//! What IntelliJ, NetBeans and Eclipse give a project unasked.

use std::path::{Path, PathBuf};

use super::source::JavaFile;
use crate::lang::code::read_source;
use crate::lang::files::{folder_of, write};
use crate::lang::toolchain::Program;
use crate::refusal::Refusal;

/// The layout of NetBeans's forms that places each component by its pixels.
const ABSOLUTE_LAYOUT: [(&str, &str); 2] = [
    ("AbsoluteConstraints", include_str!("ide/AbsoluteConstraints.java")),
    ("AbsoluteLayout", include_str!("ide/AbsoluteLayout.java")),
];

/// IntelliJ's. They do nothing at run time.
const ANNOTATIONS: [&str; 3] = ["NotNull", "Nullable", "Contract"];

/// Writes stand-ins for the classes that an editor supplies, and gives their files.
pub(super) fn write_classes(program: &Program, folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let texts = Vec::from_iter([&program.main].into_iter().chain(&program.others).map(|it| read_source(it)));
    let says = |words: &str| texts.iter().any(|text| text.contains(words));
    let needs_layout = says("org.netbeans.lib.awtextra") && !says("package org.netbeans.lib.awtextra");
    let layout = ABSOLUTE_LAYOUT.map(|(name, text)| (name, text.to_owned()));
    let annotations = ANNOTATIONS.map(|name| (name, annotation(name)));
    let write_one = |(name, text): (&str, String)| {
        let file = folder.join(format!("ide/{name}.java"));
        write(&file, &text).map(|()| file)
    };
    annotations.into_iter().chain(layout.into_iter().filter(|_| needs_layout)).map(write_one).collect()
}

fn annotation(name: &str) -> String {
    format!(
        "package org.jetbrains.annotations; import static java.lang.annotation.ElementType.*;
        @java.lang.annotation.Target({{CONSTRUCTOR, FIELD, LOCAL_VARIABLE, METHOD, PARAMETER, TYPE_USE}})
        public @interface {name} {{ String value() default \"\"; boolean pure() default false; }}"
    )
}

/// Where its pictures and sounds are looked for, within the copy of its folder: among the sources, and beside them.
pub(super) fn resource_folders(program: &Program) -> Vec<PathBuf> {
    let depth = JavaFile::read(&program.main).package.len();
    let home = Path::new(".").join(program.inner(&program.main));
    let sources = folder_of(&home).ancestors().nth(depth).unwrap_or(Path::new("."));
    let beside = ["resources", "res"].map(|name| folder_of(sources).join(name));
    let usual = [".", "src", "src/main/resources"].map(PathBuf::from);
    [sources.to_owned()].into_iter().chain(beside).chain(usual).collect()
}
