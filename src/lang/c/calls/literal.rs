//! Reads a value that a case writes out, such as `{3, 9, 2}`, `[1, 2]` or `&5`, and checks it against its type.

use std::sync::LazyLock;

use regex::Regex;

use super::code::{Code, is_opening, split, text};
use crate::lang::c::inspect::{Members, Shape, TypeId, Types};
use crate::lang::c::syntax::tokens::Kind;

/// A literal as `runtime/make.c` takes it.
#[derive(Default)]
pub struct Literal {
    pub text: String,
    /// The C expressions for which it has a `?`, such as the name of a constant.
    pub numbers: Vec<String>,
}

/// Whether it is a value written out, as against an expression for the compiler.
pub fn is_literal(code: Code) -> bool {
    match code {
        [first, rest @ ..] if first.text == "&" => is_literal(rest),
        [first, ..] if matches!(first.text, "{" | "[") => items(code).is_some(),
        _ => is_plain(code),
    }
}

impl Literal {
    /// The error says why it is no value of that type.
    pub fn of(code: Code, type_: TypeId, types: &Types) -> Result<Literal, String> {
        let mut literal = Literal::default();
        literal.value(code, type_, types)?;
        Ok(literal)
    }

    fn value(&mut self, code: Code, type_: TypeId, types: &Types) -> Result<(), String> {
        let wanted = |what: &str| Err(format!("`{}` stands where {what} should", text(code)));
        let is_string = matches!(code, [it] if it.text.starts_with('"')) && is_plain(code);
        let is_byte = |id: TypeId| types.shape(id) == &Shape::Char || types.base_name(id).ends_with(" char");
        match (types.shape(type_), items(code)) {
            (Shape::Pointer { .. }, _) if matches!(code, [it] if matches!(it.text, "NULL" | "0")) => {
                self.text += "NULL"
            }
            _ if types.is_hidden(type_) => return wanted("a variable"),
            (Shape::Pointer { target, .. }, _) if is_string && is_byte(*target) => self.text += code[0].text,
            (Shape::Array { item, .. }, _) if is_string && is_byte(*item) => self.text += code[0].text,
            (Shape::Pointer { target, .. }, None) if code.first().is_some_and(|it| it.text == "&") => {
                self.text += "&";
                self.value(&code[1..], *target, types)?;
            }
            (Shape::Pointer { target, .. }, Some(items)) => match types.node(type_) {
                Some(node) if node.links.len() > 1 && items.is_empty() => self.text += "NULL",
                Some(node) if node.links.len() > 1 => self.members(code, node, types)?,
                Some(Members { values, .. }) if values.len() == 1 => {
                    self.list(&items, |it, _, item| it.value(item, values[0].1, types))?
                }
                Some(node) => {
                    let values = Members { values: node.values.clone(), ..Members::default() };
                    self.list(&items, |it, _, item| it.members(item, &values, types))?
                }
                None => {
                    let lengths: Vec<_> =
                        items.iter().map(|row| self::items(row).map(|it| it.len())).collect();
                    let are_rows = matches!(types.shape(*target), Shape::Array { length: None, .. });
                    if are_rows && lengths.iter().any(|it| it.is_none() || *it != lengths[0]) {
                        return wanted("rows of one length");
                    }
                    self.list(&items, |it, _, item| it.value(item, *target, types))?
                }
            },
            (Shape::Pointer { target, .. }, None) if is_byte(*target) => return wanted("a string"),
            (Shape::Pointer { .. }, None) => return wanted("`{...}`, `&` with a value, or NULL"),
            (Shape::Array { item, length }, Some(items)) if length.is_none_or(|it| items.len() <= it) => {
                self.list(&items, |it, _, code| it.value(code, *item, types))?
            }
            (Shape::Array { length, .. }, _) => {
                return wanted(&format!("up to {} values in braces", length.unwrap_or(0)));
            }
            (Shape::Struct(members), _) => self.members(code, members, types)?,
            (_, None) if !is_string && !code.is_empty() && !["&", "NULL", "."].contains(&code[0].text) => {
                if is_plain(code) {
                    self.text.extend(code.iter().map(|token| token.text));
                } else {
                    self.text += "?";
                    self.numbers.push(text(code));
                }
            }
            _ => return wanted("a number"),
        }
        Ok(())
    }

    fn members(&mut self, code: Code, members: &Members, types: &Types) -> Result<(), String> {
        let all: Vec<&(String, TypeId)> = members.values.iter().chain(&members.links).collect();
        let is_in_order =
            |items: &Vec<Code>| items.iter().all(|it| it.first().is_some_and(|it| it.text != "."));
        match items(code).filter(|items| items.len() <= all.len() && is_in_order(items)) {
            Some(items) => self.list(&items, |it, at, item| it.value(item, all[at].1, types)),
            None => {
                let names: Vec<&str> = all.iter().map(|(name, _)| name.as_str()).collect();
                Err(format!(
                    "`{}` stands where a struct should, with values for `{{{}}}`",
                    text(code),
                    names.join(", ")
                ))
            }
        }
    }

    fn list(
        &mut self,
        items: &[Code],
        mut add: impl FnMut(&mut Literal, usize, Code) -> Result<(), String>,
    ) -> Result<(), String> {
        self.text += "{";
        for (at, item) in items.iter().enumerate() {
            self.text += if at == 0 { "" } else { ", " };
            add(self, at, item)?;
        }
        self.text += "}";
        Ok(())
    }
}

/// What stands between its braces or brackets, if those are the whole of it.
pub fn items<'c, 't>(code: Code<'c, 't>) -> Option<Vec<Code<'c, 't>>> {
    let is_list = matches!(code.first()?.text, "{" | "[") && is_opening(code);
    is_list.then(|| split(&code[1..code.len() - 1], ","))
}

/// One number, character or string that the runtime can read by itself.
fn is_plain(code: Code) -> bool {
    let is_number = |text: &str| {
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let is_whole = digits == "0" || !digits.starts_with('0') && digits.parse::<u64>().is_ok();
        is_whole || digits.contains('.') && !digits.contains(['e', 'E']) && digits.parse::<f64>().is_ok()
    };
    match code {
        [sign, it] => sign.text == "-" && it.kind == Kind::Number && is_number(it.text),
        [it] if it.kind == Kind::Literal => {
            static CLOSED: LazyLock<Regex> = LazyLock::new(|| {
                Regex::new(r#"^("([^"\\\n]|\\.)*"|'([ -&(-\[\]-~]|\\[^x])')$"#).expect("a fixed pattern")
            });
            CLOSED.is_match(it.text)
        }
        [it] => matches!(it.text, "NULL" | "true" | "false") || it.kind == Kind::Number && is_number(it.text),
        _ => false,
    }
}
