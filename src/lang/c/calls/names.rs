//! What a parameter's name tells of it.

const LENGTHS: [&str; 6] = ["len", "size", "count", "num_", "rows", "col"];
const SHORT_LENGTHS: [&str; 8] = ["n", "m", "n1", "n2", "na", "nb", "num", "sz"];

pub fn is_length(name: &str) -> bool {
    let name = name.to_lowercase();
    name != "col"
        && (SHORT_LENGTHS.contains(&name.as_str()) || LENGTHS.iter().any(|part| name.contains(part)))
}
