//! What a file defines.

use oxc_ast::ast::{
    AssignmentExpression, Class, ClassElement, Declaration, ExportDefaultDeclarationKind, Expression,
    ObjectPropertyKind, PropertyKey, Statement, TSAccessibility, TSInterfaceDeclaration, TSNamespaceDeclarationBody,
    TSSignature, TSType,
};
use rustc_hash::FxHashSet;

use super::components::Parts;
use crate::lang::Symbol;
use crate::model::path;
use crate::model::tree::Unreadable;

pub fn symbols(path: &str, text: &str) -> Result<Vec<Symbol>, Unreadable> {
    let mut collector = Collector::default();
    if matches!(path::extension(path), "vue" | "svelte") && path::stem(path).starts_with(char::is_uppercase) {
        collector.add(path::stem(path), None, true, true);
    }
    for script in Parts::of(path, text)?.scripts {
        script.parse(|program| collector.statements(&program.body, None)).map_err(|failure| failure.in_file(text))?;
    }
    Ok(collector.finish())
}

#[derive(Default)]
struct Collector {
    /// A member is public here if its owner's users may use it.
    symbols: Vec<Symbol>,
    /// Names that are exported apart from their declaration.
    exported: FxHashSet<String>,
}

impl Collector {
    fn finish(mut self) -> Vec<Symbol> {
        let top = self.symbols.iter().filter(|symbol| symbol.owner.is_none() && symbol.is_public);
        self.exported.extend(top.map(|symbol| symbol.name.clone()));
        // Overloads and merged declarations repeat a name.
        let mut seen = FxHashSet::default();
        self.symbols.retain(|symbol| seen.insert((symbol.name.clone(), symbol.owner.clone())));
        for symbol in &mut self.symbols {
            symbol.is_public = match &symbol.owner {
                Some(owner) => symbol.is_public && self.exported.contains(owner),
                None => self.exported.contains(&symbol.name),
            };
        }
        self.symbols
    }

    fn add(&mut self, name: &str, owner: Option<&str>, is_public: bool, is_type: bool) {
        self.symbols.push(Symbol { name: name.to_owned(), owner: owner.map(str::to_owned), is_public, is_type });
    }

    fn add_member(&mut self, key: &PropertyKey<'_>, owner: &str, accessibility: Option<TSAccessibility>) {
        if let Some(name) = key.name().filter(|name| name != "constructor") {
            let is_public = !key.is_private_identifier() && accessibility != Some(TSAccessibility::Private);
            self.add(&name, Some(owner), is_public, false);
        }
    }

