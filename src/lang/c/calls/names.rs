//! What a parameter's name tells of it.

use std::sync::LazyLock;

use regex::Regex;

const LENGTHS: [&str; 6] = ["len", "size", "count", "num_", "rows", "col"];
const SHORT_LENGTHS: [&str; 8] = ["n", "m", "n1", "n2", "na", "nb", "num", "sz"];

pub fn is_length(name: &str) -> bool {
    let name = name.to_lowercase();
    name != "col"
        && (SHORT_LENGTHS.contains(&name.as_str()) || LENGTHS.iter().any(|part| name.contains(part)))
}

/// Stricter, since a wrong guess here would hide items. `max_count` may well be the length of nothing.
pub fn is_length_of_result(name: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let of_result = "(out|new|res|result|ret|return|found|arr|array|p|ptr)?";
        Regex::new(&format!("(?i)^{of_result}_?(n|m|count|cnt|len|length|size)_?{of_result}$"))
            .expect("a fixed pattern")
    });
    NAME.is_match(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_tells_the_length_of_a_result() {
        assert!(["n", "count", "out_len", "returnSize", "n_found"].into_iter().all(is_length_of_result));
        assert!(!["num", "counts", "max_count", "rows"].into_iter().any(is_length_of_result));
    }
}
