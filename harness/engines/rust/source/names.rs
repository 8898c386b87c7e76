//! Finding the names that an entry declares, and each place that refers to one.

use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{
    Visit, {self},
};
use syn::{Block, Expr, Ident, Item, Pat, Stmt, Token};

use super::tree::span;

/// Macros of `std` whose arguments are expressions, with the place of their format string.
const MACROS: [(&str, Option<usize>); 20] = [
    ("vec", None),
    ("dbg", None),
    ("format", Some(0)),
    ("format_args", Some(0)),
    ("print", Some(0)),
    ("println", Some(0)),
    ("eprint", Some(0)),
    ("eprintln", Some(0)),
    ("panic", Some(0)),
    ("todo", Some(0)),
    ("unreachable", Some(0)),
    ("unimplemented", Some(0)),
    ("write", Some(1)),
    ("writeln", Some(1)),
    ("assert", Some(1)),
    ("debug_assert", Some(1)),
    ("assert_eq", Some(2)),
    ("assert_ne", Some(2)),
    ("debug_assert_eq", Some(2)),
    ("debug_assert_ne", Some(2)),
];

/// Each place of a declared name that can be renamed, in order. The statements were parsed from
/// `source`, which has been tightened.
pub fn renamable(source: &str, statements: &[Stmt]) -> Vec<Range<usize>> {
    let mut finder = Finder {
        source,
        locals: Vec::new(),
        items: Vec::new(),
        places: Vec::new(),
        pinned: HashSet::new(),
    };
    finder.statements(statements);
    let mut places = finder.places;
    places.retain(|place| !finder.pinned.contains(source[place.clone()].trim_start_matches("r#")));
    places.sort_by_key(|place| place.start);
    places.dedup();
    places
}

/// The words of any text, whether they are tokens or inside strings.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The names that a format string captures, as ranges of its literal: `{name}` and `{:name$}`.
pub fn captures(literal: &str) -> Vec<Range<usize>> {
    let literal = literal.replace("\\\\", "  ").replace("\\u{", "   ").replace("{{", "  ");
    let is_name_part = |c: char| c.is_alphanumeric() || c == '_';
    let mut ranges = Vec::new();
    for (open, _) in literal.match_indices('{') {
        let inside = literal[open + 1..].split('}').next().unwrap_or_default();
        ranges.push(open + 1..open + 1 + inside.find(|c| !is_name_part(c)).unwrap_or(inside.len()));
        for (dollar, _) in inside.match_indices('$') {
            let name = inside[..dollar].rsplit(|c| !is_name_part(c)).next().unwrap_or_default();
            // In `{:0width$}` the zero is a flag.
            ranges.push(open + 1 + dollar - name.trim_start_matches('0').len()..open + 1 + dollar);
        }
    }
    ranges.retain(|range| !range.is_empty());
    ranges
}

#[derive(Clone, Copy, PartialEq)]
enum ItemKind {
    /// A function or a static: only an expression names it.
    Value,
    /// A constant, which a generic argument can name too.
    Constant,
    /// A type, which can start any path.
    Type,
}

struct Finder<'a> {
    source: &'a str,
    /// The variables and the items in scope.
    locals: Vec<String>,
    items: Vec<(String, ItemKind)>,
    places: Vec<Range<usize>>,
    /// Names that stay, because some use of them cannot be followed.
    pinned: HashSet<&'a str>,
}

