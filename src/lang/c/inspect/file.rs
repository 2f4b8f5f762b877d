//! One C file, preprocessed and parsed.

use tree_sitter::Tree;

use crate::lang::c::syntax::preprocess::Preprocessed;
use crate::model::submission::Source;

pub struct File<'a> {
    pub source: &'a Source,
    pub read: Preprocessed<'a>,
    pub tree: Option<Tree>,
}
