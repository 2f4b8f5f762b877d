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
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            "(?i)^[nm](_|$)|^num.|_n$|(count|cnt|len|length|size)(_|$)",
            "(?i)max|min|most|least|best|high|low(est|_)",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [of_a_length, of_another_count] = &*PATTERNS;
    of_a_length.is_match(name)
        && !of_another_count.is_match(name)
        && !["nums", "number", "numbers"].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_some_names_tell_the_length_of_a_result() {
        assert!(
            ["n", "count", "out_len", "returnSize", "n_found", "even_count", "numFound"]
                .into_iter()
                .all(is_length_of_result)
        );
        assert!(!["num", "nums", "counts", "max_count", "rows"].into_iter().any(is_length_of_result));
    }
}
