//! Gives each parameter its part: an array, its length, a place in it, a buffer, or a value by itself.

use super::values::{NEGATIVE, Values};
use crate::lang::c::calls::case::{FIRST, IN_ORDER};
use crate::lang::c::calls::names::is_length;
use crate::lang::c::inspect::{Shape, Signature, TypeId};

const STARTS: [&str; 6] = ["low", "lo", "left", "start", "from", "begin"];
const ENDS: [&str; 6] = ["high", "hi", "right", "end", "to", "last"];
const PLACES: [&str; 10] = ["index", "idx", "pos", "position", "at", "i", "j", "k", "row", "col"];
const BUFFERS: [&str; 7] = ["out", "dest", "dst", "buf", "res", "target", "copy"];

/// With these in its name, a function that returns a number has changed how many of its array are in use.
const SHRINKS: [&str; 7] = ["remove", "delete", "filter", "uniq", "dedup", "compact", "keep"];
const GROWS: [&str; 4] = ["insert", "append", "push", "add_to"];

/// Those of one call.
pub struct Arguments<'s> {
    function: &'s Signature,
    /// A parameter that is left `None` is for the caller to fill in.
    pub texts: Vec<Option<String>>,
    /// An array of which only a part counts afterwards, and the pointer to its length if it has one.
    resized: Option<(usize, Option<usize>, String)>,
    gives: Gives,
}

/// What of a result a handout is likely to fix.
#[derive(Clone, Copy)]
enum Gives {
    Value,
    /// Any number but 0 is true.
    Truth,
    /// Only its sign.
    Order,
    /// A tree whose shape is the student's choice.
    TreeOfAnyShape,
}

impl<'s> Arguments<'s> {
    /// Gives `None` if this style has no arguments that the function is known to expect.
    pub fn of(function: &'s Signature, values: &mut Values) -> Option<Arguments<'s>> {
        let (types, count) = (values.types, function.parameters.len());
        let (clues, is_int) = (values.clues, types.spelling(function.returns) == "int");
        let is_tree = types.node(function.returns).is_some_and(|node| node.links.len() == 2);
        let gives = match () {
            () if is_int && clues.is_named(&["cmp", "compare"]) => Gives::Order,
            () if is_int && clues.is_a_test() => Gives::Truth,
            () if is_tree && clues.is_named(&["remove", "delete", "balance"]) => Gives::TreeOfAnyShape,
            () => Gives::Value,
        };
        let mut arguments = Arguments { function, texts: vec![None; count], resized: None, gives };
        let arrays: Vec<usize> = (0..count).filter(|at| arguments.is_array(*at, values)).collect();
        let lengths = arguments.lengths(&arrays, values)?;
        for at in arrays {
            arguments.texts[at] = Some(arguments.array(at, &lengths, values)?);
        }
        // Sequences come first, so that what is looked for can be taken from them.
        let mut rest: Vec<usize> = (0..count).filter(|at| arguments.texts[*at].is_none()).collect();
        rest.retain(|at| !types.is_hidden(function.parameters[*at]));
        rest.sort_by_key(|at| types.target(function.parameters[*at]).is_none());
        for at in rest {
            arguments.texts[at] = Some(arguments.single(at, function.parameters[at], values)?);
        }
        Some(arguments)
    }

    pub fn call(&self) -> String {
        let texts: Vec<&str> = self.texts.iter().map(|text| text.as_deref().unwrap_or_default()).collect();
        format!("{}({})", self.function.prototype.name, texts.join(", "))
    }

    /// The call, with whatever keeps it from asking for more than a handout would.
    pub fn case(mut self) -> String {
        match self.gives {
            Gives::Value => {}
            Gives::Truth => return format!("{} != 0", self.call()),
            Gives::Order => return format!("int order = {}; order < 0; order == 0", self.call()),
            Gives::TreeOfAnyShape => return format!("{IN_ORDER}({})", self.call()),
        }
        let Some((array, length, item)) = self.resized.take() else { return self.call() };
        let mut variable = |at: usize, prefix: &str| {
            let name = self.function.prototype.names[at].clone();
            (self.texts[at].replace(format!("{prefix}{name}")).unwrap_or_default(), name)
        };
        let (items, name) = variable(array, "");
        let start = format!("{item} *{name} = [{}]", &items[1..items.len() - 1]);
        match length.map(|at| variable(at, "&")) {
            Some((value, count)) => {
                format!(
                    "{start}; int {count} = {}; (void){}; {FIRST}({name}, {count})",
                    &value[1..],
                    self.call()
                )
            }
            None => format!("{start}; {FIRST}({name}, {})", self.call()),
        }
    }

    fn name(&self, at: usize) -> &'s str {
        self.function.prototype.names.get(at).map_or("", String::as_str)
    }

