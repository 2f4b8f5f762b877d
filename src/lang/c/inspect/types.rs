//! What the values of an assignment's types look like: numbers, strings, arrays, structs, lists and trees.

use super::declarations::Declarations;
use super::fit::{as_passed, resolved};
use super::outline::Outline;
use super::prototype::{Layer, Prototype, Type};
use crate::lang::c::syntax::tokens::tokens;

/// Every driver can show these, whatever the prototypes have.
const BASIC: [&str; 14] = [
    "bool",
    "char",
    "signed char",
    "unsigned char",
    "short int",
    "unsigned short int",
    "int",
    "unsigned int",
    "long int",
    "unsigned long int",
    "long long int",
    "unsigned long long int",
    "float",
    "double",
];

/// A link with one of these in its name points back, and follows from the others.
const BACK: [&str; 5] = ["prev", "parent", "back", "before", "prior"];

/// Beside an array or a pointer, a number with one of these in its name says how much of that is in use.
const FILL: [&str; 11] =
    ["size", "count", "len", "top", "used", "capacity", "front", "rear", "head", "tail", "num"];

/// A place in [`Types`].
pub type TypeId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Void,
    Bool,
    Char,
    Whole {
        is_signed: bool,
    },
    Enum(Vec<String>),
    Real,
    Pointer {
        target: TypeId,
        is_to_const: bool,
    },
    /// The length is `None` where an argument gives it.
    Array {
        item: TypeId,
        length: Option<usize>,
    },
    Struct(Members),
    /// Its inside is unknown, or is for the student to arrange, as with a stack in an array.
    Hidden,
}

/// A struct's members by name. One link to its own kind makes it a list's node, and more make it a tree's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Members {
    pub values: Vec<(String, TypeId)>,
    pub links: Vec<(String, TypeId)>,
    pub back_link: Option<(String, TypeId)>,
}

pub struct Signature {
    pub prototype: Prototype,
    pub returns: TypeId,
    pub parameters: Vec<TypeId>,
}

pub struct Types {
    all: Vec<Entry>,
    pub functions: Vec<Signature>,
    /// The variables that the declarations have as `extern`.
    pub globals: Vec<(String, TypeId)>,
    /// The names that begin a declaration, besides C's own.
    pub typedefs: Vec<String>,
}

struct Entry {
    /// With typedefs written out.
    type_: Type,
    /// As C can name it. `grader_tN` stands for an earlier type.
    spelling: String,
    shape: Shape,
}

