//! Finding the names that an entry declares, and each place that refers to one.

use std::collections::HashSet;
use std::ops::Range;

use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Ident, Item, Stmt, UseTree};

use super::captures::captures;
use super::scopes::NameKind::{self, Constant, Type, Value, Variable};
use super::scopes::{Meaning, Scopes};
use super::std_macros::{self, Arguments};
use super::tree::span;
use crate::engines::rust::source::lexer::{self, TokenKind};
use crate::engines::rust::source::macros;

/// Each level of macros is parsed anew with all that it holds, so deeper ones are not followed.
const MOST_NESTED_MACROS: usize = 8;

/// A place where a name is spelt, perhaps with `r#` or an escape.
pub struct Mention {
    pub name: String,
    pub range: Range<usize>,
}

/// Each mention of a declared name that can be renamed. `statements` were parsed from `source`.
pub fn renamable(source: &str, tokens: &[lexer::Token], statements: &[Stmt]) -> Vec<Mention> {
    let has = |word| tokens.iter().any(|token| token.name() == Some(word));
    let own_macro = |index: usize| match &tokens[..=index] {
        [.., before, name] if before.text == "as" => name.name(),
        so_far => macros::defined_name(so_far),
    };
    let mut finder = Finder {
        source,
        tokens,
        own_macros: (0..tokens.len()).filter_map(own_macro).collect(),
        may_derive_debug: has("Debug"),
        may_show_items: has("type_name") || has("type_name_of_val"),
        macro_depth: 0,
        scopes: Scopes::default(),
        mentions: Vec::new(),
        pinned: HashSet::new(),
    };
    finder.statements(statements);
    finder.mentions.retain(|mention| !finder.pinned.contains(&mention.name));
    finder.mentions
}

/// The words of any text, whether they are tokens or inside strings.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

struct Finder<'a> {
    source: &'a str,
    tokens: &'a [lexer::Token<'a>],
    /// The names that may not be those of `std`'s macros.
    own_macros: HashSet<&'a str>,
    /// Both of these can turn an item's name into text.
    may_derive_debug: bool,
    may_show_items: bool,
    macro_depth: usize,
    scopes: Scopes,
    mentions: Vec<Mention>,
    /// Names that stay, because some use of them cannot be followed.
    pinned: HashSet<String>,
}

fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

fn has_glob(tree: &UseTree) -> bool {
    match tree {
        UseTree::Glob(_) => true,
        UseTree::Path(path) => has_glob(&path.tree),
        UseTree::Group(group) => group.items.iter().any(has_glob),
        UseTree::Name(_) | UseTree::Rename(_) => false,
    }
}

