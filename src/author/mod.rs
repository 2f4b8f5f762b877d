//! Tools for whoever writes an assignment: starting one, proving it, and delivering it.

mod archive;
mod coverage;
mod data;
mod functions;
mod github;
mod hosts;
mod in_language;
mod kit;
mod learn;
mod relearn;
mod scaffold;
mod sheet;
mod solution;
mod summary;
mod tests_folder;
mod verify;

pub use archive::Package;
pub use data::data_for;
pub use hosts::{Host, bundle, host_results};
pub use kit::kit;
pub use relearn::learn_again;
pub use scaffold::{Wishes, from_solution, like, refuse_existing, write_new};
pub use sheet::{PartSolution, new_sheet, several_solutions, solutions_by_part, tests_of};
pub use solution::read_provided;
pub use summary::Summary;
pub use verify::{Proof, uncompared, verify};

/// Text as TOML writes it, in quotes.
pub fn toml_text(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn toml_list<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(toml_text).collect::<Vec<_>>().join(", "))
}
