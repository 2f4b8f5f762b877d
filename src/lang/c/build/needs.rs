//! Tells from the library names that a program uses how it has to be run.
//!
//! A server's streams will do only for what is known to be safe, so a function that nobody thought of only costs a little time.

/// Standard C on narrow streams, and what has nothing to do with streams.
const HARMLESS: &str = "stdin stdout stderr environ printf fprintf sprintf snprintf asprintf vprintf vfprintf vsprintf \
    vsnprintf scanf fscanf sscanf vscanf vfscanf vsscanf getchar getc fgetc gets fgets getline getdelim ungetc putchar \
    putc fputc puts fputs perror fread fwrite fclose feof ferror clearerr fseek ftell fgetpos fsetpos fmemopen remove \
    rename exit atexit free aligned_alloc alloca atoi atol atoll atof abs labs llabs div ldiv lldiv qsort bsearch \
    getenv setlocale localeconv setjmp _setjmp longjmp localtime gmtime mktime asctime ctime difftime bzero index \
    stpcpy stpncpy getopt getopt_long optarg optind opterr optopt access";

/// Each also with `f` or `l` after it.
const MATHEMATICS: &str = "sqrt cbrt pow exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh \
    tanh asinh acosh atanh floor ceil round lround llround rint lrint nearbyint trunc fabs fmod modf remainder fmin \
    fmax fdim fma hypot frexp ldexp copysign nan erf tgamma lgamma sincos";

/// The families of `string.h` and `ctype.h`, and what compilers and headers use by themselves.
const HARMLESS_STARTS: [&str; 7] = ["str", "mem", "is", "tolower", "toupper", "__", "_GLOBAL_OFFSET_TABLE_"];

/// With any of these, time that passes or a process id can matter to the program.
const BRING_COMPANY: &str =
    "fork vfork popen pthread_create thrd_create alarm ualarm setitimer timer_create kill killpg sigqueue";

/// Without the runtime, these give something else every time.
const VARY_BY_RUN: &str = "rand random lrand48 drand48 arc4random arc4random_uniform time clock gettimeofday \
    clock_gettime timespec_get getpid";

/// `name` is one that a program uses and does not define, and that the runtime has no version of.
pub fn needs_descriptors(name: &str) -> bool {
    let is_mathematics =
        [Some(name), name.strip_suffix(['f', 'l'])].into_iter().flatten().any(|it| is_in(MATHEMATICS, it));
    let is_of_a_family = name != "isatty" && HARMLESS_STARTS.iter().any(|start| name.starts_with(start));
    !(is_in(HARMLESS, name) || is_mathematics || is_of_a_family)
}

/// Whether it is known not to need `-lm`, which takes the linker a while to read.
pub fn is_in_the_c_library(name: &str) -> bool {
    is_in(HARMLESS, name)
        || ["str", "mem", "tolower", "toupper", "__ctype"].iter().any(|start| name.starts_with(start))
}

pub fn brings_company(name: &str) -> bool {
    is_in(BRING_COMPANY, name)
}

pub fn varies_by_run(name: &str) -> bool {
    is_in(VARY_BY_RUN, name)
}

fn is_in(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|it| it == name)
}
