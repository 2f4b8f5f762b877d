//! Turns a case that is written as C into the statements that run it and report what it gave.

use super::code::{CONTROL, Code, as_call, closing, code_of, find, is_balanced, statements, text};
use super::literal::{Literal, is_literal};
use super::names::is_length_of_result;
use crate::lang::c::inspect::{Shape, Signature, TypeId, Types};
use crate::lang::c::syntax::tokens::Kind;

const TYPE_WORDS: [&str; 14] = [
    "const", "static", "struct", "enum", "union", "unsigned", "signed", "short", "long", "int", "char",
    "float", "double", "void",
];

/// `first(values, 3)` shows that many of an array.
pub const FIRST: &str = "first";
/// `in_order(root)` shows a tree's values, whatever its shape.
pub const IN_ORDER: &str = "in_order";

/// The statements for a case. `None` for one plain call, whose values are made as it runs.
pub fn translate(written: &str, types: &Types) -> Result<Option<String>, String> {
    let code = code_of(written);
    if !is_balanced(&code) {
        return Err("its brackets do not match".to_owned());
    }
    if let Some((function, arguments)) = required_call(&code, types)? {
        let typed = arguments.iter().zip(&function.parameters).filter(|(code, _)| is_literal(code));
        let literals =
            typed.map(|(code, type_)| Literal::of(code, *type_, types)).collect::<Result<Vec<_>, _>>()?;
        // The runtime reads the very text of the case, which must then have nothing more in it than the literals.
        let bare = |text: &str| {
            code_of(text).iter().map(|it| it.text).collect::<String>().replace('[', "{").replace(']', "}")
        };
        let texts: Vec<&str> = literals.iter().map(|it| it.text.as_str()).collect();
        let has_comment = text(&code).split_whitespace().ne(written.split_whitespace());
        if !has_comment && bare(written) == bare(&format!("{}({})", function.prototype.name, texts.join(",")))
        {
            return Ok(None);
        }
    }
    let mut writer = Writer { types, globals: vec![] };
    let all = statements(&code).into_iter().map(|statement| writer.statement(statement));
    Ok(Some(all.collect::<Result<Vec<_>, _>>()?.join(" ")))
}

/// The statements that call `function` with the arguments of whichever plain call the case is.
pub fn plain_call(function: &Signature, types: &Types) -> String {
    let made =
        function.parameters.iter().map(|type_| format!("*(grader_t{type_} *)grader_make({type_}, 0, 0)"));
    reported_call("grader_call_text()", function, &made.map(|it| (it, None)).collect::<Vec<_>>(), types)
}

struct Writer<'w> {
    types: &'w Types,
    /// Those that the case has set so far, which are shown after each call.
    globals: Vec<(String, TypeId)>,
}

