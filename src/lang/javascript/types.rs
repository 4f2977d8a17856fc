//! TypeScript as JavaScript. Types are taken out, and the little else that it adds is spelt out in place.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Class, ClassElement, FormalParameter, MethodDefinition, Statement, TSEnumDeclaration, TSModuleDeclaration,
};
use oxc_semantic::{AstNode, SymbolFlags, SymbolId};
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::source::Source;

const MODIFIERS: [&str; 6] = ["public", "protected", "private", "readonly", "override", "abstract"];

pub(super) fn strip(source: &Source, edits: &mut Edits) {
    let mut stripper = Stripper { source, edits };
    // What is erased as a whole needs no look inside.
    let mut erased = 0..0;
    for node in source.nodes() {
        if erased.contains(&node.span().start) {
            continue;
        } else if is_erased(node.kind()) {
            let parent = source.parent(node);
            let whole = if parent.kind().is_module_declaration() { parent } else { node };
            stripper.edits.replace(whole.span(), ";");
            erased = node.span().start..node.span().end;
        } else {
            stripper.strip(node);
        }
    }
}

/// Whether a statement, or a member of a class, leaves nothing behind.
fn is_erased(kind: AstKind) -> bool {
    match kind {
        AstKind::TSInterfaceDeclaration(_) | AstKind::TSTypeAliasDeclaration(_) => true,
        AstKind::VariableDeclaration(it) => it.declare,
        AstKind::Function(it) => it.body.is_none(),
        AstKind::Class(it) => it.declare,
        AstKind::TSEnumDeclaration(it) => it.declare,
        AstKind::TSModuleDeclaration(it) => it.declare,
        AstKind::MethodDefinition(it) => it.value.body.is_none(),
        AstKind::PropertyDefinition(it) => it.value.is_none() && !it.key.is_private_identifier(),
        _ => false,
    }
}

/// The names that an `export` declares, and whether each is a value.
pub(super) fn declared<'a>(source: &Source<'a>, export: &AstNode<'a>) -> Vec<(&'a str, bool)> {
    let names = source.within(export, export.span()).filter_map(|node| node.kind().as_binding_identifier());
    let own = names.filter(|name| source.scoping().symbol_scope_id(name.symbol_id()) == export.scope_id());
    own.map(|name| (name.name.as_str(), is_value(source, name.symbol_id()))).collect()
}

/// Whether a name is still declared once the types are gone.
pub(super) fn is_value(source: &Source, symbol: SymbolId) -> bool {
    let flags = source.scoping().symbol_flags(symbol);
    flags.intersects(SymbolFlags::Value | SymbolFlags::Import | SymbolFlags::NamespaceModule)
        && !flags.contains(SymbolFlags::Ambient)
}

struct Stripper<'s, 'a> {
    source: &'s Source<'a>,
    edits: &'s mut Edits,
}

