//! Reads declarations and the definitions of functions.

use super::{Parser, Read, Stopped, Within};
use crate::lang::c::repair::unit::Class;
use crate::lang::c::repair::vocabulary::Role;

#[derive(Default)]
struct Declarator {
    name: Option<usize>,
    /// Set when it declares a function.
    function: Option<Role>,
    /// The parameters' names, which are in scope in the function's body.
    parameters: Vec<usize>,
}

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Read {
        while let Ok(first) = self.piece() {
            self.analysis.statements.push(self.at);
            if first.starts_line && first.indent > 0 {
                self.analysis.layout += 2;
            }
            if self.take(";") {
                self.odd(2);
            } else {
                self.declaration()?;
            }
        }
        Ok(())
    }

    pub(super) fn starts_type(&self, ahead: usize) -> bool {
        let text = self.text_at(ahead);
        match self.class_at(ahead) {
            Class::TypeWord | Class::Qualifier | Class::LibraryType => true,
            Class::Keyword => matches!(text, "struct" | "union" | "enum"),
            Class::Name => self.types.contains(text) || text.ends_with("_t") && self.role_of(text).is_none(),
            _ => false,
        }
    }

    pub(super) fn declaration(&mut self) -> Read {
        let start = self.at;
        // Old books leave out the `int` of `main()`.
        let is_untyped = !self.starts_type(0) && self.class_at(0) == Class::Name && self.text_at(1) == "(";
        let is_typedef = !is_untyped && self.specifiers()?;
        if !is_untyped && self.take(";") {
            let has_tag = self.pieces[start..self.at].iter().any(|piece| piece.class == Class::Keyword);
            self.odd(if has_tag { 0 } else { 30 });
            return Ok(());
        }
        let mut is_first = true;
        loop {
            let declarator = self.declarator(true)?;
            let role = if is_typedef { Role::Type } else { declarator.function.unwrap_or(Role::Value) };
            declarator.name.into_iter().for_each(|name| self.declare(name, role));
            let is_definition = self.text() == "{"
                || self.within == Within::Function
                    && !matches!(self.text(), ";" | ",")
                    && self.pieces[start].indent == 0;
            if declarator.function.is_some() && is_first && is_definition {
                return self.function_body(start, &declarator);
            } else if is_untyped {
                return Err(Stopped);
            } else if declarator.function.is_some() && self.within == Within::Function {
                self.odd(4);
            } else if declarator.function.is_none() && self.take("=") {
                self.initialiser()?;
                self.mean("=");
            }
            if !self.take(",") {
                return self.expect(";");
            }
            is_first = false;
        }
    }

    pub(super) fn type_name(&mut self) -> Read {
        self.specifiers()?;
        let declarator = self.declarator(false)?;
        if declarator.function.is_some() {
            self.odd(20);
        }
        match declarator.name {
            Some(name) => {
                self.at = name;
                Err(Stopped)
            }
            None => Ok(()),
        }
    }

    /// Reads a value or a list, and tells how deep it nests and how many items it has.
    pub(super) fn initialiser(&mut self) -> Read<(usize, usize)> {
        if !self.take("{") {
            return self.assignment().map(|_| (0, 0));
        }
        let (mut count, mut previous) = (0, None);
        while !self.take("}") {
            self.designators()?;
            let (depth, length) = self.deeper(Self::initialiser)?;
            // The rows of a table usually have the same shape, so a difference suggests a misplaced brace.
            match previous.replace((depth, length)) {
                Some(other) if other.0 != depth => self.odd(5),
                Some(other) if other.1 != length => self.odd(2),
                _ => {}
            }
            count += 1;
            if self.text() != "}" {
                self.expect(",")?;
            }
        }
        if count > 1 {
            self.mean("}");
        } else if previous.is_some_and(|(_, length)| length > 1) {
            self.odd(3);
        }
        Ok((previous.map_or(0, |(depth, _)| depth) + 1, count))
    }

    /// Reads the `[2].name =` before an item, if it has one.
    fn designators(&mut self) -> Read {
        let start = self.at;
        loop {
            if self.take("[") {
                self.deeper(Self::assignment)?;
                self.expect("]")?;
            } else if self.take(".") {
                let member = self.name()?;
                self.analysis.used.push((member, Role::Member));
            } else {
                return if self.at > start { self.expect("=") } else { Ok(()) };
            }
        }
    }

    fn function_body(&mut self, start: usize, declarator: &Declarator) -> Read {
        let (outer, indent) = (self.within, self.pieces[start].indent);
        if outer == Within::File {
            self.analysis.functions.push(start);
        } else if !self.is_nested_on_purpose(start) {
            (self.nested_start, self.within) = (Some(start), Within::NestedFunction);
            return Err(Stopped);
        }
        self.within = Within::Function;
        self.scoped(|parser| {
            declarator.parameters.iter().for_each(|name| parser.declare(*name, Role::Value));
            parser.block(indent)
        })?;
        self.within = outer;
        self.mean("function");
        Ok(())
    }

    fn is_nested_on_purpose(&mut self, start: usize) -> bool {
        let pieces = self.pieces;
        let count = |brace| pieces.iter().filter(|piece| piece.text == brace).count();
        let outer = self.analysis.functions.last().map_or(0, |outer| self.pieces[*outer].indent);
        self.pieces[start].indent > outer
            && !*self.lacks_closer.get_or_insert_with(|| count("{") > count("}"))
    }

    /// Reads the type that a declaration starts with, and tells whether it holds `typedef`.
    fn specifiers(&mut self) -> Read<bool> {
        let (start, mut is_typedef) = (self.at, false);
        // `long` and `unsigned` join other words, but `int` and `float` do not join each other.
        let (mut has_type, mut has_base) = (false, false);
        while self.starts_type(0) {
            let (text, class) = (self.text(), self.class_at(0));
            let is_base = class != Class::Qualifier
                && !matches!(text, "long" | "short" | "signed" | "unsigned" | "_Complex");
            if has_type && matches!(class, Class::Name | Class::LibraryType) {
                break;
            } else if has_base && is_base {
                return Err(Stopped);
            }
            self.mean(text);
            self.at += 1;
            if class == Class::Keyword {
                self.deeper(|parser| parser.tagged(text == "enum"))?;
            }
            is_typedef |= text == "typedef";
            has_type |= class != Class::Qualifier;
            has_base |= is_base;
        }
        if self.at == start { Err(Stopped) } else { Ok(is_typedef) }
    }

    /// Reads what follows `struct`, `union` or `enum`.
    fn tagged(&mut self, is_enum: bool) -> Read {
        let tag = self.name().ok();
        if !self.take("{") {
            self.analysis.used.push((tag.ok_or(Stopped)?, Role::Tag));
            return Ok(());
        }
        tag.into_iter().for_each(|tag| self.declare(tag, Role::Tag));
        if self.text() == "}" {
            self.odd(20);
        }
        while !self.take("}") {
            if self.piece()?.starts_line && self.piece()?.indent == 0 {
                self.analysis.layout += 2;
            }
            if is_enum { self.enumerator()? } else { self.members()? }
        }
        self.mean("}");
        Ok(())
    }

    fn enumerator(&mut self) -> Read {
        let name = self.name()?;
        self.declare(name, Role::Value);
        if self.take("=") {
            self.assignment()?;
        }
        if self.text() == "}" { Ok(()) } else { self.expect(",") }
    }

    fn members(&mut self) -> Read {
        self.specifiers()?;
        while self.text() != ";" {
            let declarator = self.declarator(true)?;
            if declarator.function.is_some() {
                return Err(Stopped);
            }
            declarator.name.into_iter().for_each(|name| self.declare(name, Role::Member));
            if self.take(":") {
                self.assignment()?;
            }
            if !self.take(",") {
                break;
            } else if self.text() == ";" {
                return Err(Stopped);
            }
        }
        // Gcc only warns about the last member's semicolon.
        if self.text() == "}" {
            self.odd(6);
            return Ok(());
        }
        self.expect(";")
    }

    fn declarator(&mut self, needs_name: bool) -> Read<Declarator> {
        while self.text() == "*" || matches!(self.text(), "const" | "restrict" | "volatile") {
            self.mean(self.text());
            self.at += 1;
        }
        let mut declarator = Declarator::default();
        let is_bracketed = self.text_at(1) == "*" && self.take("(");
        if is_bracketed {
            declarator = self.deeper(|parser| parser.declarator(needs_name))?;
            self.expect(")")?;
            if !matches!(self.text(), "(" | "[") {
                self.odd(10);
            }
        } else if self.class_at(0) == Class::LibraryType {
            // Programs without <stdbool.h> define their own `bool`.
            self.at += 1;
        } else if needs_name || self.class_at(0) == Class::Name {
            declarator.name = Some(self.name()?);
        }
        while self.take("[") {
            if !self.take("]") {
                self.assignment()?;
                self.expect("]")?;
            }
            self.mean("[]");
        }
        if self.take("(") {
            let (count, names) = self.deeper(Self::parameters)?;
            if !is_bracketed {
                (declarator.function, declarator.parameters) = (Some(Role::Function(count)), names);
            }
        }
        Ok(declarator)
    }

    /// Reads a list of parameters, and gives their number, where it is fixed, and their names.
    fn parameters(&mut self) -> Read<(Option<usize>, Vec<usize>)> {
        let (mut count, mut names, outer) = (Some(0), Vec::new(), self.scope.len());
        if self.take(")") {
            return Ok((None, names));
        } else if self.text_at(1) == ")" && self.take("void") {
            return self.expect(")").map(|()| (count, names));
        }
        loop {
            if self.take("...") {
                count = None;
            } else {
                // An old-style list has names alone.
                if !self.starts_type(0) && names.len() == count.unwrap_or(0) && self.is_old_style(&names) {
                    self.odd(10);
                } else {
                    self.specifiers()?;
                }
                let parameter = self.declarator(false)?;
                if parameter.function.is_some() {
                    self.odd(20);
                }
                if let Some(name) = parameter.name {
                    self.declare(name, Role::Value);
                    names.push(name);
                }
                count = count.map(|count| count + 1);
            }
            if !self.take(",") {
                self.end_scope(outer);
                return self.expect(")").map(|()| (count, names));
            }
        }
    }

    fn is_old_style(&self, earlier: &[usize]) -> bool {
        self.class_at(0) == Class::Name
            && matches!(self.text_at(1), "," | ")")
            && earlier.first().is_none_or(|first| self.pieces[first - 1].text == "(")
    }
}
