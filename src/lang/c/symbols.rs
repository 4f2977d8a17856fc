//! What a game takes from libraries. A proof rests on all of that being known to depend only on the moves and our dice.

use std::collections::BTreeSet;

use crate::lang::code::pattern;

/// Of C: those that the agent stands in for, then input and output, memory and text, numbers, and the compiler's own.
const SAFE_C: &str = "\
    s?rand(om)?|time|clock|gettimeofday|clock_gettime|getpid|(nano|u)?sleep|system|strtok|fopen|exit|abort|atexit|\
    _?getche?|clrscr|gotoxy|textcolor|textbackground|Sleep|delay|scanf_s|ttt_fflush|\
    std(in|out|err)|v?(f|s|sn)?(print|scan)f|f?(get|put)[cs]|(get|put)char|ungetc|getline|getdelim|perror|setv?buf|\
    f(close|read|write|flush|seek|tell|eof|error|purge)|rewind|clearerr|setlocale|\
    (m|c|re)alloc|free|mem(cpy|move|set|cmp|chr)|bzero|qsort|bsearch|\
    str(n?len|n?cpy|n?cat|n?(case)?cmp|r?chr|str|c?spn|pbrk|n?dup|error|sep|tok_r|to(u?ll?|d|f|ld))|ato(i|ll?|f)|\
    is(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|to(lower|upper)|ctype_\\w+_loc|\
    l{0,2}(abs|div)|difftime|localtime|gmtime|ctime|asctime|strftime|\
    (sqrt|cbrt|pow|exp2?|log(2|10|1p)?|a?(sin|cos|tan)h?|atan2|hypot|floor|ceil|l{0,2}round|trunc|fabs|fmod|fmin|fmax|nextafter)[fl]?|\
    assert_fail|errno_location|stack_chk_(fail|guard)|popcount[sd]i2|_GLOBAL_OFFSET_TABLE_|pthread_key_create|_?setjmp|longjmp";

/// Of C++, as mangled: allocation, exceptions and types, then strings, the narrow streams and the containers' helpers.
const SAFE_CPP: &str = "\
    _Z(nw|na|dl|da)|_ZT[VIST]|__cxa_|__gxx_personality|_Unwind_Resume$|__dso_handle$|__dynamic_cast$|__libc_single_threaded$|\
    _ZNK?S[adios]|_ZNK?St(7__cxx11)?\\d+(basic_(string|stringbuf|[io]?stringstream|ios|streambuf|[io]stream)|ios_base|\
    char_traits|allocator|ctype|locale|__detail|type_info|exception|bad_\\w+|[a-z]+_error|invalid_argument|out_of_range|\
    random_device|chrono)[A-Z0-9]|\
    _ZSt(ls|rs|pl|eq|\\d+(cin$|cout$|cerr$|clog$|endl|flush|ws|getline|nothrow|terminate|use_facet|__throw_|__ostream_insert|\
    __istream_extract|__glibcxx_assert_fail|_Rb_tree_|_Hash_bytes|ios_base_library_init|to_chars))";

/// The first name that is not known to be safe, among those that object files need and do not have. `listing` is what
/// `nm -P` prints for them.
pub(super) fn first_unsafe(listing: &str) -> Option<String> {
    let symbols = listing.lines().filter_map(|line| line.split_once(' ').filter(|_| !line.ends_with(':')));
    let (needed, own): (Vec<_>, Vec<_>) = symbols.partition(|(_, kind)| kind.starts_with(['U', 'w', 'v']));
    let exported = own.into_iter().filter(|(_, kind)| !kind.starts_with(['t', 'd', 'b', 'r']));
    let own = BTreeSet::from_iter(exported.map(|(name, _)| name));

    let safe = pattern(&format!(r"^(?:(?:__isoc\d\d_|__)?(?:{SAFE_C})(?:_chk)?$|{SAFE_CPP})"));
    let mut foreign = needed.into_iter().map(|(name, _)| name).filter(|name| !own.contains(name));
    foreign.find(|name| !safe.is_match(name)).map(readable)
}

/// Of a mangled name, its first part.
fn readable(name: &str) -> String {
    let first_part = || {
        let found = pattern(r"^_ZN?K?(St)?(?:7__cxx11)?(\d+)(.*)").captures(name)?;
        let space = if found.get(1).is_some() { "std::" } else { "" };
        Some(format!("{space}{}", found[3].get(..found[2].parse().ok()?)?))
    };
    first_part().unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_what_is_neither_safe_nor_its_own() {
        let safe = "a.o:\nmain T 0 5\n__isoc99_scanf U\nfork U\n_ZNSolsEi U\n_ZSt4cout U\nb.o:\nfork T 0 9\n";
        for (more, name) in [
            ("", None),
            ("drand48 U", Some("drand48")),
            ("getenv t 0 4\ngetenv U", Some("getenv")),
            ("_ZSt5wcout U", Some("std::wcout")),
            ("_ZNSt6thread4joinEv U", Some("std::thread")),
            ("_ZNSt14basic_ifstreamIcSt11char_traitsIcEED1Ev U", Some("std::basic_ifstream")),
        ] {
            assert_eq!(first_unsafe(&format!("{safe}{more}")).as_deref(), name);
        }
    }
}