impl<'a> Stripper<'_, 'a> {
    fn strip(&mut self, node: &AstNode<'a>) {
        let span = node.span();
        match node.kind() {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_) => self.edits.replace(span, ""),
            AstKind::TSAsExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSSatisfiesExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSTypeAssertion(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSNonNullExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSIndexSignature(_) => self.edits.replace(span, ";"),
            AstKind::Function(it) => {
                let next =
                    it.params.items.first().map(GetSpan::span).or(it.params.rest.as_ref().map(|it| it.span));
                let end = next.map_or(it.params.span.end - 1, |next| next.start);
                it.this_param.iter().for_each(|this| self.edits.replace(Span::new(this.span.start, end), ""));
            }
            AstKind::FormalParameter(it) => {
                self.erase_modifiers(span.start, it.pattern.span().start);
                if it.pattern.optional {
                    self.erase_first("?", span);
                }
            }
            AstKind::VariableDeclarator(it) if it.definite => self.erase_first("!", span),
            AstKind::MethodDefinition(it) => self.strip_member(span, it.key.span(), it.optional),
            AstKind::PropertyDefinition(it) => {
                self.strip_member(span, it.key.span(), it.optional || it.definite)
            }
            AstKind::Class(it) => self.strip_class(node, it),
            AstKind::TSEnumDeclaration(it) => self.spell_enum(node, it),
            AstKind::TSModuleDeclaration(it) => self.spell_namespace(node, it),
            _ => {}
        }
    }

    fn keep_only(&mut self, whole: Span, kept: Span) {
        for part in [Span::new(whole.start, kept.start), Span::new(kept.end, whole.end)] {
            if !part.is_empty() {
                self.edits.replace(part, " ");
            }
        }
    }

    fn erase_first(&mut self, signs: &str, within: Span) {
        if let Some(offset) = self.source.text(within).find(|sign| signs.contains(sign)) {
            self.edits.replace(Span::sized(within.start + offset as u32, 1), "");
        }
    }

    fn erase_modifiers(&mut self, start: u32, end: u32) {
        let mut at = start;
        for word in self.source.text(Span::new(start, end)).split_inclusive(char::is_whitespace) {
            if MODIFIERS.contains(&word.trim_end()) {
                self.edits.replace(Span::sized(at, word.len() as u32), "");
            }
            at += word.len() as u32;
        }
    }

    fn strip_member(&mut self, member: Span, key: Span, is_marked: bool) {
        self.erase_modifiers(member.start, key.start);
        if is_marked {
            self.erase_first("?!", Span::new(key.end, member.end));
        }
    }

    fn strip_class(&mut self, node: &AstNode<'a>, class: &Class<'a>) {
        if class.r#abstract {
            self.erase_modifiers(
                class.span.start,
                class.id.as_ref().map_or(class.body.span, |it| it.span).start,
            );
        }
        if let Some(first) = class.implements.first()
            && let Some(offset) =
                self.source.text(Span::new(class.span.start, first.span.start)).rfind("implements")
        {
            self.edits.replace(Span::new(class.span.start + offset as u32, class.body.span.start), "");
        }
        for element in &class.body.body {
            if let ClassElement::MethodDefinition(method) = element
                && method.value.params.items.iter().any(FormalParameter::has_modifier)
            {
                self.spell_parameter_properties(node, class, method);
            }
        }
    }

    /// They are set ahead of the fields, which may use them. So each field becomes a method that sets it.
    fn spell_parameter_properties(
        &mut self,
        node: &AstNode,
        class: &Class<'a>,
        constructor: &MethodDefinition<'a>,
    ) {
        let Some(body) = &constructor.value.body else { return };
        let properties = constructor.value.params.items.iter().filter(|it| it.has_modifier());
        let names = properties.filter_map(|it| it.pattern.get_identifier_name());
        let mut steps = Vec::from_iter(names.map(|name| format!("this.{name} = {name};")));
        let fields = class.body.body.iter().filter_map(|element| match element {
            ClassElement::PropertyDefinition(it) if !it.r#static && !it.computed => {
                Some((it, it.value.as_ref()?))
            }
            _ => None,
        });
        let uses_this =
            |span| self.source.within(node, span).any(|it| matches!(it.kind(), AstKind::ThisExpression(_)));
        if fields.clone().any(|(_, value)| uses_this(value.span())) {
            for (field, value) in fields {
                let (key, setter) =
                    (self.source.text(field.key.span()), format!("tttSet{}", field.span.start));
                let (declared, target) = match field.key.name() {
                    Some(name) if !field.key.is_private_identifier() => {
                        ("", format!("[{}]", serde_json::json!(name)))
                    }
                    _ => (key, format!(".{key}")),
                };
                let head = Span::new(field.span.start, value.span().start);
                self.edits.replace(head, format!("{declared}; {setter}() {{ this{target} = "));
                self.edits.wrap(field.span, "", " }");
                steps.push(format!("this.{setter}();"));
            }
        }
        let calls_super = |statement: &&Statement| matches!(statement, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        let before =
            body.statements.iter().find(calls_super).map_or(Span::sized(body.span.start, 1), GetSpan::span);
        self.edits.wrap(before, "", format!("; {}", steps.join(" ")));
    }

    fn spell_enum(&mut self, node: &AstNode, declaration: &TSEnumDeclaration<'a>) {
        let (source, name) = (self.source, declaration.id.name);
        let mut text = format!("var {name} = (({name}, tttLast) => {{");
        for member in &declaration.body.members {
            let key = member.id.static_name();
            let value = member.initializer.as_ref().map_or("tttLast + 1", |it| source.text(it.span()));
            let is_named =
                source.within(node, node.span()).any(|it| it.kind().is_specific_id_reference(&key));
            let (declared, key) =
                (if is_named { format!("const {key} =") } else { String::new() }, serde_json::json!(*key));
            text += &format!(" {declared} {name}[{key}] = tttLast = {};", value.replace('\n', " "));
            text += &format!(" if (typeof tttLast !== 'string') {name}[tttLast] = {key};");
        }
        self.edits.replace(declaration.span, format!("{text} return {name}; }})({name} ?? {{}}, -1);"));
    }

    /// Its exports become the properties of an object.
    fn spell_namespace(&mut self, node: &AstNode, declaration: &TSModuleDeclaration<'a>) {
        let (source, name) = (self.source, declaration.id.name());
        let Some(body) = &declaration.body else { return };
        let mut properties = String::new();
        for export in source.within(node, body.span()).filter(|it| source.parent(it).span() == body.span()) {
            let Some(inner) =
                export.kind().as_export_named_declaration().and_then(|it| it.declaration.as_ref())
            else {
                continue;
            };
            self.edits.replace(Span::new(export.span().start, inner.span().start), "");
            for member in
                declared(source, export).into_iter().filter_map(|(name, is_value)| is_value.then_some(name))
            {
                properties += &format!(
                    "get {member}() {{ return {member} }}, set {member}(tttValue) {{ {member} = tttValue }}, "
                );
            }
        }
        let head = format!(
            "var {name} = {name} ?? {{}}; (function () {{ Object.defineProperties({name}, Object.getOwnPropertyDescriptors({{ {properties} }}));"
        );
        self.edits.replace(Span::new(declaration.span.start, body.span().start + 1), head);
        self.edits.wrap(declaration.span, "", ")();");
    }
}
