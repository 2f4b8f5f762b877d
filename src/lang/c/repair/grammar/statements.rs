//! Reads statements, and measures how far their indentation is from what the braces say.

use super::{Parser, Read, Stopped};
use crate::lang::c::repair::unit::Class;

impl Parser<'_> {
    /// Reads a block. `header` is the indentation of the line that the block belongs to.
    pub(super) fn block(&mut self, header: usize) -> Read {
        let (opener, outer) = (self.piece()?, self.scope.len());
        self.expect("{")?;
        if self.text() == "}" {
            self.odd(4);
        }
        let mut sibling = None;
        let mut has_left = false;
        while self.text() != "}" {
            let first = self.piece()?;
            if self.label()? {
                (sibling, has_left) = (None, false);
                continue;
            }
            if first.starts_line {
                self.analysis.layout += if first.indent <= header { 2 } else { 0 };
                self.analysis.layout += if sibling.is_some_and(|it| it != first.indent) { 2 } else { 0 };
                sibling = Some(first.indent);
            }
            if has_left && first.text != "break" {
                // Nothing can reach this statement.
                self.analysis.layout += 4;
            }
            has_left = matches!(first.text, "return" | "break" | "continue");
            if self.starts_type(0) {
                self.analysis.statements.push(self.at);
                self.deeper(Self::declaration)?;
                continue;
            }
            self.statement()?;
            match first.text {
                "{" => self.analysis.layout += 4,
                ";" => self.odd(3),
                _ => {}
            }
        }
        let closer = self.piece()?;
        if closer.starts_line && !closer.unwritten {
            let is_aligned = [header, opener.indent, header + self.closer_offset].contains(&closer.indent);
            if !is_aligned {
                self.analysis.layout += if closer.indent < header { 3 } else { 2 };
            }
            let is_a_style =
                opener.starts_line && closer.indent == opener.indent || sibling == Some(closer.indent);
            if header > 0 {
                self.closer_offset = if is_a_style { closer.indent.saturating_sub(header) } else { 0 };
            }
        }
        self.end_scope(outer);
        self.expect("}")
    }

    fn label(&mut self) -> Read<bool> {
        if matches!(self.text(), "case" | "default") {
            if self.switches == 0 {
                return Err(Stopped);
            }
            self.analysis.statements.push(self.at);
            if !self.take("default") {
                self.at += 1;
                self.assignment()?;
                if self.take("...") {
                    self.assignment()?;
                }
            }
        } else if self.class_at(0) == Class::Name && self.text_at(1) == ":" {
            self.name()?;
            self.odd(8);
        } else {
            return Ok(false);
        }
        self.mean(":");
        self.expect(":").map(|()| true)
    }

    fn statement(&mut self) -> Read {
        self.deeper(Self::bare_statement)
    }

    fn bare_statement(&mut self) -> Read {
        while self.label()? {}
        let first = self.piece()?;
        self.analysis.statements.push(self.at);
        match first.text {
            "{" => return self.block(first.indent),
            ";" => return self.expect(";"),
            "if" => self.if_chain()?,
            "for" => self.scoped(|parser| parser.for_loop(first.indent))?,
            "while" => {
                self.condition("while")?;
                self.loop_body(first.indent)?;
            }
            "do" => {
                self.at += 1;
                self.mean("do");
                self.loop_body(first.indent)?;
                self.condition("while")?;
                self.expect(";")?;
            }
            "switch" => {
                self.condition("switch")?;
                self.switches += 1;
                self.body(first.indent)?;
                self.switches -= 1;
            }
            "break" if self.loops + self.switches == 0 => return Err(Stopped),
            "continue" if self.loops == 0 => return Err(Stopped),
            "break" | "continue" | "goto" | "return" => {
                self.at += 1;
                if first.text == "goto" {
                    self.name()?;
                } else if first.text == "return" && self.text() != ";" {
                    self.value()?;
                }
                self.expect(";")?;
            }
            _ => {
                self.action(5)?;
                return self.expect(";");
            }
        }
        self.mean(first.text);
        Ok(())
    }

    /// Reads an `if` with all its `else if`s. It loops, because a long chain would be too deep for recursion.
    fn if_chain(&mut self) -> Read {
        loop {
            let indent = self.piece()?.indent;
            self.condition("if")?;
            self.branch(indent)?;
            let Some(word) = self.piece().ok().filter(|piece| piece.text == "else") else { return Ok(()) };
            if word.starts_line && word.indent != indent {
                self.analysis.layout += 2;
            }
            self.at += 1;
            self.mean("else");
            if self.text() != "if" {
                return self.branch(word.indent);
            }
            self.analysis.statements.push(self.at);
        }
    }

    fn for_loop(&mut self, indent: usize) -> Read {
        self.at += 1;
        self.expect("(")?;
        if self.starts_type(0) {
            self.declaration()?;
        } else {
            if self.text() != ";" {
                self.action(0)?;
            }
            self.expect(";")?;
        }
        self.mean("(;");
        if self.text() == ";" {
            self.odd(8);
        } else {
            self.test()?;
        }
        self.expect(";")?;
        self.mean(";)");
        if self.text() == ")" {
            // Adding a semicolon must not pass as a repair of `for (i = 0; i < n)`, which lacks its step.
            let lacks_step = self.pieces[self.at - 1].unwritten && self.pieces[self.at - 2].text != ";";
            self.odd(if lacks_step { 20 } else { 8 });
        } else {
            self.action(0)?;
        }
        self.expect(")")?;
        self.loop_body(indent)
    }

    fn condition(&mut self, keyword: &str) -> Read {
        self.expect(keyword)?;
        self.expect("(")?;
        self.test()?;
        self.mean("()");
        self.expect(")")
    }

    fn branch(&mut self, header: usize) -> Read {
        if self.text() == ";" {
            // A branch with nothing in it is unfinished, and a semicolon does not finish it.
            self.odd(if self.piece()?.unwritten { 30 } else { 10 });
        }
        self.body(header)
    }

    fn loop_body(&mut self, header: usize) -> Read {
        self.loops += 1;
        self.body(header)?;
        self.loops -= 1;
        // A loop that ends by returning never repeats.
        let last = self.analysis.statements.last().filter(|last| self.pieces[**last].text == "return");
        if last.is_some_and(|&last| {
            matches!(self.pieces[last - 1].text, ";" | "}") && self.pieces[self.at - 2].text == ";"
        }) {
            self.analysis.layout += 4;
        }
        Ok(())
    }

    fn body(&mut self, header: usize) -> Read {
        let first = self.piece()?;
        if first.text == "{" {
            return self.deeper(|parser| parser.block(header));
        } else if first.text == ";" {
            self.odd(6);
        } else if first.starts_line && first.indent <= header {
            self.analysis.layout += 1;
        }
        self.statement()
    }
}
