// Joins a C++ program to C's runtime: its streams, its global objects, its exceptions and `include/random`.

#undef _GNU_SOURCE
extern "C" {
#include "runtime.h"
}

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <new>
#include <set>
#include <sstream>
#include <string>
#include <typeinfo>

extern "C" {
// The build gives these. The last lists the numbers of each `rand() % 6`.
int grader_cpp_main(int argc, char **argv, char **environment);
#ifdef __ELF__
extern void (*const __start_grader_constructors[])() __attribute__((weak));
extern void (*const __stop_grader_constructors[])() __attribute__((weak));
#endif
extern const char grader_ranges[];

int grader_hook_rand();
void grader_hook_srand(unsigned seed);

// A solution's probes are told of each number and its range.
int (*__steered_watch)(int drawn, long sides);
}

namespace {

// What `rand()` gives is below the first. The second is as in `run/dice.rs`.
constexpr unsigned long long TOP = 1ULL << 31, MULTIPLE = 720720;
constexpr size_t MOST_RANGES = 16;

// It holds nothing back, and asks for C's stream each time, since the runtime and the probes replace those.
class Through : public std::streambuf {
public:
    explicit Through(FILE **file) : file(file) {}

private:
    FILE **file;
    int last = EOF;

    int underflow() override
    {
        return std::ungetc(std::getc(*file), *file);
    }

    int uflow() override
    {
        return last = std::getc(*file);
    }

    int pbackfail(int character) override
    {
        return std::ungetc(character == EOF ? last : character, *file);
    }

    int overflow(int character) override
    {
        return character == EOF ? 0 : std::fputc(character, *file);
    }

    std::streamsize xsputn(const char *text, std::streamsize count) override
    {
        return static_cast<std::streamsize>(std::fwrite(text, 1, static_cast<size_t>(count), *file));
    }

    int sync() override
    {
        return file == &stdin ? 0 : std::fflush(*file);
    }
};

// The stack has not been unwound, so the runtime can still see the line that threw.
void on_uncaught()
{
    const std::type_info *type = abi::__cxa_current_exception_type();

    if (type == nullptr) {
        grader_end("abort");
    }
    try {
        throw;
    } catch (const std::bad_alloc &) {
        grader_end("memory");
    } catch (const std::exception &error) {
        grader_propose("!message %.200s", error.what());
    } catch (const std::string &text) {
        grader_propose("!message %.200s", text.c_str());
    } catch (const char *text) {
        grader_propose("!message %.200s", text);
    } catch (...) {
        grader_propose("!message ");
    }
    const char *readable = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    std::string name = *type == typeid(std::string) ? "std::string" : readable != nullptr ? readable : "";

    for (char &letter : name) {
        letter = letter == ' ' ? '-' : letter;
    }
    grader_end(("raised:" + name).c_str());
}

// Tells what the program draws from, so that it can be seen to draw as the solution does.
void note_range(const std::string &name)
{
    static std::set<std::string> &noted = *new std::set<std::string>;

    if (noted.size() < MOST_RANGES && noted.insert(name).second) {
        grader_propose("!range %s", name.c_str());
    }
}

unsigned long long watched(unsigned long long drawn, unsigned long long sides)
{
    if (__steered_watch != nullptr) {
        __steered_watch(static_cast<int>(drawn), static_cast<long>(sides));
    }
    return drawn;
}

}

extern "C" {

// Which of its size and its remainder a number is meant for is told in `python/runtime/grader_world.py`.
unsigned long long __steered_below(unsigned long long sides)
{
    const auto rolled = static_cast<unsigned long long>(grader_hook_rand());

    note_range(std::to_string(sides));
    if (sides == 0 || sides >= TOP) {
        const unsigned long long wide = watched(rolled, 0) << 33 | rolled;

        return sides == 0 ? wide : wide % sides;
    }
    const bool is_remainder = rolled < 1 << 16 || rolled % MULTIPLE < 16 || sides > 1 << 15;

    return watched(is_remainder ? rolled % sides : rolled * sides / TOP, sides);
}

double __steered_fraction()
{
    note_range("fractions");
    return static_cast<double>(watched(static_cast<unsigned long long>(grader_hook_rand()), 0)) / TOP;
}

// The number is stretched to the engine's range in steps that leave its remainders by small numbers as they are.
unsigned long long __steered_bits(unsigned long long most)
{
    const unsigned long long rolled = watched(static_cast<unsigned long long>(grader_hook_rand()), 0);
    const unsigned long long step = 5 * MULTIPLE;

    note_range("up to " + std::to_string(most));
    return rolled > most ? most : rolled + rolled * (most / TOP) / step * step;
}

void __steered_seed(unsigned seed)
{
    grader_hook_srand(seed);
}

// It is nearly always a seed, so it takes none of the case's draws.
unsigned __steered_device()
{
    static unsigned count;

    note_range("device");
    return ++count * 2654435761U + static_cast<unsigned>(grader_number('s'));
}

bool grader_stay_in_sync()
{
    return true;
}

int grader_own_main(int argc, char **argv, char **environment)
{
    std::cin.rdbuf(new Through(&stdin));
    std::cout.rdbuf(new Through(&stdout));
    std::cerr.rdbuf(new Through(&stderr));
    std::clog.rdbuf(std::cerr.rdbuf());
    std::set_terminate(on_uncaught);
    if (grader_ranges[0] != '\0') {
        std::istringstream ranges(grader_ranges);

        for (std::string range; ranges >> range;) {
            note_range(range);
        }
    }
#ifdef __ELF__
    for (auto *make = __start_grader_constructors; make != __stop_grader_constructors; make++) {
        (*make)();
    }
#endif
    return grader_cpp_main(argc, argv, environment);
}

}
