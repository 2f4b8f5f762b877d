//! Reads expressions, and notes those that are legal but unlikely to be meant.

use super::{Parser, Read, Stopped};
use crate::lang::c::repair::unit::Class;
use crate::lang::c::repair::vocabulary::{Role, library_role};

// Levels of precedence. A higher one binds more tightly.
const OR: u8 = 1;
const AND: u8 = 2;
const COMPARISONS: std::ops::RangeInclusive<u8> = 6..=7;
const SHIFT: u8 = 8;
const SUM: u8 = 9;

/// The outermost operation of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Constant,
    String,
    Name,
    /// Something else that can be assigned to, such as `a[i]`.
    Place,
    Call,
    Step,
    Unary,
    Not,
    /// A binary operation, with its precedence.
    Binary(u8),
    Choice,
    Assignment,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    form: Form,
    bracketed: bool,
}

impl From<Form> for Shape {
    fn from(form: Form) -> Shape {
        Shape { form, bracketed: false }
    }
}

impl Shape {
    fn is_truth(self) -> bool {
        self.form == Form::Not
            || matches!(self.form, Form::Binary(level) if level <= AND || COMPARISONS.contains(&level))
    }

    fn is_place(self) -> bool {
        matches!(self.form, Form::Name | Form::Place)
    }
}

