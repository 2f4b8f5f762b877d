// Goes before a solution's first line while an assignment is learnt from it. `lang/trace.rs` reads its notes.

#ifndef GRADER_PROBES_HPP
#define GRADER_PROBES_HPP

#include <cstdio>
#include <iostream>
#include <string>
#include <type_traits>

extern "C" {
#include "probes.h"
extern int (*__steered_watch)(int drawn, long sides);
}

// C's probes are written with it.
#define __auto_type auto

inline const bool probe_is_watching = (__steered_watch = probe_draw) != nullptr;
// The site that printed last, and whether each is printing where a person would see it.
inline int probe_printing = -1;
inline bool probe_is_shown[4096];

// Stands before each part of a chain of `<<`.
struct probe_mark {
    int site;
    bool is_first;
};

inline void probe_resume(int site)
{
    if (probe_printing != site) {
        std::printf("\001p %d\002", site);
    }
    probe_printing = site;
}

inline bool probe_is_seen(const std::ostream &out)
{
    return &out == &std::cout || &out == &std::cerr || &out == &std::clog;
}

inline std::ostream &operator<<(std::ostream &out, probe_mark mark)
{
    if ((probe_is_shown[mark.site % 4096] = probe_is_seen(out))) {
        probe_printing = mark.is_first ? -1 : probe_printing;
        probe_resume(mark.site);
        std::fputs(&out == &std::cout ? "\001e\002" : "\001E\002", stdout);
    }
    return out;
}

inline std::ostream &probe_end(std::ostream &out)
{
    if (probe_is_seen(out)) {
        probe_printing = -1;
        std::fputs("\001q\002", stdout);
    }
    return out;
}

// The letter by which the trace knows a type, or 0 for a manipulator or a class.
template <class Given, class T = std::decay_t<Given>>
constexpr char probe_kind = std::is_same_v<T, char>              ? 'c'
                            : std::is_floating_point_v<T>        ? 'f'
                            : std::is_integral_v<T>              ? 'i'
                            : std::is_convertible_v<T, std::string> ? 's'
                                                                 : '\0';

// C++17 prints all that stands to the left before it works this out.
template <class T> T &&probe_value(int site, T &&value)
{
    if (probe_kind<T> != '\0' && probe_is_shown[site % 4096]) {
        probe_resume(site);
        if constexpr (probe_kind<T> == 'f') {
            std::printf("\001x =%.17g\002", static_cast<double>(value));
        }
        std::printf("\001%c\002", probe_kind<T>);
    }
    return static_cast<T &&>(value);
}

template <int Site, class T> T &&probe_into(const void *caller, T &&place)
{
    static volatile const char mark[] = {
        'w', 'a', 'n', 't', 's', ':', '0' + Site / 1000, '0' + Site / 100 % 10, '0' + Site / 10 % 10, '0' + Site % 10,
        probe_kind<T>};

    if (mark[sizeof mark - 1] != '\0') {
        probe_read(Site, nullptr, caller);
    }
    return static_cast<T &&>(place);
}

template <class A, class B> void probe_divide(int probe, const A &dividend, const B &divisor)
{
    if constexpr (std::is_integral_v<A> && std::is_integral_v<B>) {
        probe_division(probe, static_cast<long>(dividend), static_cast<long>(divisor));
    }
}

#endif
