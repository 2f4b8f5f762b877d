//! Spells alike the statements that mean the same, since a copier swaps one spelling for the other.

use crate::lang::c::syntax::tokens::{Kind, Token};

/// What ends one side of a comparison, outside any brackets of its own.
const ENDS_OF_A_SIDE: [&str; 22] = [
    "<", ">", "<=", ">=", "==", "!=", "&&", "||", "=", "+=", "?", ":", ",", "return", "if", "elif", "else",
    "while", "for", "and", "or", "not",
];
/// A longer side is left where it is, so that a statement takes time in proportion to its length.
const LONGEST_SIDE: usize = 40;

pub fn respelt(tokens: Vec<Token>) -> Vec<Token> {
    let mut tokens = as_change(tokens);
    for at in 0..tokens.len() {
        turn_comparison(&mut tokens, at);
    }
    tokens
}

/// 1 for an opening bracket, -1 for a closing one, and 0 for any other token.
pub fn nesting(token: &Token) -> isize {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// `i++`, `++i` and `i = i + 1` all become `i += 1`.
fn as_change(tokens: Vec<Token>) -> Vec<Token> {
    const CHANGES: [&str; 5] = ["+=", "-=", "*=", "/=", "%="];
    let change = |sign: &str| CHANGES.into_iter().find(|it| it.starts_with(sign));
    match &tokens[..] {
        [name, sign] | [sign, name] if matches!(sign.text, "++" | "--") => {
            let text = if sign.text == "++" { "+=" } else { "-=" };
            vec![*name, Token { text, ..*sign }, Token { kind: Kind::Number, text: "1", ..*sign }]
        }
        [name, equals, again, sign, rest @ ..] if equals.text == "=" && name.text == again.text => {
            match change(sign.text) {
                Some(text) => [&[*name, Token { text, ..*sign }], rest].concat(),
                None => tokens,
            }
        }
        _ => tokens,
    }
}

/// `a > b` becomes `b < a`. For `==` and `!=` the longer side comes first, and a name before a number.
fn turn_comparison(tokens: &mut [Token], at: usize) -> Option<()> {
    let text = match tokens[at].text {
        ">" => "<",
        ">=" => "<=",
        sign @ ("==" | "!=") => sign,
        _ => return None,
    };
    let (start, end) =
        (at - side_length(tokens[..at].iter().rev(), -1)?, at + 1 + side_length(tokens[at + 1..].iter(), 1)?);
    let size = |side: &[Token]| (side.len(), side.iter().filter(|it| it.kind == Kind::Word).count());
    let (left, right) = (&tokens[start..at], &tokens[at + 1..end]);
    if text != tokens[at].text || size(left) < size(right) {
        let turned = [right, &[Token { text, ..tokens[at] }], left].concat();
        tokens[start..end].copy_from_slice(&turned);
    }
    Some(())
}

/// The tokens lead away from the sign: to the right if `direction` is 1, and to the left if it is -1.
fn side_length<'t>(tokens: impl Iterator<Item = &'t Token<'t>>, direction: isize) -> Option<usize> {
    let mut depth = 0;
    let side = tokens.take(LONGEST_SIDE).take_while(|token| {
        depth += nesting(token) * direction;
        depth > 0 || (depth == 0 && !ENDS_OF_A_SIDE.contains(&token.text))
    });
    Some(side.count()).filter(|length| (1..LONGEST_SIDE).contains(length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::syntax::tokens::tokens;

    #[test]
    fn a_comparison_is_read_alike_from_either_side() {
        let read = |text| respelt(tokens(text)).iter().map(|it| it.text).collect::<String>();
        let plain = "if(i<n-1&&(c=f(a,b))!=EOF||s[i]<=9||k==0)";
        assert_eq!(read("if (n - 1 > i && EOF != (c = f(a, b)) || 9 >= s[i] || 0 == k)"), plain);
        assert_eq!(read(plain), plain);
    }
}
