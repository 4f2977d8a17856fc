//! The imports and exports of TypeScript, which may name types as if they were values.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{ExportNamedDeclaration, ImportDeclaration, ImportDeclarationSpecifier};
use oxc_semantic::AstNode;
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::source::{Source, Variable};
use super::types::{declared, is_value};

/// What a file that is compiled to CommonJS may use, though it is written as an ES module.
const COMMON_JS: [(&str, &str); 4] = [
    ("require", "tttRequire"),
    ("module", "import.meta.main ? tttRequire.main : { exports: {} }"),
    ("__filename", "tttRequire('node:url').fileURLToPath(import.meta.url)"),
    ("__dirname", "tttRequire('node:url').fileURLToPath(new URL('.', import.meta.url)).slice(0, -1)"),
];

pub(super) fn mend(source: &Source, edits: &mut Edits) {
    let (mut types, mut opening) = (BTreeSet::new(), String::new());
    for node in source.nodes().filter(|node| matches!(source.parent(node).kind(), AstKind::Program(_))) {
        match node.kind() {
            AstKind::ImportDeclaration(import) => drop_unused(source, edits, import),
            AstKind::ExportNamedDeclaration(export) => types.extend(drop_types(source, edits, node, export)),
            AstKind::ExportAllDeclaration(export) if export.export_kind.is_type() => {
                edits.replace(export.span, ";")
            }
            AstKind::TSImportEqualsDeclaration(import) => {
                edits.replace(Span::sized(import.span.start, "import".len() as u32), "const");
            }
            AstKind::TSExportAssignment(export) => {
                edits.replace(
                    Span::new(export.span.start, export.expression.span().start),
                    "module.exports = ",
                );
            }
            _ => {}
        }
    }
    let is_used = |name| {
        source.references(Variable::Global(name)).next().is_some()
            || name == "require"
                && source.nodes().any(|it| matches!(it.kind(), AstKind::TSExternalModuleReference(_)))
    };
    let is_module = source
        .nodes()
        .any(|it| it.kind().is_module_declaration() && it.kind().as_ts_export_assignment().is_none());
    for (name, value) in COMMON_JS.into_iter().filter(|(name, _)| is_module && is_used(name)) {
        opening += &format!("const {name} = {value}; ");
    }
    if !opening.is_empty() {
        let require = "import { createRequire as tttCreate } from 'node:module'; const tttRequire = tttCreate(import.meta.url);";
        opening = format!("{require} {opening}");
    }
    // Another file may pass a type on, and cannot tell that it is one.
    if !types.is_empty() {
        let exports = Vec::from_iter(types.iter().map(|name| format!("tttType as {name}")));
        opening += &format!("var tttType; export {{ {} }}; ", exports.join(", "));
    }
    if let Some(AstKind::Program(program)) = source.nodes().next().map(AstNode::kind)
        && let Some(first) = program.body.first()
    {
        edits.wrap(Span::new(first.span().start, program.span.end), opening, "");
    }
}

fn drop_unused(source: &Source, edits: &mut Edits, import: &ImportDeclaration) {
    let Some(specifiers) = &import.specifiers else { return };
    let is_used = |specifier: &&ImportDeclarationSpecifier| {
        let symbol = specifier.local().symbol_id();
        is_value(source, symbol) && source.references(Variable::Declared(symbol)).any(|it| it.is_value())
    };
    let (named, others): (Vec<_>, Vec<_>) = specifiers
        .iter()
        .filter(is_used)
        .partition(|it| matches!(it, ImportDeclarationSpecifier::ImportSpecifier(_)));
    let texts =
        |list: Vec<&ImportDeclarationSpecifier>| Vec::from_iter(list.iter().map(|it| source.text(it.span())));
    let (named, mut parts) = (texts(named), texts(others));
    let list = format!("{{ {} }}", named.join(", "));
    parts.extend((!named.is_empty()).then_some(&*list));
    match parts.join(", ") {
        kept if kept.is_empty() => edits.replace(import.span, ";"),
        kept => edits
            .replace(Span::new(import.span.start, import.source.span.start), format!("import {kept} from ")),
    }
}

/// Gives the names of the types that it exports.
fn drop_types<'a>(
    source: &Source<'a>,
    edits: &mut Edits,
    node: &AstNode<'a>,
    export: &ExportNamedDeclaration<'a>,
) -> Vec<&'a str> {
    if export.declaration.is_some() {
        return declared(source, node)
            .into_iter()
            .filter_map(|(name, is_value)| (!is_value).then_some(name))
            .collect();
    }
    let (types, values): (Vec<_>, Vec<_>) = export.specifiers.iter().partition(|specifier| {
        let local =
            source.scoping().get_root_binding(&specifier.local.name()).filter(|_| export.source.is_none());
        export.export_kind.is_type()
            || specifier.export_kind.is_type()
            || local.is_some_and(|it| !is_value(source, it))
    });
    let list = Vec::from_iter(values.iter().map(|it| source.text(it.span))).join(", ");
    let from = export.source.as_ref().filter(|_| !values.is_empty());
    let from = from.map_or(String::new(), |it| format!(" from {}", source.text(it.span)));
    edits.replace(export.span, format!("export {{ {list} }}{from};"));
    types.iter().map(|specifier| specifier.exported.name().as_str()).collect()
}
