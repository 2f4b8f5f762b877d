//! Splits a file into statements.
//!
//! It works on tokens and not on a syntax tree, so that a program which does not compile is read as well as any.

use super::respell::{nesting, respelt};
use crate::lang::c::syntax::tokens::{Kind, Token};

pub struct Statement<'a> {
    /// Never empty.
    pub tokens: Vec<Token<'a>>,
    /// The place of the head that it stands under.
    pub parent: Option<usize>,
    /// It governs a block, as an `if`, a loop and a function's first line do.
    pub is_head: bool,
}

/// Words that start a statement in which another word can follow with no declaration being made.
const COMMANDS: [&str; 6] = ["return", "case", "goto", "delete", "throw", "new"];
const PYTHON_HEADS: [&str; 11] =
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];

/// `code` has no comments. Braces, directives and declarations that set nothing give no statement.
pub fn of_c<'a>(code: &[Token<'a>]) -> Vec<Statement<'a>> {
    let code = without_qualifiers(code.iter().filter(|token| !token.in_directive));
    let (mut reader, mut start, mut depth) = (Reader::default(), 0, 0_usize);
    for (at, token) in code.iter().enumerate() {
        let so_far = &code[start..at];
        let first = code[start].text;
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            // These are the braces of an initialiser.
            "{" if depth > 0 || so_far.last().is_some_and(|last| last.text == "=") => depth += 1,
            "}" if depth > 0 => depth -= 1,
            _ => {}
        }
        match token.text {
            ")" if depth == 0 && matches!(first, "if" | "while" | "switch" | "for") => {
                reader.control(&code[start..=at]);
            }
            "else" | "do" if so_far.is_empty() => reader.open(vec![*token], &[]),
            // Elsewhere a `;` in brackets means that one of them was never closed.
            ";" if depth == 0 || first != "for" => {
                depth = 0;
                reader.plain(so_far);
                reader.close_unbraced();
            }
            "{" if depth == 0 => reader.open_brace(so_far),
            "}" if depth == 0 && !so_far.iter().any(|it| it.text == "{") => {
                reader.plain(so_far);
                reader.close_brace();
            }
            _ => continue,
        }
        start = at + 1;
    }
    reader.plain(&code[start..]);
    reader.statements
}

/// `code` holds the tokens of `text`, less its comments.
pub fn of_python<'a>(code: &[Token<'a>], text: &str) -> Vec<Statement<'a>> {
    let mut statements = Vec::new();
    // Each head whose block is open, with how far it is indented.
    let mut heads: Vec<(usize, usize)> = Vec::new();
    let (mut start, mut depth, mut indent) = (0, 0_usize, 0);
    for (at, token) in code.iter().enumerate() {
        depth = depth.saturating_add_signed(nesting(token));
        let breaks = |next: &Token| text[token.range().end..next.start].contains('\n');
        let ends_line = token.text != "\\" && code.get(at + 1).is_none_or(breaks);
        let is_head = token.text == ":" && PYTHON_HEADS.contains(&code[start].text);
        if depth > 0 || !(ends_line || is_head || token.text == ";") {
            continue;
        }
        while heads.pop_if(|(_, of_head)| *of_head >= indent).is_some() {}
        let parent = heads.last().map(|(head, _)| *head);
        let tokens = code[start..=at].iter().filter(|it| !matches!(it.text, ";" | "\\"));
        let tokens = respelt(tokens.copied().collect());
        if tokens.first().is_some_and(|first| !matches!(first.text, "import" | "from" | "pass")) {
            heads.extend(is_head.then_some((statements.len(), indent)));
            statements.push(Statement { tokens, parent, is_head });
        }
        start = at + 1;
        indent = match code.get(start).filter(|_| ends_line) {
            Some(next) => text[..next.start].rsplit('\n').next().map_or(0, str::len),
            None => indent + usize::from(is_head),
        };
    }
    statements
}

#[derive(Default)]
struct Reader<'a> {
    statements: Vec<Statement<'a>>,
    blocks: Vec<Block<'a>>,
}

struct Block<'a> {
    head: Option<usize>,
    /// Without braces it ends with its first statement.
    has_braces: bool,
    /// The last clause of a `for`, which is read as the end of the block.
    step: Vec<Token<'a>>,
}

impl<'a> Reader<'a> {
    /// A `for` is read as the `while` that does the same.
    fn control(&mut self, head: &[Token<'a>]) {
        if let [word, open, clauses @ .., close] = head
            && let [start, test, step] = clauses.split(|it| it.text == ";").collect::<Vec<_>>()[..]
        {
            self.plain(start);
            self.open(respelt([&[Token { text: "while", ..*word }, *open], test, &[*close]].concat()), step);
        } else {
            self.open(respelt(head.to_vec()), &[]);
        }
    }

    fn open(&mut self, head: Vec<Token<'a>>, step: &[Token<'a>]) {
        let block = Block { head: Some(self.statements.len()), has_braces: false, step: step.to_vec() };
        self.statements.push(Statement { tokens: head, parent: self.parent(), is_head: true });
        self.blocks.push(block);
    }