impl Writer<'_> {
    fn statement(&mut self, code: Code) -> Result<String, String> {
        let (types, label) = (self.types, quoted(&text(code)));
        let is_assignment = |sign: &str| sign.ends_with('=') && !["==", "!=", "<=", ">="].contains(&sign);
        if CONTROL.contains(&code[0].text) || text(code).starts_with("(void)") {
            return Ok(self.expression(code)? + if code[code.len() - 1].text == "}" { "" } else { ";" });
        }
        if self.is_declaration(code)
            || find(code, |it| is_assignment(it) || it == "++" || it == "--").is_some()
        {
            return self.assignment(code);
        }
        match (required_call(code, types)?, as_call(code)) {
            (Some((function, arguments)), _) => {
                let argument = |(code, type_): (&Code, &TypeId)| {
                    let variable = match code {
                        [name] | [_, name] if name.kind == Kind::Word && !is_literal(code) => {
                            Some(name.text.to_owned())
                        }
                        _ => None,
                    };
                    Ok((self.argument(code, *type_)?, variable))
                };
                let made = arguments
                    .iter()
                    .zip(&function.parameters)
                    .map(argument)
                    .collect::<Result<Vec<_>, String>>()?;
                let globals = self.globals.iter().map(|(name, type_)| {
                    format!(" grader_show({label}, \"{name}\", {type_}, &{name}, -1); grader_keep(&{name}, sizeof {name});")
                });
                Ok(reported_call(&label, function, &made, types) + &globals.collect::<String>())
            }
            (None, Some((FIRST, arguments))) if arguments.len() == 2 => {
                let [array, count] = [self.expression(arguments[0])?, self.expression(arguments[1])?];
                Ok(format!("GRADER_SHOW_FIRST({label}, ({array}), ({count}));"))
            }
            (None, Some((IN_ORDER, arguments))) if arguments.len() == 1 => {
                Ok(format!("GRADER_SHOW_AS({label}, ({}), GRADER_IN_ORDER);", self.expression(arguments[0])?))
            }
            // A call of the library, as to `strcpy` or `free`, only prepares or tidies up.
            (None, Some((name, _))) if !["strlen", "strcmp"].contains(&name) => {
                Ok(self.expression(code)? + ";")
            }
            _ => Ok(format!("GRADER_SHOW({label}, ({}));", self.expression(code)?)),
        }
    }

    fn is_declaration(&self, code: Code) -> bool {
        let first = code[0].text;
        TYPE_WORDS.contains(&first)
            || self.types.typedefs.iter().any(|name| name == first)
            || ["bool", "FILE"].contains(&first)
            || first.ends_with("_t")
    }

    /// C has no way to write a list, or to assign an array, so those values are made and copied in.
    fn assignment(&mut self, code: Code) -> Result<String, String> {
        let is_declaration = self.is_declaration(code);
        let global = self.types.globals.iter().find(|(name, _)| name == code[0].text && !is_declaration);
        let is_new =
            |global: &&(String, TypeId)| !self.globals.contains(global) && !self.types.is_hidden(global.1);
        self.globals.extend(global.filter(is_new).cloned());
        let (place, value) = code.split_at(find(code, |sign| sign == "=").unwrap_or(0));
        let value = value.get(1..).unwrap_or_default();
        let opening = value.iter().map(|token| token.text).find(|text| *text != "&").unwrap_or_default();
        let is_pointer = place.len() > 1 && place[place.len() - 2].text == "*";
        let is_made_here = opening == "{" || value.first().is_some_and(|it| it.text == "&");
        let is_own_form = match is_declaration {
            true => opening == "[" || is_pointer && is_made_here,
            false => opening == "[" || is_made_here || opening.starts_with('"'),
        };
        if place.is_empty() || !is_own_form || !is_literal(value) {
            return Ok(self.expression(code)? + ";");
        }
        let (declaration, name) = match is_declaration {
            true => (text(place) + "; ", text(&place[place.len() - 1..])),
            false => (String::new(), text(place)),
        };
        // Only the compiler knows the type of what is assigned to, so it chooses among those that the value fits.
        let fitting = (0..self.types.count())
            .filter(|id| self.types.has_size(*id) && global.is_none_or(|it| place.len() > 1 || it.1 == *id));
        let mut choice = String::new();
        for (type_, literal) in fitting.filter_map(|id| Some((id, Literal::of(value, id, self.types).ok()?)))
        {
            let made = made(&literal, type_);
            choice += &format!("__builtin_choose_expr(GRADER_IS({name}, grader_t{type_}), {made}, ");
        }
        if choice.is_empty() {
            let why = global.and_then(|(_, type_)| Literal::of(value, *type_, self.types).err());
            return Err(why.unwrap_or(format!("`{}` fits none of the assignment's types", text(value))));
        }
        let ends = ")".repeat(choice.matches("__builtin_choose_expr").count());
        Ok(format!(
            "{declaration}__builtin_memcpy((void *)&{name}, {choice}grader_no_such_value(){ends}, sizeof {name});"
        ))
    }

    /// As it is, but for the values that are written out in calls of the required functions.
    fn expression(&self, mut code: Code) -> Result<String, String> {
        let mut pieces = Vec::new();
        while let [first, rest @ ..] = code {
            let length = closing(rest).map_or(0, |end| end + 2).min(code.len());
            let is_member = pieces.last().is_some_and(|it| it == "." || it == "->");
            match required_call(&code[..length], self.types)?.filter(|_| !is_member) {
                Some((function, arguments)) => {
                    let all = arguments
                        .iter()
                        .zip(&function.parameters)
                        .map(|(it, type_)| self.argument(it, *type_));
                    pieces.push(format!(
                        "{}({})",
                        first.text,
                        all.collect::<Result<Vec<_>, _>>()?.join(", ")
                    ));
                    code = &code[length..];
                }
                None => {
                    pieces.push(first.text.to_owned());
                    code = rest;
                }
            }
        }
        Ok(pieces.join(" "))
    }

    fn argument(&self, code: Code, type_: TypeId) -> Result<String, String> {
        if !is_literal(code) {
            return self.expression(code);
        }
        Ok(format!("*(grader_t{type_} *){}", made(&Literal::of(code, type_, self.types)?, type_)))
    }
}

