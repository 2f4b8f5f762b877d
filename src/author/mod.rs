//! Tools for whoever writes an assignment: starting one, proving it, and delivering it.

mod archive;
mod hosts;
mod kit;
mod scaffold;
mod verify;

pub use archive::Package;
pub use hosts::{Host, bundle, host_results};
pub use kit::kit;
pub use scaffold::{from_solution, like, write_new};
pub use verify::{Proof, verify};

/// Text as TOML writes it, in quotes.
pub fn toml_text(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn toml_list<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(toml_text).collect::<Vec<_>>().join(", "))
}