impl Types {
    /// `outline` is that of the declarations which the prototypes need.
    pub fn of(outline: &Outline, prototypes: &[Prototype]) -> Types {
        let known = &outline.declarations;
        let mut typedefs: Vec<String> = known.typedefs.keys().map(|name| name.to_string()).collect();
        typedefs.sort();
        let mut types = Types { all: vec![], functions: vec![], globals: vec![], typedefs };
        for base in BASIC {
            types.add(&Type { base: base.into(), base_is_const: false, layers: vec![] }, None, known);
        }
        for prototype in prototypes {
            let returns = types.add(&prototype.returns, None, known);
            let passed = |type_: &Type| match resolved(type_, known) {
                // Its items may be of a struct that has no name but through the typedef.
                whole
                    if type_.layers.is_empty()
                        && matches!(whole.layers.last(), Some(Layer::Array { .. })) =>
                {
                    types.add(
                        &as_passed(&whole),
                        Some(format!("__typeof__(&(*({} *)0)[0])", spell(type_))),
                        known,
                    )
                }
                _ => types.add(&as_passed(type_), None, known),
            };
            let parameters = prototype.parameters.iter().map(passed).collect();
            types.functions.push(Signature { prototype: prototype.clone(), returns, parameters });
        }
        for (name, type_) in &known.externs {
            let id = types.add(type_, Some(format!("__typeof__({name})")), known);
            types.globals.push((name.to_string(), id));
        }
        // A case may declare a pointer to any of these, or take an address.
        for id in (0..types.all.len()).filter(|id| types.has_size(*id)).collect::<Vec<_>>() {
            for is_const in [false, true] {
                let mut type_ = types.all[id].type_.clone();
                type_.set_const(is_const);
                type_.layers.push(Layer::Pointer { is_const: false });
                let spelling = format!(
                    "{}__typeof__(((void)0, *(grader_t{id} *)0)) *",
                    if is_const { "const " } else { "" }
                );
                if !matches!(types.shape(id), Shape::Array { .. }) {
                    types.add(&type_, Some(spelling), known);
                }
            }
        }
        types
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn shape(&self, id: TypeId) -> &Shape {
        &self.all[id].shape
    }

    pub fn spelling(&self, id: TypeId) -> &str {
        &self.all[id].spelling
    }

    pub fn has_size(&self, id: TypeId) -> bool {
        !matches!(self.shape(id), Shape::Void | Shape::Hidden | Shape::Array { length: None, .. })
    }

    pub fn function(&self, name: &str) -> Option<&Signature> {
        self.functions.iter().find(|function| function.prototype.name == name)
    }

    /// What it points at, if it is a pointer.
    pub fn target(&self, id: TypeId) -> Option<TypeId> {
        if let Shape::Pointer { target, .. } = self.shape(id) { Some(*target) } else { None }
    }

    /// The members of a node, if it points at a list or a tree.
    pub fn node(&self, id: TypeId) -> Option<&Members> {
        match self.shape(self.target(id)?) {
            Shape::Struct(members) if !members.links.is_empty() => Some(members),
            _ => None,
        }
    }

    /// Whether it is, or leads to, something that cannot be written or shown.
    pub fn is_hidden(&self, id: TypeId) -> bool {
        match self.shape(id) {
            Shape::Hidden | Shape::Void => true,
            Shape::Pointer { target: inner, .. } | Shape::Array { item: inner, .. } => self.is_hidden(*inner),
            _ => false,
        }
    }

    /// The type that it is or leads to, with no typedef: `int` or `struct node`.
    pub fn base_name(&self, id: TypeId) -> String {
        self.all[id].type_.base.clone()
    }

    /// `spelling` is for a type that is known only as part of another.
    fn add(&mut self, written: &Type, spelling: Option<String>, known: &Declarations) -> TypeId {
        let mut type_ = resolved(written, known);
        let is_const = type_.is_const();
        type_.set_const(false);
        let is_row =
            |layer: &Layer| matches!(layer, Layer::Array { size } if known.value(&tokens(size)).is_none());
        let has_rows = type_.layers.iter().any(is_row);
        // Two rows need not be equally long, so each is a type of its own.
        if let Some(id) = self.all.iter().position(|entry| entry.type_ == type_).filter(|_| !has_rows) {
            return id;
        }
        let id = self.all.len();
        let spelling =
            if has_rows { "void *".to_owned() } else { spelling.unwrap_or_else(|| spell(written)) };
        self.all.push(Entry { type_: type_.clone(), spelling, shape: Shape::Hidden });
        let mut inner = type_.clone();
        let base_alone = |inner: &Type| (has_rows && inner.layers.is_empty()).then(|| spell(inner));
        self.all[id].shape = match inner.layers.pop() {
            Some(Layer::Pointer { .. }) => {
                let spelling = base_alone(&inner).unwrap_or(format!("__typeof__(*(grader_t{id})0)"));
                Shape::Pointer {
                    is_to_const: inner.is_const(),
                    target: self.add(&inner, Some(spelling), known),
                }
            }
            Some(Layer::Array { size }) => {
                inner.set_const(is_const);
                let spelling = base_alone(&inner).unwrap_or(format!("__typeof__((*(grader_t{id} *)0)[0])"));
                let length = known.value(&tokens(&size)).and_then(|it| it.try_into().ok());
                Shape::Array { item: self.add(&inner, Some(spelling), known), length }
            }
            Some(Layer::Function { .. }) => Shape::Hidden,
            None => self.shape_of_base(id, &type_.base, known),
        };
        id
    }

    fn shape_of_base(&mut self, id: TypeId, base: &str, known: &Declarations) -> Shape {
        let last = base.rsplit(' ').next().unwrap_or_default();
        match base {
            "void" => Shape::Void,
            "bool" => Shape::Bool,
            "char" => Shape::Char,
            _ if base.starts_with("enum ") => {
                Shape::Enum(known.enums.get(base).into_iter().flatten().map(|it| it.to_string()).collect())
            }
            _ if base.starts_with("struct ") => {
                self.members(id, base, known).map_or(Shape::Hidden, Shape::Struct)
            }
            _ if matches!(last, "float" | "double") => Shape::Real,
            _ if matches!(last, "int" | "char" | "size_t" | "ssize_t" | "ptrdiff_t" | "time_t")
                || last.ends_with("_t") && last.trim_start_matches('u').starts_with("int") =>
            {
                Shape::Whole { is_signed: !base.starts_with('u') && base != "size_t" }
            }
            _ => Shape::Hidden,
        }
    }

    fn members(&mut self, id: TypeId, tag: &str, known: &Declarations) -> Option<Members> {
        let (mut members, mut has_store, mut has_fill) = (Members::default(), false, false);
        for (name, written) in known.structs.get(tag)? {
            let (type_, lower) = (resolved(written, known), name.to_lowercase());
            let member = (
                name.to_string(),
                self.add(written, Some(format!("__typeof__(((grader_t{id} *)0)->{name})")), known),
            );
            let is_string = type_.base == "char" && type_.layers.len() == 1;
            match &type_.layers[..] {
                [Layer::Pointer { .. }] if type_.base == tag && BACK.iter().any(|it| lower.contains(it)) => {
                    members.back_link.replace(member).is_none().then_some(())?
                }
                [Layer::Pointer { .. }] if type_.base == tag => members.links.push(member),
                // Neither an array of links nor a pointer to who knows how many can be written down.
                _ if type_.base == tag || self.is_hidden(member.1) => return None,
                [Layer::Pointer { .. }] if !is_string && self.node(member.1).is_none() => return None,
                layers => {
                    has_store |=
                        !layers.is_empty() && !is_string || ["top", "rear"].contains(&lower.as_str());
                    has_fill |=
                        layers.is_empty() && (lower == "n" || FILL.iter().any(|it| lower.contains(it)));
                    members.values.push(member);
                }
            }
        }
        // A list that is kept by its head and its tail has the same nodes twice.
        let heads = members.values.iter().filter(|(_, id)| self.node(*id).is_some()).count();
        let is_container = has_store && has_fill || heads > 1;
        let is_whole = members.back_link.is_none() || !members.links.is_empty();
        (!is_container && is_whole && !members.values.is_empty()).then_some(members)
    }
}

impl Outline<'_> {
    /// Whether a struct that `wanted` passes is laid out differently here, so that a call would muddle its members.
    pub fn has_other_members(&self, wanted: &Prototype, declared: &Outline) -> bool {
        let mut passed = wanted.parameters.iter().chain([&wanted.returns]);
        passed
            .any(|it| !is_laid_out_alike((it, &declared.declarations), (it, &self.declarations), &mut vec![]))
    }