    fn statements(&mut self, statements: &[Statement<'_>], owner: Option<&str>) {
        for statement in statements {
            match statement {
                Statement::ExportDeclaration(export) => self.declaration(&export.declaration, owner, true),
                Statement::ExportNamedDeclaration(export) => {
                    for name in &export.specifiers {
                        self.export_as(&name.local.name(), &name.exported.name());
                    }
                }
                Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                        function.id.iter().for_each(|id| self.add(&id.name, owner, true, false));
                    }
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => self.class(class, owner, true),
                    ExportDefaultDeclarationKind::TSInterfaceDeclaration(shape) => self.interface(shape, owner, true),
                    value => value.as_expression().into_iter().for_each(|value| self.export_value(value)),
                },
                Statement::TSExportAssignment(export) => self.export_value(&export.expression),
                Statement::ExpressionStatement(statement) => {
                    if let Expression::AssignmentExpression(assignment) = &statement.expression {
                        self.assignment(assignment);
                    }
                }
                _ => statement.as_declaration().into_iter().for_each(|found| self.declaration(found, owner, false)),
            }
        }
    }

    fn declaration(&mut self, declaration: &Declaration<'_>, owner: Option<&str>, is_public: bool) {
        match declaration {
            Declaration::VariableDeclaration(variables) => {
                for variable in &variables.declarations {
                    if variable.init.as_ref().is_some_and(Expression::is_require_call) {
                        continue;
                    }
                    for id in variable.id.get_binding_identifiers() {
                        self.add(&id.name, owner, is_public, false);
                        if let Some(Expression::ObjectExpression(object)) =
                            variable.init.as_ref().map(Expression::get_inner_expression)
                        {
                            let properties = object.properties.iter().filter_map(ObjectPropertyKind::as_property);
                            properties.for_each(|property| self.add_member(&property.key, &id.name, None));
                        }
                    }
                }
            }
            Declaration::FunctionDeclaration(function) => {
                function.id.iter().for_each(|id| self.add(&id.name, owner, is_public, false));
            }
            Declaration::ClassDeclaration(class) => self.class(class, owner, is_public),
            Declaration::TSInterfaceDeclaration(interface) => self.interface(interface, owner, is_public),
            Declaration::TSTypeAliasDeclaration(alias) => {
                self.add(&alias.id.name, owner, is_public, true);
                if let TSType::TSTypeLiteral(literal) = &alias.type_annotation {
                    self.signatures(&literal.members, &alias.id.name);
                }
            }
            Declaration::TSEnumDeclaration(enumeration) => {
                self.add(&enumeration.id.name, owner, is_public, true);
                for member in &enumeration.body.members {
                    self.add(&member.id.static_name(), Some(&enumeration.id.name), true, false);
                }
            }
            Declaration::TSNamespaceDeclaration(namespace) => {
                self.add(&namespace.id.name, owner, is_public, false);
                if let TSNamespaceDeclarationBody::TSModuleBlock(block) = &namespace.body {
                    self.statements(&block.body, Some(&namespace.id.name));
                }
            }
            Declaration::TSGlobalDeclaration(global) => self.statements(&global.body.body, owner),
            Declaration::TSExternalModuleDeclaration(_) | Declaration::TSImportEqualsDeclaration(_) => {}
        }
    }

    fn class(&mut self, class: &Class<'_>, owner: Option<&str>, is_public: bool) {
        let Some(id) = &class.id else { return };
        self.add(&id.name, owner, is_public, true);
        for element in &class.body.body {
            if let Some(key) = element.property_key() {
                self.add_member(key, &id.name, element.accessibility());
            }
            // `constructor(private store: Store)` declares a field.
            if let ClassElement::MethodDefinition(method) = element {
                for field in method.value.params.items.iter().filter(|parameter| parameter.has_modifier()) {
                    let is_public = field.accessibility != Some(TSAccessibility::Private);
                    field
                        .pattern
                        .get_identifier_name()
                        .iter()
                        .for_each(|name| self.add(name, Some(&id.name), is_public, false));
                }
            }
        }
    }

    fn interface(&mut self, interface: &TSInterfaceDeclaration<'_>, owner: Option<&str>, is_public: bool) {
        self.add(&interface.id.name, owner, is_public, true);
        self.signatures(&interface.body.body, &interface.id.name);
    }

    fn signatures(&mut self, signatures: &[TSSignature<'_>], owner: &str) {
        for signature in signatures {
            match signature {
                TSSignature::TSPropertySignature(property) => self.add_member(&property.key, owner, None),
                TSSignature::TSMethodSignature(method) => self.add_member(&method.key, owner, None),
                _ => {}
            }
        }
    }

    /// CommonJS exports, and methods on a prototype.
    fn assignment(&mut self, assignment: &AssignmentExpression<'_>) {
        let Some(target) = assignment.left.as_member_expression() else { return };
        let Some(name) = target.static_property_name() else { return };
        let object = target.object();
        if target.is_specific_member_access("module", "exports") {
            self.export_value(&assignment.right);
        } else if object.is_specific_id("exports") || object.is_specific_member_access("module", "exports") {
            self.add(name, None, true, false);
        } else if let Expression::StaticMemberExpression(member) = object
            && let Expression::Identifier(owner) = &member.object
            && member.property.name == "prototype"
        {
            self.add(name, Some(&owner.name), true, false);
        }
    }

    fn export_value(&mut self, value: &Expression<'_>) {
        match value.get_inner_expression() {
            Expression::Identifier(name) => self.export_as(&name.name, &name.name),
            Expression::ClassExpression(class) => self.class(class, None, true),
            Expression::FunctionExpression(function) => {
                function.id.iter().for_each(|id| self.add(&id.name, None, true, false));
            }
            Expression::ObjectExpression(object) => {
                let properties = object.properties.iter().filter_map(ObjectPropertyKind::as_property);
                properties
                    .filter_map(|property| property.key.name())
                    .for_each(|name| self.add(&name, None, true, false));
            }
            _ => {}
        }
    }

    fn export_as(&mut self, local: &str, exported: &str) {
        if exported == local || exported == "default" {
            self.exported.insert(local.to_owned());
        } else {
            self.add(exported, None, true, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+` marks what is public, and `:` a type.
    fn outline(path: &str, text: &str) -> String {
        let shown = |symbol: &Symbol| {
            let owner = symbol.owner.as_ref().map(|owner| format!("{owner}.")).unwrap_or_default();
            [&"+"[..symbol.is_public.into()], &owner, &symbol.name, &":"[..symbol.is_type.into()]].concat()
        };
        symbols(path, text).unwrap().iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn modules_export_in_place_or_by_name() {
        let text = "export class Cart { constructor(private db: Db) {} total() {} #sum = 0 }\n\
                    interface Db { load(): void }\nenum Kind { A }\nconst { a, b } = c;\n\
                    export function f(): void; export function f() {}\nexport { Kind, a as first };";
        let all = "+Cart: Cart.db +Cart.total Cart.sum Db: Db.load +Kind: +Kind.A a b +f +first";
        assert_eq!(outline("a.ts", text), all);
    }

    #[test]
    fn scripts_export_by_assignment() {
        let text = "const fs = require('fs');\nfunction Cart() {}\nCart.prototype.total = 0;\nfunction hidden() {}\n\
                    module.exports = { Cart };\nexports.empty = 0;";
        assert_eq!(outline("a.js", text), "+Cart +Cart.total hidden +empty");
        assert_eq!(outline("Price.vue", "<script setup>const a = 1</script>"), "+Price: a");
    }
}
