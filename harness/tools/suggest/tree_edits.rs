//! Edits that need the syntax tree: simpler expressions, and fewer or merged statements.

use std::collections::BTreeMap;
use std::ops::Range;

use syn::visit::{
    Visit, {self},
};
use syn::{BinOp, Block, Expr, Item, Lit, Local, Pat, Stmt};

use super::edit::{Edit, EditKind};
use crate::engines::rust::source::lexer::Token;
use crate::engines::rust::source::minify::free_letters;
use crate::engines::rust::source::tree::span;

pub fn edits(source: &str, tokens: &[Token], statements: &[Stmt]) -> Vec<Edit> {
    let mut finder = Finder {
        source,
        tokens,
        edits: Vec::new(),
        enclosing: Vec::new(),
        repeats: BTreeMap::new(),
    };
    finder.statements(statements, source.len());
    finder.hoists();
    finder.edits
}

struct Finder<'a> {
    source: &'a str,
    tokens: &'a [Token<'a>],
    edits: Vec<Edit>,
    /// Where each statement starts that the walk is in, the outermost first.
    enclosing: Vec<usize>,
    /// Each expression's text, with its occurrences.
    repeats: BTreeMap<&'a str, Vec<Occurrence>>,
}

/// Where an expression is, and where each statement around it starts.
type Occurrence = (Range<usize>, Vec<usize>);

/// The expressions directly inside one, and the value of any block there.
struct Children(Vec<Range<usize>>);

impl Visit<'_> for Children {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0.push(span(expr));
    }

    fn visit_block(&mut self, block: &Block) {
        self.0.push(inside(block));
    }
}

fn inside(block: &Block) -> Range<usize> {
    span(block).start + 1..span(block).end - 1
}

/// The value of arithmetic on literals.
fn constant(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Paren(inner) => constant(&inner.expr),
        Expr::Cast(cast) => constant(&cast.expr),
        Expr::Binary(sum) => {
            let (left, right) = (constant(&sum.left)?, constant(&sum.right)?);
            match sum.op {
                BinOp::Add(_) => left.checked_add(right),
                BinOp::Sub(_) => left.checked_sub(right),
                BinOp::Mul(_) => left.checked_mul(right),
                BinOp::Div(_) => left.checked_div(right),
                BinOp::Shl(_) => left.checked_shl(right.try_into().ok()?),
                _ => None,
            }
        }
        _ => None,
    }
}