impl Parser<'_> {
    /// Reads an expression that is there for its effect. Each comma in it costs `comma`.
    pub(super) fn action(&mut self, comma: u32) -> Read {
        loop {
            let is_discarded = self.text_at(1) == "void";
            let shape = self.assignment()?;
            if !is_discarded
                && !matches!(shape.form, Form::Call | Form::Step | Form::Assignment | Form::Choice)
            {
                self.odd(if matches!(shape.form, Form::Name | Form::Constant | Form::String) {
                    20
                } else {
                    14
                });
            } else if shape.bracketed {
                self.odd(4);
            }
            if !self.take(",") {
                return Ok(());
            }
            self.odd(comma);
        }
    }

    pub(super) fn test(&mut self) -> Read {
        let shape = self.value()?;
        if shape.form == Form::Assignment {
            self.odd(6);
        }
        Ok(())
    }

    /// Reads an expression that is there for its value.
    pub(super) fn value(&mut self) -> Read<Shape> {
        let mut shape = self.assignment()?;
        while self.take(",") {
            self.odd(16);
            shape = self.assignment()?;
            self.mean(",");
        }
        Ok(shape)
    }

    pub(super) fn assignment(&mut self) -> Read<Shape> {
        let left = self.binary(OR)?;
        let sign = self.text();
        if self.take("?") {
            self.deeper(Self::value)?;
            self.expect(":")?;
            self.deeper(Self::assignment)?;
            self.mean("?");
            return Ok(Form::Choice.into());
        } else if !sign.ends_with('=') || self.class_at(0) != Class::Sign {
            return Ok(left);
        } else if !left.is_place() {
            return Err(Stopped);
        }
        self.at += 1;
        let right = self.deeper(Self::assignment)?;
        if right.is_truth() && !right.bracketed {
            // Assigning a comparison, as in `c = getchar() != EOF`, suggests that brackets are missing.
            self.odd(4);
        } else if right.bracketed {
            // People seldom put brackets around the whole value that they assign.
            self.odd(if matches!(right.form, Form::Binary(SHIFT..)) { 3 } else { 1 });
        }
        self.mean(sign);
        Ok(Form::Assignment.into())
    }

    fn binary(&mut self, lowest: u8) -> Read<Shape> {
        let mut left = self.deeper(Self::unary)?;
        while let Some(level) = precedence(self.text()).filter(|level| *level >= lowest) {
            let sign = self.text();
            if left.form == Form::String && matches!(sign, "&" | "*" | "/" | "%") {
                return Err(Stopped);
            }
            self.at += 1;
            let right = self.binary(level + 1)?;
            for side in [left, right] {
                let is_mixed = level == OR && side.form == Form::Binary(AND) && !side.bracketed;
                if level > AND && side.is_truth() {
                    self.odd(6);
                } else if is_mixed
                    || level <= AND && matches!(side.form, Form::Constant | Form::Binary(SUM..))
                {
                    self.odd(3);
                }
            }
            // People bracket both sides of `&&` or neither.
            if level <= AND && left.bracketed != right.bracketed && left.form == right.form {
                self.odd(1);
            }
            self.mean(sign);
            left = Form::Binary(level).into();
        }
        Ok(left)
    }

    fn unary(&mut self) -> Read<Shape> {
        let sign = self.text();
        if sign == "(" && self.starts_type(1) {
            self.bracketed_type()?;
            if self.text() == "{" {
                self.initialiser()?;
                return self.suffixes(Form::Place.into());
            }
        } else if sign == "sizeof" && self.text_at(1) == "(" && self.starts_type(2) {
            self.at += 1;
            return self.bracketed_type().map(|()| Form::Constant.into());
        } else if matches!(sign, "sizeof" | "++" | "--" | "&" | "*" | "+" | "-" | "!" | "~") {
            self.at += 1;
        } else {
            let operand = self.operand()?;
            return self.suffixes(operand);
        }
        let operand = self.deeper(Self::unary)?;
        if matches!(sign, "++" | "--" | "&") && !operand.is_place() || sign == "*" && operand.is_truth() {
            self.odd(20);
        }
        self.mean(sign);
        self.mean("unary");
        Ok(Shape::from(match sign {
            "*" => Form::Place,
            "!" => Form::Not,
            "++" | "--" => Form::Step,
            _ => Form::Unary,
        }))
    }

    fn bracketed_type(&mut self) -> Read {
        self.expect("(")?;
        self.type_name()?;
        self.expect(")")
    }

    fn operand(&mut self) -> Read<Shape> {
        if self.take("(") {
            let inner = self.value()?;
            self.expect(")")?;
            if inner.bracketed || matches!(inner.form, Form::Name | Form::Constant | Form::String) {
                self.odd(3);
            } else if inner.form == Form::Call {
                self.odd(1);
            }
            return Ok(Shape { bracketed: true, ..inner });
        }
        match self.class_at(0) {
            Class::Name => {
                let name = self.name()?;
                let role = if self.text() == "(" { Role::Function(None) } else { Role::Value };
                self.analysis.used.push((name, role));
                Ok(Form::Name.into())
            }
            Class::Constant => {
                self.mean(self.text());
                self.at += 1;
                Ok(Form::Constant.into())
            }
            Class::String => {
                while self.class_at(0) == Class::String {
                    self.mean(self.text());
                    self.at += 1;
                }
                Ok(Form::String.into())
            }
            _ => Err(Stopped),
        }
    }

    fn suffixes(&mut self, mut shape: Shape) -> Read<Shape> {
        loop {
            let sign = self.text();
            let form = match sign {
                "(" if shape.is_place() => {
                    self.call()?;
                    Form::Call
                }
                "[" if shape.form != Form::Constant => {
                    self.expect("[")?;
                    if self.value()?.is_truth() {
                        self.odd(5);
                    }
                    self.expect("]")?;
                    Form::Place
                }
                "." | "->" if !matches!(shape.form, Form::Constant | Form::String) => {
                    self.at += 1;
                    let member = self.name()?;
                    self.analysis.used.push((member, Role::Member));
                    Form::Place
                }
                "++" | "--" if shape.is_place() => {
                    self.at += 1;
                    Form::Step
                }
                _ => return Ok(shape),
            };
            self.mean(sign);
            shape = form.into();
        }
    }

    fn call(&mut self) -> Read {
        let name = self.pieces[self.at - 1].text;
        let role = self.role_of(name).or_else(|| library_role(name));
        if role == Some(Role::Value) || name == "]" {
            self.odd(12);
        }
        let mut expected = if let Some(Role::Function(count)) = role { count } else { None };
        let mut count = 0;
        self.expect("(")?;
        self.mean("call");
        while self.text() != ")" || count > 0 {
            let start = self.at;
            // `va_arg` and `offsetof` take a type.
            let shape = if matches!(name, "va_arg" | "offsetof") && self.starts_type(0) {
                self.type_name().map(|()| Form::Constant.into())?
            } else {
                self.assignment()?
            };
            count += 1;
            if shape.is_truth() && !shape.bracketed {
                self.odd(5);
            }
            if shape.form == Form::String
                && expected.is_none()
                && (name.contains("printf") || name.contains("scanf"))
            {
                let values: usize =
                    self.pieces[start..self.at].iter().map(|it| conversions(it.text, name)).sum();
                expected = Some(count + values);
            }
            if !self.take(",") {
                break;
            }
        }
        self.expect(")")?;
        if let Some(expected) = expected.filter(|expected| *expected != count) {
            self.odd(if count < expected { 13 } else { 10 });
        }
        Ok(())
    }
}

fn precedence(sign: &str) -> Option<u8> {
    Some(match sign {
        "||" => OR,
        "&&" => AND,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => SHIFT,
        "+" | "-" => SUM,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}

/// How many values `format` asks for when it is given to `function`.
fn conversions(format: &str, function: &str) -> usize {
    let values = |rest: &str| match rest.trim_start_matches(['-', '.']).starts_with('*') {
        true if function.contains("scanf") => 0,
        true => 2,
        // Microsoft's versions take each buffer's size as well.
        false
            if function.ends_with("scanf_s")
                && rest.trim_start_matches(char::is_numeric).starts_with(['s', 'c']) =>
        {
            2
        }
        false => 1,
    };
    format.split("%%").flat_map(|part| part.split('%').skip(1)).map(values).sum()
}
