//! The modules' imports go one way, in the order that `docs/architecture.md` gives.

use regex::Regex;

use crate::common::{files, project_file};

/// Each may use only those before it.
const ORDER: &str = "text number printable digest files reference model sandbox cache machine assignment run lang \
    intake compare score results term pipeline similar report review export author commands";

#[test]
fn no_module_uses_a_later_one() {
    let order: Vec<&str> = ORDER.split_whitespace().collect();
    let rank = |module: &str| {
        order.iter().position(|it| *it == module).unwrap_or_else(|| panic!("where is {module}?"))
    };
    let import = Regex::new(r"crate::(?:\{([\w, ]+)\}|(\w+))").unwrap();
    let mut imports = 0;
    for (path, text) in
        files(&project_file("src")).iter().filter(|(path, _)| path.ends_with(".rs") && path != "main.rs")
    {
        let own = path.split(['/', '.']).next().unwrap();
        for found in import.captures_iter(text) {
            for used in
                found.get(1).or(found.get(2)).unwrap().as_str().split(", ").filter(|used| *used != "seeded")
            {
                assert!(rank(used) <= rank(own), "{path} uses {used}");
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}