impl<'a> Finder<'a> {
    fn text(&self, node: &impl syn::spanned::Spanned) -> &'a str {
        &self.source[span(node)]
    }

    fn change(&mut self, expr: &Expr, new: String) {
        self.edits.push(Edit::new(EditKind::Change, span(expr), new));
    }

    /// The statements of a block that ends at `end`.
    fn statements(&mut self, statements: &[Stmt], end: usize) {
        for (index, statement) in statements.iter().enumerate() {
            self.edits.push(Edit::new(EditKind::Delete, span(statement), ""));
            match statement {
                Stmt::Local(local) => {
                    if let (Some(name), Some(init)) = (simple_name(&local.pat), &local.init) {
                        self.inline(
                            statement,
                            &name,
                            self.text(&init.expr),
                            span(statement).end..end,
                        );
                    }
                    for later in &statements[index + 1..] {
                        if let Stmt::Local(later) = later {
                            self.merge(local, later);
                        }
                    }
                }
                Stmt::Item(Item::Const(item)) => {
                    self.inline(statement, &item.ident.to_string(), self.text(&item.expr), 0..end);
                    let new = format!("let {}={};", item.ident, self.text(&item.expr));
                    self.edits.push(Edit::new(EditKind::Change, span(statement), new));
                }
                _ => {}
            }
            if let Some(next) =
                statements.get(index + 1).filter(|next| self.text(next).ends_with([';', '}']))
            {
                let swapped = [self.text(next), self.text(statement)].concat();
                self.edits.push(Edit::new(
                    EditKind::Reorder,
                    span(statement).start..span(next).end,
                    swapped,
                ));
            }
            self.enclosing.push(span(statement).start);
            self.visit_stmt(statement);
            self.enclosing.pop();
        }
    }

    /// Deletes `statement`, and puts `value` for each `name` within `scope`.
    fn inline(&mut self, statement: &Stmt, name: &str, value: &str, scope: Range<usize>) {
        let is_use = |token: &&Token| {
            token.text == name
                && scope.contains(&token.start)
                && !span(statement).contains(&token.start)
        };
        for value in [value.to_owned(), format!("({value})")] {
            let edit = Edit::new(EditKind::Inline, span(statement), "");
            self.edits.push(
                self.tokens
                    .iter()
                    .filter(is_use)
                    .fold(edit, |edit, token| edit.and(token.span(), &value)),
            );
        }
    }

    /// Two `let`s as one with a tuple, in the place of either.
    fn merge(&mut self, first: &Local, second: &Local) {
        let sides = |local: &Local| {
            let (pattern, value) = (untyped(&local.pat), &*local.init.as_ref()?.expr);
            let bare = |text: &'a str| {
                if matches!((pattern, value), (Pat::Tuple(_), Expr::Tuple(_))) {
                    &text[1..text.len() - 1]
                } else {
                    text
                }
            };
            Some((bare(self.text(pattern)), bare(self.text(value))))
        };
        let (Some(one), Some(other)) = (sides(first), sides(second)) else { return };
        let mut merged = vec![format!("let({},{})=({},{});", one.0, other.0, one.1, other.1)];
        if one.1 == other.1 {
            merged.push(format!("let {}@{}={};", one.0, other.0, one.1));
        }
        for merged in merged {
            self.edits.push(Edit::new(EditKind::Merge, span(first), &merged).and(span(second), ""));
            self.edits.push(Edit::new(EditKind::Merge, span(second), merged).and(span(first), ""));
        }
    }

    /// A `let` for each expression that is repeated, before each statement that encloses its first use.
    fn hoists(&mut self) {
        let Some(name) = free_letters(self.source).next() else { return };
        for (text, places) in
            self.repeats.iter().filter(|(text, places)| places.len() > 1 && text.len() > 2)
        {
            for &start in &places[0].1 {
                let edit = Edit::new(EditKind::Hoist, start..start, format!("let {name}={text};"));
                self.edits.push(
                    places.iter().fold(edit, |edit, (place, _)| edit.and(place.clone(), name)),
                );
            }
        }
    }

    fn simpler_branch(&mut self, expr: &Expr, branch: &syn::ExprIf) {
        let condition = self.text(&branch.cond);
        let then = &self.source[inside(&branch.then_branch)];
        match (&branch.else_branch, &branch.then_branch.stmts[..]) {
            (None, [Stmt::Expr(Expr::Assign(set), _)]) => {
                self.change(expr, format!("{}|={condition};", self.text(&set.left)))
            }
            (None, [Stmt::Expr(Expr::Return(_), _)]) => {
                self.change(expr, format!("({condition})&&{};", then.trim_end_matches(';')))
            }
            (Some((_, other)), _) => {
                let other = self
                    .text(other)
                    .strip_prefix('{')
                    .and_then(|other| other.strip_suffix('}'))
                    .unwrap_or_default();
                self.change(expr, format!("[{other},{then}][({condition})as usize]"));
                self.change(
                    expr,
                    format!("({condition}).then(||{})", then.strip_prefix("Some").unwrap_or(then)),
                );
                self.change(
                    expr,
                    format!("if {}{{{other}}}else{{{then}}}", condition.trim_start_matches('!')),
                );
            }
            _ => {}
        }
    }

    fn simpler_call(&mut self, expr: &Expr, call: &syn::ExprMethodCall) {
        let receiver = self.text(&call.receiver);
        let Some(argument) = call.args.first().map(|argument| self.text(argument)) else { return };
        match (&*call.method.to_string(), receiver.trim_matches(['(', ')']).split_once("..")) {
            ("contains", Some((low, high))) => {
                let value = argument.trim_start_matches('&');
                self.change(expr, format!("{value}>={low}&&{value}<{high}"));
            }
            ("then_some", _) => self.change(expr, format!("{receiver}.then(||{argument})")),
            ("pow", _) => self.change(expr, format!("{receiver}*{receiver}")),
            _ => {}
        }
    }

    fn simpler_operation(&mut self, expr: &Expr, operation: &syn::ExprBinary) {
        let (left, sign, right) =
            (self.text(&operation.left), self.text(&operation.op), self.text(&operation.right));
        let mirrored = match sign {
            "<" => ">",
            ">" => "<",
            "<=" => ">=",
            ">=" => "<=",
            _ => sign,
        };
        if mirrored != sign
            || matches!(sign, "+" | "*" | "&" | "|" | "^" | "==" | "!=" | "&&" | "||")
        {
            self.edits.push(Edit::new(
                EditKind::Reorder,
                span(expr),
                format!("{right} {mirrored} {left}"),
            ));
        }
        // In `a+1+b>=4`, the constant can cross to the other side.
        let Some(bound) = constant(&operation.right).filter(|_| mirrored != sign || sign == "==")
        else {
            return;
        };
        for pair in
            self.tokens.windows(2).filter(|pair| span(&operation.left).contains(&pair[0].start))
        {
            if let ("+" | "-", Ok(term)) =
                (pair[0].text, format!("{}{}", pair[0].text, pair[1].text).parse::<i64>())
            {
                let edit = Edit::new(EditKind::MoveAcross, pair[0].start..pair[1].span().end, "");
                self.edits.push(
                    edit.and(span(&operation.right), bound.saturating_sub(term.into()).to_string()),
                );
            }
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_block(&mut self, block: &'ast Block) {
        self.statements(&block.stmts, span(block).end);
    }

    fn visit_pat_type(&mut self, typed: &'ast syn::PatType) {
        self.edits.push(Edit::new(EditKind::Infer, span(&typed.pat).end..span(typed).end, ""));
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        self.repeats.entry(self.text(expr)).or_default().push((span(expr), self.enclosing.clone()));
        let mut children = Children(Vec::new());
        visit::visit_expr(&mut children, expr);
        for child in children.0 {
            self.edits.push(Edit::new(EditKind::Reduce, span(expr), &self.source[child]));
        }
        if let Some(value) = constant(expr) {
            self.edits.push(Edit::new(EditKind::Fold, span(expr), value.to_string()));
        }
        match expr {
            Expr::If(branch) => self.simpler_branch(expr, branch),
            Expr::MethodCall(call) => self.simpler_call(expr, call),
            Expr::Binary(operation) => self.simpler_operation(expr, operation),
            Expr::Assign(set) => {
                let target = self.text(&set.left);
                if let Some((sign, rest)) = self
                    .text(&set.right)
                    .strip_prefix(target)
                    .and_then(|rest| rest.split_at_checked(1))
                {
                    self.change(expr, format!("{target}{sign}={}", rest.trim_start_matches(sign)));
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

fn untyped(pattern: &Pat) -> &Pat {
    if let Pat::Type(typed) = pattern { &typed.pat } else { pattern }
}

fn simple_name(pattern: &Pat) -> Option<String> {
    if let Pat::Ident(name) = untyped(pattern) { Some(name.ident.to_string()) } else { None }
}