impl Finder<'_> {
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let (locals, items) = (self.locals.len(), self.items.len());
        walk(self);
        self.locals.truncate(locals);
        self.items.truncate(items);
    }

    fn pin(&mut self, range: Range<usize>) {
        self.pinned.extend(words(&self.source[range]));
    }

    fn item_kind(&self, name: &str) -> Option<ItemKind> {
        self.items.iter().rfind(|(known, _)| known == name).map(|(_, kind)| *kind)
    }

    fn is_value(&self, name: &str) -> bool {
        self.locals.iter().any(|local| local == name) || self.item_kind(name).is_some()
    }

    fn statements(&mut self, statements: &[Stmt]) {
        // An item is in scope throughout its block.
        for statement in statements {
            let (ident, kind) = match statement {
                Stmt::Item(Item::Fn(item)) => (&item.sig.ident, ItemKind::Value),
                Stmt::Item(Item::Static(item)) => (&item.ident, ItemKind::Value),
                Stmt::Item(Item::Const(item)) if item.ident != "_" => {
                    (&item.ident, ItemKind::Constant)
                }
                Stmt::Item(Item::Type(item)) => (&item.ident, ItemKind::Type),
                Stmt::Item(Item::Enum(item)) => (&item.ident, ItemKind::Type),
                Stmt::Item(Item::Struct(item)) => (&item.ident, ItemKind::Type),
                _ => continue,
            };
            // A derived `Debug` prints the type's name.
            if self.source[span(statement).start..span(ident).start].contains("Debug") {
                self.pin(span(ident));
            }
            self.items.push((ident.to_string(), kind));
            self.places.push(span(ident));
        }
        statements.iter().for_each(|statement| self.visit_stmt(statement));
    }

    fn format_arguments(&mut self, arguments: &[Expr], format_string: Option<usize>) {
        for (index, argument) in arguments.iter().enumerate() {
            match argument {
                Expr::Lit(literal) if Some(index) == format_string => {
                    let literal = span(literal);
                    for range in captures(&self.source[literal.clone()]) {
                        let place = literal.start + range.start..literal.start + range.end;
                        if self.is_value(&self.source[place.clone()]) {
                            self.places.push(place);
                        }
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
            _ => {
                let outer = mem::take(&mut self.locals);
                visit::visit_item(self, item);
                self.locals = outer;
            }
        }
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
                if self.is_value(&segment.ident.to_string()) {
                    self.places.push(span(&segment.ident));
                }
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
            match self.item_kind(&first.ident.to_string()) {
                Some(ItemKind::Type) => self.places.push(span(&first.ident)),
                Some(ItemKind::Constant) if path.segments.len() == 1 => {
                    self.places.push(span(&first.ident))
                }
                _ => {}
            }
        }
        visit::visit_path(self, path);
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let name = pattern.ident.to_string();
        if self.item_kind(&name).is_some_and(|kind| kind != ItemKind::Value) {
            self.places.push(span(&pattern.ident));
        } else if name.starts_with(char::is_uppercase) {
            // It may be a variant such as `None`, rather than a new variable.
            self.pin(span(&pattern.ident));
        } else {
            self.places.push(span(&pattern.ident));
            self.locals.push(name);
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
        let name =
            call.path.segments.last().map(|last| Ident::to_string(&last.ident)).unwrap_or_default();
        let is_own = self.source.contains(&format!("macro_rules!{name}"));
        let known = MACROS.iter().find(|(known, _)| *known == name && !is_own);
        if let (Some((_, format_string)), Ok(arguments)) =
            (known, arguments.parse2(call.tokens.clone()))
        {
            self.format_arguments(&arguments, *format_string);
        } else if let ("matches", false, Ok((value, pattern, guard))) =
            (&*name, is_own, matches_arguments.parse2(call.tokens.clone()))
        {
            self.visit_expr(&value);
            self.scoped(|finder| {
                finder.visit_pat(&pattern);
                guard.iter().for_each(|guard| finder.visit_expr(guard));
            });
        } else {
            self.pin(span(call));
        }
    }
}

/// Expressions between commas, or `vec!`'s two around a semicolon.
fn arguments(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut list: Vec<_> = Vec::new();
    if !input.is_empty() {
        list.push(input.parse()?);
        input.parse::<Option<Token![;]>>()?;
        input.parse::<Option<Token![,]>>()?;
    }
    list.extend(Punctuated::<Expr, Token![,]>::parse_terminated(input)?);
    Ok(list)
}

fn matches_arguments(input: ParseStream) -> syn::Result<(Expr, Pat, Option<Expr>)> {
    let value = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((value, pattern, guard))
}
