//! The numbers, characters and strings that a solution names, which are what its input is likely to be tested for.

use crate::lang::c::syntax::arithmetic;
use crate::lang::c::syntax::preprocess::Preprocessed;
use crate::lang::c::syntax::tokens::{Kind, Token};
use crate::lang::trace::{Survey, Wanted};

const PARSERS: [&str; 8] = ["atoi", "atol", "atoll", "atof", "strtol", "strtoul", "strtod", "sscanf"];
const ABOUT_CASE: [&str; 6] = ["toupper", "tolower", "isupper", "islower", "strcasecmp", "'A'"];
const ABOUT_DIGITS: [&str; 3] = ["isdigit", "isalnum", "'9'"];
const ABOUT_SIGNS: [&str; 3] = ["ispunct", "isalnum", "isalpha"];
const INTO_TEXT: [&str; 8] = ["strlen", "strchr", "strrchr", "strstr", "strtok", "strspn", "isspace", "' '"];
/// A string that stands straight after one of these names and its bracket is a format or a message.
const FOR_TEXT: [&str; 4] = ["printf", "puts", "scanf", "perror"];

pub fn survey(read: &Preprocessed, survey: &mut Survey) {
    let tokens: Vec<&Token> = read.code.iter().chain(read.defines.iter().flat_map(|it| &it.body)).collect();
    for (at, token) in tokens.iter().enumerate() {
        survey.takes_arguments |= token.text == "argv"
            && tokens.get(at + 1).is_some_and(|next| next.text == "[")
            && tokens.get(at + 2).is_some_and(|next| next.text != "]");
        survey.parses_numbers |= PARSERS.contains(&token.text);
        survey.minds_letter_case |= ABOUT_CASE.contains(&token.text);
        survey.minds_digits |= ABOUT_DIGITS.contains(&token.text);
        survey.minds_signs |= ABOUT_SIGNS.contains(&token.text);
        survey.looks_into_text |= INTO_TEXT.contains(&token.text)
            || token.text == r"'\0'" && at > 0 && matches!(tokens[at - 1].text, "==" | "!=");
        match (token.kind, token.text.strip_prefix('"')) {
            (Kind::Number, _) => add(&mut survey.numbers, number(token.text)),
            (Kind::Literal, None) => {
                let character = arithmetic::literal(token.text).and_then(|it| u8::try_from(it).ok());
                add(&mut survey.characters, character.filter(u8::is_ascii_graphic).map(char::from));
            }
            (Kind::Literal, Some(quoted)) => {
                let text = unescaped(quoted.strip_suffix('"').unwrap_or(quoted));
                let is_for_text =
                    at >= 2 && FOR_TEXT.contains(&tokens[at - 2].text) || text.contains(['%', '\n']);
                add(&mut survey.compared, Some(text.clone()).filter(|it| !is_for_text && !it.is_empty()));
                add(&mut survey.strings, Some(text));
            }
            _ => {}
        }
    }
    survey.looks_into_text |= survey.minds_letter_case
        || survey.minds_digits
        || survey.minds_signs
        || !survey.characters.is_empty();
}

/// What a format of `scanf` reads, given with its quotes. It is empty if that is text as it comes.
pub fn wanted(format: &str) -> Vec<Wanted> {
    let Some(format) = format.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map(unescaped) else {
        return vec![];
    };
    if format.contains("%[") && !format.contains("%d") || matches!(format.as_str(), "%c" | "%*c") {
        return vec![];
    }
    let (mut wanted, mut rest) = (Vec::new(), format.chars());
    while let Some(next) = rest.next() {
        wanted.push(match next {
            '%' => match rest.find(|c| !c.is_ascii_digit() && !"*hlLjzt".contains(*c)) {
                Some('d' | 'i' | 'u') => Wanted::Whole,
                Some('f' | 'e' | 'g') => Wanted::Real,
                Some('c') => Wanted::Char,
                Some('[') => rest.find(|c| *c == ']').map_or(Wanted::Word, |_| Wanted::Word),
                _ => Wanted::Word,
            },
            space if space.is_whitespace() => continue,
            sign => Wanted::Exactly(sign),
        });
    }
    wanted
}

fn number(text: &str) -> Option<f64> {
    arithmetic::literal(text)
        .map(|it| it as f64)
        .or_else(|| text.trim_end_matches(['f', 'F', 'l', 'L']).parse().ok())
}

fn add<T: PartialEq>(all: &mut Vec<T>, new: Option<T>) {
    all.extend(new.filter(|new| !all.contains(new)));
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text.chars());
    while let Some(next) = rest.next() {
        plain.extend(match next {
            '\\' => rest.next().map(|c| match c {
                'n' | 'r' => '\n',
                't' => '\t',
                other => other,
            }),
            other => Some(other),
        });
    }
    plain
}