    /// Whether this program lacks the global, or has it as something else.
    pub fn has_other_global(&self, name: &str, declared: &Outline) -> bool {
        let wanted = declared.declarations.externs.iter().find(|it| it.0 == name);
        let own = self.declarations.variables.iter().find(|it| it.is_at_file_scope && it.name == name);
        wanted.zip(own).is_none_or(|(wanted, own)| {
            !is_laid_out_alike(
                (&wanted.1, &declared.declarations),
                (&own.type_, &self.declarations),
                &mut vec![],
            )
        })
    }
}

/// Members may have other names, but not each other's.
pub(super) fn is_laid_out_alike(
    one: (&Type, &Declarations),
    other: (&Type, &Declarations),
    seen: &mut Vec<String>,
) -> bool {
    let [first, second] = [one, other].map(|(type_, known)| resolved(type_, known));
    let is_layer_alike = |pair: (&Layer, &Layer)| match pair {
        (Layer::Array { size: a }, Layer::Array { size: b }) => {
            one.1.value(&tokens(a)).is_none_or(|size| other.1.value(&tokens(b)).is_none_or(|it| it == size))
        }
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    if first.layers.len() != second.layers.len()
        || !first.layers.iter().zip(&second.layers).all(is_layer_alike)
    {
        return false;
    }
    let is_int = |base: &str| base == "int" || base.starts_with("enum ");
    match (one.1.structs.get(&first.base), other.1.structs.get(&second.base)) {
        _ if seen.contains(&first.base) => true,
        (Some(wanted), Some(found)) => {
            seen.push(first.base.clone());
            wanted.len() == found.len()
                && wanted.iter().zip(found).all(|(a, b)| {
                    (a.0 == b.0 || wanted.iter().all(|it| it.0 != b.0))
                        && is_laid_out_alike((&a.1, one.1), (&b.1, other.1), seen)
                })
        }
        _ => {
            first.base == second.base
                || first.base.starts_with("struct ")
                || is_int(&first.base) && is_int(&second.base)
        }
    }
}

fn spell(type_: &Type) -> String {
    let base = if type_.base == "bool" { "_Bool" } else { &type_.base };
    let base =
        format!("{}{base}", if type_.base_is_const && !type_.layers.is_empty() { "const " } else { "" });
    type_.layers.iter().fold(base, |inner, layer| match layer {
        Layer::Pointer { .. } => format!("__typeof__({inner}) *"),
        Layer::Array { size } => format!("__typeof__({inner})[{size}]"),
        Layer::Function { parameters } if parameters.is_empty() => format!("__typeof__({inner})(void)"),
        Layer::Function { parameters } => {
            format!("__typeof__({inner})({})", parameters.iter().map(spell).collect::<Vec<_>>().join(", "))
        }
    })
}
