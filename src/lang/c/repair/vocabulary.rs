//! The words of C and of its library that a first-year program uses, and how near one word is to another.

use std::collections::HashMap;
use std::sync::LazyLock;

pub const TYPE_WORDS: &str = "void char short int long float double signed unsigned _Bool _Complex";
pub const QUALIFIERS: &str = "const static extern typedef volatile register auto inline restrict _Noreturn";
pub const OTHER_KEYWORDS: &str =
    "if else for while do switch case default break continue return goto sizeof struct union enum";
pub const DIRECTIVES: &str = "include define undef if ifdef ifndef else elif endif pragma";
pub const HEADERS: &str = "stdio.h stdlib.h string.h math.h time.h ctype.h stdbool.h limits.h float.h assert.h \
    stddef.h stdint.h stdarg.h errno.h unistd.h strings.h conio.h windows.h";

/// Names from other languages and libraries. Whoever wrote one meant it, so it is not a typo.
pub const FOREIGN: &str = "max min cin cout endl std string String input len range new delete nullptr \
    strrev itoa power pi swap sort gcd then end def elif var let fact square";

const TYPES: &str = "FILE bool size_t time_t clock_t va_list";
const VALUES: &str = "NULL EOF stdin stdout stderr true false errno RAND_MAX EXIT_SUCCESS EXIT_FAILURE INT_MAX \
    INT_MIN UINT_MAX LONG_MAX LONG_MIN CHAR_MAX CHAR_MIN FLT_MAX FLT_MIN DBL_MAX DBL_MIN M_PI CLOCKS_PER_SEC \
    SEEK_SET SEEK_CUR SEEK_END BUFSIZ";

/// The library's functions by their number of arguments. Of two similar names, the more usual comes first.
const FUNCTIONS: [(Option<usize>, &str); 6] = [
    (None, "printf scanf fprintf fscanf sprintf sscanf snprintf printf_s scanf_s fscanf_s"),
    (Some(0), "getchar rand clock abort getch"),
    (
        Some(1),
        "putchar puts gets strlen malloc free exit srand time atoi atof atol abs labs fabs fabsf sqrt sqrtf \
         floor ceil round exp log log10 sin cos tan asin acos atan tolower toupper isdigit isalpha isalnum \
         isspace isupper islower ispunct fclose fflush fgetc getc feof ferror rewind ftell perror system \
         assert sleep strdup strlwr strupr",
    ),
    (
        Some(2),
        "strcmp strcpy strcat strchr strrchr strstr strtok strcspn strspn strcasecmp pow powf fmod fmax fmin \
         atan2 calloc realloc fopen fputs fputc putc ungetc strtod difftime",
    ),
    (Some(3), "fgets strncmp strncpy strncat memset memcpy memmove memcmp strtol fseek"),
    (Some(4), "qsort fread fwrite"),
];

const MOST_EDITS: usize = 2;
/// Longer names are not compared, because the work grows with the square of their length.
const LONGEST_NAME: usize = 100;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A function, with its number of arguments where that is fixed.
    Function(Option<usize>),
    Type,
    Member,
    /// The name after `struct`, `union` or `enum`.
    Tag,
}

pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn keywords() -> impl Iterator<Item = &'static str> {
    [TYPE_WORDS, OTHER_KEYWORDS, "const static extern typedef"].into_iter().flat_map(|list| list.split(' '))
}

pub fn library() -> impl Iterator<Item = (&'static str, Role)> {
    let functions = FUNCTIONS.into_iter().map(|(arguments, list)| (Role::Function(arguments), list));
    let lists = functions.chain([(Role::Type, TYPES), (Role::Value, VALUES)]);
    lists.flat_map(|(role, list)| list.split(' ').map(move |name| (name, role)))
}

pub fn library_role(name: &str) -> Option<Role> {
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| library().collect());
    ROLES.get(name).copied()
}

/// What it costs to take `written` as a typo for `meant`, or `None` when the two are too far apart.
pub fn typo_cost(written: &str, meant: &str) -> Option<u32> {
    let (shorter, longer) = (written.len().min(meant.len()), written.len().max(meant.len()));
    if written == meant || longer - shorter > MOST_EDITS || longer > LONGEST_NAME {
        return None;
    }
    let edits = strsim::osa_distance(&written.to_lowercase(), &meant.to_lowercase());
    let case = if edits < strsim::osa_distance(written, meant) { 4 } else { 0 };
    // `row1` and `row2` are a series, in which the missing one was more likely never declared.
    let stem = |name| str::trim_end_matches(name, |c: char| c.is_ascii_digit());
    let series = if stem(written) == stem(meant) { 6 } else { 0 };
    let first_letter = if written.get(..1) == meant.get(..1) { 0 } else { 2 };
    match (edits, shorter) {
        (0, _) => Some(2),
        (1, 5..) => Some(3 + case + series + first_letter),
        (1, 3..) => Some(5 + case + series + first_letter),
        (2, 5..) => Some(8 + case + series + first_letter),
        (2, 3..) if longer > 3 => Some(12 + case + series + first_letter),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_is_at_most_two_edits_from_a_name_of_some_length() {
        assert!(typo_cost("pritnf", "printf") < typo_cost("pritnf", "sprintf"));
        assert!(typo_cost("N", "n").is_some());
        for (written, meant) in [("i", "j"), ("sum", "sin"), ("total", "count"), ("same", "same")] {
            assert_eq!(typo_cost(written, meant), None, "{written}");
        }
    }
}
