//! Works out C's integer constant expressions, for `#if`, array sizes and named constants.

/// The value of the expression made of `words`, or `None` if it is not an integer constant.
pub fn value(words: &[&str], named: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut evaluator = Evaluator { words, named };
    evaluator.choice(0).filter(|_| evaluator.words.is_empty())
}

/// The value of an integer or character literal.
pub fn literal(word: &str) -> Option<i64> {
    if let Some(quoted) = word.strip_prefix('\'') {
        return character(quoted.strip_suffix('\'')?);
    }
    let lower = word.to_ascii_lowercase();
    let digits = lower.trim_end_matches(['u', 'l']);
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (rest, 16),
        Some(("0b", rest)) => (rest, 2),
        _ => (digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    i64::from_str_radix(digits, radix).ok()
}

/// An expression that nests deeper has no value, so that it cannot overflow the stack.
const DEEPEST: usize = 100;

/// The binary operators by precedence, from those that bind most loosely.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

struct Evaluator<'r> {
    words: &'r [&'r str],
    named: &'r dyn Fn(&str) -> Option<i64>,
}

impl Evaluator<'_> {
    fn take(&mut self, word: &str) -> Option<()> {
        self.words = self.words.split_first().filter(|(first, _)| **first == word)?.1;
        Some(())
    }

    fn choice(&mut self, depth: usize) -> Option<i64> {
        let condition = self.binary(0, depth)?;
        if self.take("?").is_none() {
            return Some(condition);
        }
        let yes = self.choice(depth + 1)?;
        self.take(":")?;
        let no = self.choice(depth + 1)?;
        Some(if condition != 0 { yes } else { no })
    }

    fn binary(&mut self, loosest: usize, depth: usize) -> Option<i64> {
        let mut left = self.operand(depth)?;
        while let [operator, rest @ ..] = self.words
            && let Some(level) = OPERATORS.iter().position(|level| level.contains(operator))
            && level >= loosest
        {
            self.words = rest;
            left = apply(left, operator, self.binary(level + 1, depth + 1)?)?;
        }
        Some(left)
    }

    fn operand(&mut self, depth: usize) -> Option<i64> {
        let (&word, rest) = self.words.split_first().filter(|_| depth < DEEPEST)?;
        self.words = rest;
        let is_type =
            |word: &&&str| matches!(**word, "int" | "char" | "short" | "long" | "signed" | "unsigned");
        match word {
            "+" => self.operand(depth + 1),
            "-" => self.operand(depth + 1)?.checked_neg(),
            "~" => Some(!self.operand(depth + 1)?),
            "!" => Some((self.operand(depth + 1)? == 0).into()),
            "(" => {
                let cast = rest.iter().take_while(is_type).count();
                self.words = &rest[cast..];
                if cast > 0 {
                    return self.take(")").and_then(|()| self.operand(depth + 1));
                }
                self.choice(depth + 1).filter(|_| self.take(")").is_some())
            }
            "true" => Some(1),
            "false" => Some(0),
            _ if word.starts_with(|c: char| c.is_alphabetic() || c == '_') => (self.named)(word),
            _ => literal(word),
        }
    }
}

fn apply(left: i64, operator: &str, right: i64) -> Option<i64> {
    match operator {
        "||" => Some((left != 0 || right != 0).into()),
        "&&" => Some((left != 0 && right != 0).into()),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        "<<" => left.checked_shl(right.try_into().ok()?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        _ => left.checked_rem(right),
    }
}

fn character(spelt: &str) -> Option<i64> {
    match spelt.as_bytes() {
        [plain] | [b'\\', plain @ (b'\\' | b'\'' | b'"' | b'?')] => Some((*plain).into()),
        [b'\\', b'x', ..] => i64::from_str_radix(&spelt[2..], 16).ok(),
        [b'\\', b'0'..=b'7', ..] => i64::from_str_radix(&spelt[1..], 8).ok(),
        // These letters stand for the codes from 7 on, in this order.
        [b'\\', letter] => {
            b"abtnvfr".iter().zip(7..).find(|(known, _)| *known == letter).map(|(_, code)| code)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::syntax::tokens::tokens;

    fn of(expression: &str) -> Option<i64> {
        let words: Vec<_> = tokens(expression).iter().map(|token| token.text).collect();
        value(&words, &|name| (name == "TEN").then_some(10))
    }

    #[test]
    fn expressions_have_the_value_that_c_gives_them() {
        for (expression, expected) in [
            ("1 + 2 * 3 - 4 - 1", 2),
            ("1 << 2 + 1 | 1", 9),
            ("(-1)", -1),
            ("-7 / 2 + -7 % 2", -4),
            ("0x1Fu + 010 + 0b11 + 5L + 0", 47),
            ("'a' + '\\n' + '\\0' + '\\x10' + '\\''", 162),
            ("TEN > 3 && !0 ? ~0 : 2", -1),
            ("(unsigned char) TEN", 10),
        ] {
            assert_eq!(of(expression), Some(expected), "{expression}");
        }
    }

    #[test]
    fn what_is_no_integer_constant_has_no_value() {
        for expression in ["", "1.5", "\"a\"", "1 / 0", "1 << 99", "f(1)", "(1", "1 2", "other", "'é'", "'"]
        {
            assert_eq!(of(expression), None, "{expression}");
        }
        assert_eq!(of(&"(".repeat(100_000)), None);
    }
}