impl Finder<'_> {
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let mark = self.scopes.mark();
        walk(self);
        self.scopes.go_back_to(mark);
    }

    /// Pins every name in `range`, and each that a string there could capture.
    fn pin(&mut self, range: Range<usize>) {
        let first = self.tokens.partition_point(|token| token.start < range.start);
        for token in self.tokens[first..].iter().take_while(|token| token.start < range.end) {
            self.pinned.extend(token.name().map(str::to_owned));
            if token.kind == TokenKind::Quoted {
                self.pinned.extend(captures(token.text).into_iter().map(|capture| capture.name));
            }
        }
    }

    fn declare(&mut self, ident: &Ident, kind: NameKind) {
        let name = name_of(ident);
        self.scopes.declare(&name, kind);
        self.mentions.push(Mention { name, range: span(ident) });
    }

    /// Notes a use of a name, if the entry has declared it as one of `kinds`.
    fn refer(&mut self, name: String, range: Range<usize>, kinds: &[NameKind]) {
        match self.scopes.meaning(&name, kinds) {
            Meaning::Declared => self.mentions.push(Mention { name, range }),
            Meaning::InDoubt => self.pinned.extend([name]),
            Meaning::Foreign => {}
        }
    }

    fn refer_to_value(&mut self, name: String, range: Range<usize>) {
        self.refer(name, range, &[Variable, Value, Constant, Type]);
    }

    fn statements(&mut self, statements: &[Stmt]) {
        let items = statements.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        if items.clone().any(|item| matches!(item, Item::Use(import) if has_glob(&import.tree))) {
            self.scopes.import_glob();
        }
        // An item is in scope throughout its block.
        items.for_each(|item| self.declare_item(item));
        statements.iter().for_each(|statement| self.visit_stmt(statement));
    }

    fn declare_item(&mut self, item: &Item) {
        let (ident, kind, has_attributes) = match item {
            Item::Fn(item) => (&item.sig.ident, Value, false),
            Item::Static(item) => (&item.ident, Value, false),
            Item::Const(item) if item.ident != "_" => (&item.ident, Constant, false),
            Item::Type(item) => (&item.ident, Type, false),
            Item::Enum(item) => (&item.ident, Type, !item.attrs.is_empty()),
            Item::Struct(item) => (&item.ident, Type, !item.attrs.is_empty()),
            Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => {
                return self.pin(span(ident));
            }
            _ => return,
        };
        if self.may_show_items || self.may_derive_debug && has_attributes {
            self.pin(span(ident));
        }
        self.declare(ident, kind);
    }

    /// Walks the arguments of one of `std`'s macros, unless `call` is no such thing.
    fn follow_macro(&mut self, call: &syn::Macro) -> Option<()> {
        let name = name_of(&call.path.segments.last()?.ident);
        if self.own_macros.contains(&*name) || self.macro_depth > MOST_NESTED_MACROS {
            return None;
        }
        match std_macros::arguments(&name, call)? {
            Arguments::List { values, format_string } => {
                self.format_arguments(&values, format_string);
            }
            Arguments::Match { value, pattern, guard } => {
                self.visit_expr(&value);
                self.scoped(|finder| {
                    finder.visit_pat(&pattern);
                    guard.iter().for_each(|guard| finder.visit_expr(guard));
                });
            }
        }
        Some(())
    }

    fn format_arguments(&mut self, arguments: &[Expr], format_string: Option<usize>) {
        for (index, argument) in arguments.iter().enumerate() {
            match argument {
                Expr::Lit(literal) if Some(index) == format_string => {
                    let Range { start, end } = span(literal);
                    for capture in captures(&self.source[start..end]) {
                        let range = start + capture.range.start..start + capture.range.end;
                        self.refer_to_value(capture.name, range);
                    }
                }
                Expr::Assign(named) if format_string.is_some_and(|string| index > string) => {
                    self.pin(span(&named.left));
                    self.visit_expr(&named.right);
                }
                _ => self.visit_expr(argument),
            }
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_block(&mut self, block: &'ast Block) {
        self.scoped(|finder| finder.statements(&block.stmts));
    }

    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Use(_) | Item::Mod(_) => self.pin(span(item)),
            _ => self.scoped(|finder| {
                finder.scopes.enter_item();
                visit::visit_item(finder, item);
            }),
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        self.pin(span(attribute));
    }

    fn visit_trait_item_fn(&mut self, function: &'ast syn::TraitItemFn) {
        self.scoped(|finder| visit::visit_trait_item_fn(finder, function));
    }

    fn visit_impl_item_fn(&mut self, function: &'ast syn::ImplItemFn) {
        self.scoped(|finder| visit::visit_impl_item_fn(finder, function));
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        self.scoped(|finder| visit::visit_arm(finder, arm));
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match expr {
            Expr::Path(named)
                if named.qself.is_none()
                    && named.path.leading_colon.is_none()
                    && named.path.segments.len() == 1 =>
            {
                let segment = &named.path.segments[0];
                self.refer_to_value(name_of(&segment.ident), span(&segment.ident));
                self.visit_path_arguments(&segment.arguments);
            }
            Expr::Let(binding) => {
                self.visit_expr(&binding.expr);
                self.visit_pat(&binding.pat);
            }
            Expr::If(branch) => {
                self.scoped(|finder| {
                    finder.visit_expr(&branch.cond);
                    finder.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.scoped(|finder| {
                    finder.visit_pat(&each.pat);
                    finder.visit_block(&each.body);
                });
            }
            Expr::Closure(_) | Expr::While(_) => {
                self.scoped(|finder| visit::visit_expr(finder, expr))
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if let (None, Some(first)) = (&path.leading_colon, path.segments.first()) {
            let kinds: &[_] = if path.segments.len() == 1 { &[Type, Constant] } else { &[Type] };
            self.refer(name_of(&first.ident), span(&first.ident), kinds);
        }
        visit::visit_path(self, path);
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let name = name_of(&pattern.ident);
        let may_be_variant = name.starts_with(char::is_uppercase);
        if self.scopes.meaning(&name, &[Type, Constant]) != Meaning::Foreign {
            self.refer_to_value(name.clone(), span(&pattern.ident));
            // Beside a type that is no value, it is a new variable all the same.
            self.scopes.declare(&name, Variable);
        } else if may_be_variant {
            self.pin(span(&pattern.ident));
        } else {
            self.declare(&pattern.ident, Variable);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_value(&mut self, field: &'ast syn::FieldValue) {
        if field.colon_token.is_none() {
            self.pin(span(&field.member));
        }
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &'ast syn::FieldPat) {
        if field.colon_token.is_none() {
            self.pin(span(&field.member));
        }
        visit::visit_field_pat(self, field);
    }

    /// Once imported, a variant in a pattern looks like a new variable.
    fn visit_variant(&mut self, variant: &'ast syn::Variant) {
        self.pin(span(&variant.ident));
        visit::visit_variant(self, variant);
    }

    fn visit_generic_param(&mut self, parameter: &'ast syn::GenericParam) {
        self.pin(span(parameter));
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.macro_depth += 1;
        if self.follow_macro(call).is_none() {
            self.pin(call.delimiter.span().join().byte_range());
        }
        self.macro_depth -= 1;
    }
}