    fn is_whole(&self, at: usize, values: &Values) -> bool {
        self.function
            .parameters
            .get(at)
            .is_some_and(|it| matches!(values.types.shape(*it), Shape::Whole { .. }))
    }

    fn is_array(&self, at: usize, values: &Values) -> bool {
        let (types, type_) = (values.types, self.function.parameters[at]);
        let Some(target) = types.target(type_).filter(|it| types.shape(*it) != &Shape::Char) else {
            return false;
        };
        let has_length = self.is_whole(at + 1, values) && is_length(self.name(at + 1));
        let is_of_nodes = types.node(type_).is_some() || types.node(target).is_some();
        !types.is_hidden(type_) && !is_of_nodes && (values.clues.indexes(self.name(at)) || has_length)
    }

    /// Sets the parameters that give the arrays' lengths, and gives each with its number.
    fn lengths(&mut self, arrays: &[usize], values: &mut Values) -> Option<Vec<(usize, usize)>> {
        let (types, all) = (values.types, 0..self.texts.len());
        let is_by_pointer = |at: usize| {
            let target = types.target(self.function.parameters[at]).filter(|_| !arrays.contains(&at));
            target.is_some_and(|it| types.spelling(it) == "int") && arrays.contains(&at.wrapping_sub(1))
        };
        let mut places: Vec<usize> = all
            .filter(|at| is_length(self.name(*at)) && (self.is_whole(*at, values) || is_by_pointer(*at)))
            .collect();
        let is_bound = |at: usize| STARTS.contains(&self.name(at)) || ENDS.contains(&self.name(at));
        let has_size =
            |at: &usize| values.clues.sizes(self.name(*at)).first().is_some_and(|it| !it.is_empty());
        if places.is_empty() && !arrays.iter().all(has_size) {
            places.extend(
                arrays.iter().map(|at| at + 1).find(|at| self.is_whole(*at, values) && !is_bound(*at)),
            );
        }
        let rows =
            arrays.iter().filter_map(|at| match types.shape(types.target(self.function.parameters[*at])?) {
                Shape::Array { item, length } if types.shape(*item) != &Shape::Char => *length,
                _ => None,
            });
        let (most, mut lengths) = (rows.min().unwrap_or(usize::MAX), Vec::new());
        for (order, at) in places.into_iter().enumerate().filter(|_| !arrays.is_empty()) {
            let length = if order == 0 { values.size } else { values.between(1, 4) as usize }.min(most);
            if length == 0 && !values.clues.expects_zero(self.name(at)) {
                return None;
            }
            self.texts[at] = Some(format!("{}{length}", if self.is_whole(at, values) { "" } else { "&" }));
            lengths.push((at, length));
        }
        values.size = values.size.min(most);
        Some(lengths)
    }