    fn open_brace(&mut self, head: &[Token<'a>]) {
        if !head.is_empty() {
            self.open(head.to_vec(), &[]);
        }
        match self.blocks.last_mut().filter(|block| !block.has_braces) {
            Some(block) => block.has_braces = true,
            None => self.blocks.push(Block { head: self.parent(), has_braces: true, step: Vec::new() }),
        }
    }

    fn close_brace(&mut self) {
        self.close_unbraced();
        self.close();
        self.close_unbraced();
    }

    fn close_unbraced(&mut self) {
        while self.blocks.last().is_some_and(|block| !block.has_braces) {
            self.close();
        }
    }

    fn close(&mut self) {
        let step = self.blocks.last_mut().map(|block| std::mem::take(&mut block.step));
        self.plain(&step.unwrap_or_default());
        self.blocks.pop();
    }

    /// `int a = 1, b, c = 2` is read as `a = 1` and `c = 2`, so it does not matter where things are declared.
    fn plain(&mut self, tokens: &[Token<'a>]) {
        let type_words = type_length(tokens);
        let mut depth = 0_usize;
        let is_separator = |token: &Token| {
            depth = depth.saturating_add_signed(nesting(token));
            depth == 0 && token.text == ","
        };
        for mut piece in tokens[type_words..].split(is_separator).filter(|piece| !piece.is_empty()) {
            if type_words > 0 {
                if !piece.iter().any(|it| it.text == "=") {
                    continue;
                }
                piece = &piece[piece.iter().take_while(|it| matches!(it.text, "*" | "&")).count()..];
            }
            let (tokens, parent) = (respelt(piece.to_vec()), self.parent());
            self.statements.push(Statement { tokens, parent, is_head: false });
        }
    }

    fn parent(&self) -> Option<usize> {
        self.blocks.last()?.head
    }
}

/// Leaves out C++'s `std::`, `Stack::` and `public:`, which can be added or moved with no change to the code.
fn without_qualifiers<'a: 't, 't>(code: impl Iterator<Item = &'t Token<'a>>) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::new();
    for token in code {
        kept.push(*token);
        let length = match &kept[..] {
            _ if token.text != ":" => 0,
            [.., name, colon, _] if colon.text == ":" => 2 + usize::from(name.kind == Kind::Word),
            [.., access, _] if matches!(access.text, "public" | "private" | "protected") => 2,
            _ => 0,
        };
        kept.truncate(kept.len() - length);
    }
    kept
}

/// How many tokens at the start of a statement are a type, such as `const char` or `map<int, int>`.
fn type_length(tokens: &[Token]) -> usize {
    let mut length = 0;
    while let [word, rest @ ..] = &tokens[length..]
        && word.kind == Kind::Word
        && !COMMANDS.contains(&word.text)
    {
        let arguments = template_arguments_length(rest);
        if !rest.get(arguments).is_some_and(|next| next.kind == Kind::Word || matches!(next.text, "*" | "&"))
        {
            break;
        }
        length += 1 + arguments;
    }
    length
}

/// It is 0 unless the tokens start with a `<` that is closed.
fn template_arguments_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "<" => depth += 1,
            _ if at == 0 => break,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            _ => {}
        }
        if depth <= 0 {
            return at + 1;
        }
    }
    0
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::lang::tokens_of;

    pub fn read<'a>(file: &str, text: &'a str) -> Vec<Statement<'a>> {
        let code = tokens_of(file, text).unwrap();
        if file.ends_with(".py") { of_python(&code, text) } else { of_c(&code) }
    }

    pub fn words(statement: &Statement) -> String {
        statement.tokens.iter().map(|it| it.text).collect()
    }

    fn outline(file: &str, text: &str) -> Vec<(String, Option<usize>)> {
        read(file, text).iter().map(|it| (words(it), it.parent)).collect()
    }

    #[test]
    fn a_for_is_read_as_its_while_with_braces_or_without() {
        let plain = outline("a.c", "int i, *p; i = 0; while (i < n) { if (a) { f(i); } i = i + 1; } g();");
        assert_eq!(outline("a.c", "for (int i = 0; i < n; ++i) if (a) f(i); g();"), plain);
        let parents: Vec<_> = plain.iter().map(|(_, parent)| *parent).collect();
        assert_eq!(parents, [None, None, Some(1), Some(2), Some(1), None]);
    }

    #[test]
    fn declarations_leave_only_what_they_set() {
        let found =
            read("a.c", "#include <a.h>\nint f(int a, int b); const char *s = g(1, 2), t, u[] = {{1}, {2}};");
        assert_eq!(found.iter().map(words).collect::<Vec<_>>(), ["s=g(1,2)", "u[]={{1},{2}}"]);
    }

    #[test]
    fn templates_and_qualifiers_are_not_code_but_what_follows_a_label_is() {
        let text =
            "std::map<int, std::vector<int>> m; vector<int> v(9), w = f(); Stack::push(v); default: g(1);";
        assert_eq!(
            read("a.cpp", text).iter().map(words).collect::<Vec<_>>(),
            ["w=f()", "push(v)", "default:g(1)"]
        );
    }

    #[test]
    fn python_is_read_alike_on_one_line_and_on_several() {
        let plain = outline("a.py", "import a\nif b[1:]:\n  c = c + 1\n  d(1,\n2)\ne = \\\n 3\n");
        assert_eq!(outline("a.py", "if b[1:]: c += 1; d(1, 2)\ne = 3"), plain);
        assert_eq!(
            plain.iter().map(|(_, parent)| *parent).collect::<Vec<_>>(),
            [None, Some(0), Some(0), None]
        );
    }
}