/// The function and its arguments, if `code` is one call of a required function.
fn required_call<'w, 'c, 't>(
    code: Code<'c, 't>,
    types: &'w Types,
) -> Result<Option<(&'w Signature, Vec<Code<'c, 't>>)>, String> {
    let Some((function, arguments)) = as_call(code).and_then(|(name, it)| Some((types.function(name)?, it)))
    else {
        return Ok(None);
    };
    if arguments.len() != function.parameters.len() {
        let given = crate::text::count(arguments.len(), "argument");
        return Err(format!("it gives {given} to `{}`", function.prototype.text));
    }
    Ok(Some((function, arguments)))
}

/// Each argument comes with the name of the variable that it is, or is the address of.
fn reported_call(
    label: &str,
    function: &Signature,
    arguments: &[(String, Option<String>)],
    types: &Types,
) -> String {
    let (mut before, mut after, returns) = (String::new(), String::new(), function.returns);
    for (at, (type_, (value, variable))) in function.parameters.iter().zip(arguments).enumerate() {
        before += &format!("grader_t{type_} grader_{at} = {value}; ");
        // A list that comes back as the result has been handed over, and its old head means nothing.
        let is_handed_over = types.node(*type_).is_some() && types.target(*type_) == types.target(returns);
        let name = function.prototype.names.get(at).filter(|it| !it.is_empty());
        let name = name.cloned().unwrap_or(format!("argument {}", at + 1));
        let show = |value: &str| format!("grader_show({label}, \"{name}\", {type_}, {value}, -1); ");
        let Shape::Pointer { is_to_const, target } = types.shape(*type_) else { continue };
        // Where a function is there for its result, a handout seldom says what becomes of a string or an array.
        let is_free =
            types.shape(returns) != &Shape::Void && types.node(*type_).or(types.node(*target)).is_none();
        let hash = format!("grader_hash({type_}, &grader_{at})");
        match variable {
            _ if is_handed_over || types.is_hidden(*type_) => {}
            Some(_) if *is_to_const => {}
            Some(variable) => after += &format!("GRADER_SHOW_LEFT({label}, \"{variable}\", ({variable})); "),
            None if *is_to_const || is_free => {
                before += &format!("unsigned grader_was_{at} = {hash}; ");
                let otherwise = if *is_to_const { "{} ".to_owned() } else { show("0") };
                after += &format!(
                    "if ({hash} != grader_was_{at}) {}else {otherwise}",
                    show(&format!("&grader_{at}"))
                );
            }
            None => after += &show(&format!("&grader_{at}")),
        }
    }
    let passed: Vec<String> = (0..arguments.len()).map(|at| format!("grader_{at}")).collect();
    let call = format!("{}({})", function.prototype.name, passed.join(", "));
    let length = length_of_result(function, types).map_or("-1".to_owned(), |at| {
        format!("grader_{at} ? grader_length({returns}, grader_result, (long)*grader_{at}) : -1")
    });
    match types.shape(returns) {
        Shape::Void => format!("{{ {before}{call}; {after}}}"),
        _ => format!(
            "{{ {before}grader_t{returns} grader_result = {call}; grader_show({label}, 0, {returns}, &grader_result, {length}); \
             grader_keep(&grader_result, sizeof grader_result); {after}}}"
        ),
    }
}

/// The parameter through which a function that gives an array tells how long that is.
fn length_of_result(function: &Signature, types: &Types) -> Option<usize> {
    let item = types.target(function.returns)?;
    if types.shape(item) == &Shape::Char || types.is_hidden(item) || types.node(function.returns).is_some() {
        return None;
    }
    let tells_length = |at: &usize| {
        let Shape::Pointer { target, is_to_const: false } = types.shape(function.parameters[*at]) else {
            return false;
        };
        function.prototype.names.get(*at).is_some_and(|name| is_length_of_result(name))
            && matches!(types.shape(*target), Shape::Whole { .. })
    };
    let mut all = (0..function.parameters.len()).filter(tells_length);
    all.next().filter(|_| all.next().is_none())
}

fn made(literal: &Literal, type_: TypeId) -> String {
    let numbers: String = literal.numbers.iter().map(|number| format!("({number}), ")).collect();
    format!("grader_make({type_}, {}, (const long double[]){{{numbers}0}})", quoted(&literal.text))
}

/// As a C string.
pub fn quoted(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