    fn array(&mut self, at: usize, lengths: &[(usize, usize)], values: &mut Values) -> Option<String> {
        let (types, clues, name) = (values.types, values.clues, self.name(at));
        let (item, sizes) = (types.target(self.function.parameters[at])?, clues.sizes(name));
        let named = |size: &String| lengths.iter().find(|it| self.name(it.0) == size).map(|it| it.1);
        let declared =
            sizes.first().and_then(|size| named(size).or(clues.value_of(size).filter(|it| *it <= 32)));
        let own = lengths.iter().find(|(place, _)| *place > at);
        let has_input = self.function.parameters[..at].iter().any(|it| types.target(*it).is_some());
        let is_output = clues.writes_to(name) && own.is_none() && has_input;
        let has_bounds = (0..self.texts.len()).any(|at| ENDS.contains(&self.name(at)));
        let cell = match types.shape(item) {
            Shape::Array { item, .. } | Shape::Pointer { target: item, .. } => Some(*item),
            _ => None,
        };
        if let Some(cell) = cell.filter(|it| types.shape(*it) != &Shape::Char) {
            let rows = declared.filter(|it| *it <= 8).or(lengths.first().map(|it| it.1))?;
            let columns =
                sizes.get(1).and_then(|size| named(size).or(clues.value_of(size).filter(|it| *it <= 8)));
            let columns = columns.or(lengths.get(1).map(|it| it.1)).unwrap_or(rows);
            let all = (0..rows).map(|_| values.array(cell, columns)).collect::<Option<Vec<_>>>()?;
            return (rows > 0).then(|| format!("{{{}}}", all.join(", ")));
        }
        let length = match (declared, own) {
            (Some(length), _) | (_, Some(&(_, length))) => length,
            _ if has_bounds => Some(values.size).filter(|it| *it > 0)?,
            _ if !lengths.is_empty() => lengths.iter().map(|it| it.1).sum(),
            _ => *clues.numbers.iter().rfind(|it| **it <= 32)? as usize,
        };
        let is_number = matches!(types.shape(item), Shape::Whole { .. } | Shape::Real);
        if is_output && is_number {
            return Some(format!("{{{}}}", vec!["0"; length].join(", ")));
        }
        let items = values.array(item, length)?;
        let pointer = own.map(|it| it.0).filter(|at| !self.is_whole(*at, values));
        let gives_length = matches!(types.shape(self.function.returns), Shape::Whole { .. });
        let is_resized =
            pointer.is_some() || gives_length && (clues.is_named(&SHRINKS) || clues.is_named(&GROWS));
        if is_resized && is_number && clues.writes_to(name) && self.resized.is_none() {
            self.resized = Some((at, pointer, types.base_name(item)));
        }
        let has_room = clues.is_named(&GROWS) && clues.writes_to(name) && is_number;
        Some(if has_room { items.replace('}', if length == 0 { "0}" } else { ", 0}" }) } else { items })
    }

    fn single(&self, at: usize, type_: TypeId, values: &mut Values) -> Option<String> {
        let (types, name) = (values.types, self.name(at).to_lowercase());
        Some(match types.shape(type_) {
            // As in the C library, a character may be passed as an `int`.
            Shape::Whole { .. } if ["c", "ch"].contains(&name.as_str()) && values.last_length().is_some() => {
                values.character()
            }
            Shape::Whole { is_signed } => self.whole(at, *is_signed, values)?.to_string(),
            Shape::Real => values.real(self.name(at)),
            Shape::Pointer { target, is_to_const } if types.shape(*target) == &Shape::Char => {
                let is_buffer =
                    !is_to_const && self.texts.len() > 1 && BUFFERS.iter().any(|it| name.starts_with(it));
                match values.style % 2 {
                    _ if !is_buffer => values.text(),
                    0 => "\"\"".to_owned(),
                    _ => "\"old\"".to_owned(),
                }
            }
            Shape::Pointer { target, .. } => match types.node(type_) {
                Some(node) if node.links.len() == 1 && values.has_sequence() => {
                    let length = values.between(0, 3) as usize;
                    values.list(node, length)?
                }
                Some(_) => values.item(type_, false)?,
                None => format!("&{}", values.item(*target, true)?),
            },
            _ => values.item(type_, false)?,
        })
    }

    fn whole(&self, at: usize, is_signed: bool, values: &mut Values) -> Option<i64> {
        let (name, types) = (self.name(at), values.types);
        let base = types.base_name(self.function.parameters[at]);
        let most = match () {
            () if base.contains("char") || base.contains("int8") => 0xFF,
            () if base.contains("short") || base.contains("16") => 0x7FFF,
            () => i64::from(i32::MAX),
        };
        let is_sequence = |type_: &TypeId| types.target(*type_).is_some();
        if !self.function.parameters.iter().any(is_sequence) {
            return Some(values.number(name, is_signed, most));
        }
        let length = values
            .last_length()
            .filter(|_| self.function.parameters.iter().all(|it| types.node(*it).is_none()));
        let last = length.unwrap_or(values.size) as i64 - 1;
        match name {
            _ if values.clues.expects_negative(name) && is_signed && values.is_often(NEGATIVE) => Some(-1),
            _ if STARTS.contains(&name) => (last >= 0).then_some(0),
            _ if ENDS.contains(&name) => (last >= 0).then_some(last),
            "k" => (last >= 1).then(|| values.between(1, last)),
            _ if PLACES.contains(&name) => (last >= 0).then(|| values.between(0, last)),
            _ if length.is_some() && name.contains("len") => Some(last + 1),
            _ if length.is_some() && (name.contains("size") || name.contains("cap")) => {
                Some(last + 2 + values.between(0, 20))
            }
            _ => Some(values.number(name, is_signed, most)),
        }
    }
}
