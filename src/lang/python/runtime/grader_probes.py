"""Runs with a solution while an assignment is learnt from it, and never with a submission.

`tools/rewrite.py` puts in the calls, and `lang/trace.rs` reads the notes. Python builds a
line first and prints it later, so each text here remembers the parts that it was made of.
"""

from __future__ import annotations

import atexit
import builtins
import io
import os
import re
import string
import sys

from grader_case import END_OF_INPUT, running
from grader_world import world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeVar

    T = TypeVar("T")
    # What one place made: its number, and its text with a note around each value.
    Call = tuple[int, str]

# A run is given up after this many steps (or GRADER_STEPS), or reads past the end.
MOST_STEPS, STEPS_OF_A_PRINT, MOST_EMPTY_READS = 1_000_000, 100, 8
MOST_QUOTIENT, MOST_DIVISIONS = 9, 40
# A text of more parts than this is taken as one value.
MOST_CALLS = 400
# The site that `sys.stdin` reads at.
ANY_READ = 0
CONVERSION = re.compile(r"%[-+ #0]*\d*(?:\.\d+)?[a-zA-Z%]")

counts: list[list[int]] = []
steps_left = divisions = 0


class Marked(str):
    calls: list[Call]


class Input(io.StringIO):
    """All of the input, so that its position can be asked for."""

    read_to = empty_reads = 0

    def line(self, site: int, caller: int) -> str:
        note(f"r {site} {caller} {self.read_to}")
        line = super().readline()
        self.read_to += len(line.encode(errors="surrogateescape"))
        self.empty_reads += not line
        if self.empty_reads > MOST_EMPTY_READS:
            running[0].end()
        return line

    def readline(self, _: int | None = -1, /) -> str:  # type: ignore[override]
        return self.line(ANY_READ, sys._getframe(1).f_lineno)

    def __next__(self) -> str:  # type: ignore[override]
        line = self.line(ANY_READ, 0)
        if not line:
            raise StopIteration
        return line

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(self)
        note(f"r {ANY_READ} 0 {self.read_to}")
        text = super().read(size)
        self.read_to += len(text.encode(errors="surrogateescape"))
        return text


def start() -> None:
    global steps_left
    steps_left = min(int(os.environ.get("GRADER_STEPS", MOST_STEPS)), MOST_STEPS)
    sys.stdin = keyboard = Input(sys.stdin.read())
    world.on_draw = lambda drawn, sides: note(f"d {drawn} {sides}")
    vars(builtins).update(_probe=sys.modules[__name__])

    def finish() -> None:
        listed = " ".join(f"{false} {true}" for false, true in counts)
        note(f"z {keyboard.read_to} {listed}")

    atexit.register(finish)


def expect(probes: int) -> None:
    counts.extend([0, 0] for _ in range(probes - len(counts)))


def note(text: str) -> None:
    sys.stdout.write(f"\1{text}\2")


def branch(probe: int, outcome: T) -> T:
    global steps_left
    steps_left -= 1
    if steps_left < 0:
        running[0].end()
    counts[probe][1 if outcome else 0] += 1
    return outcome


def each(probe: int, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        branch(probe, True)
        yield item
    branch(probe, False)


def sign(probe: int, value: T) -> T:
    branch(probe, isinstance(value, (int, float)) and value < 0)
    return value


def opened(probe: int, /, *args: Any, **named: Any) -> Any:
    file = None
    try:
        file = open(*args, **named)  # noqa: SIM115
    finally:
        branch(probe, file is not None)
    return file


def note_division(probe: int, dividend: Any, divisor: Any) -> None:
    """Notes each time that a small quotient has just been reached, or is one short."""
    global divisions
    if type(dividend) is type(divisor) is int and dividend > 0 and divisor > 2:
        quotient, rest = divmod(dividend, divisor)
        if quotient <= MOST_QUOTIENT and rest in (0, divisor - 1):
            divisions += 1
            if divisions <= MOST_DIVISIONS:
                note(f"v {probe} {dividend} {divisor}")


def quotient(probe: int, dividend: Any, divisor: Any) -> Any:
    note_division(probe, dividend, divisor)
    return dividend // divisor


def remainder(probe: int, left: Any, right: Any) -> Any:
    note_division(probe, left, right)
    return left % right


def marked(text: str, calls: list[Call]) -> str:
    if len(calls) > MOST_CALLS:
        return text
    made = Marked(text)
    made.calls = calls
    return made


def literal(site: int, text: str) -> str:
    return marked(text, [(site, text)])


def noted(value: object, text: str) -> str:
    if isinstance(value, float):
        return f"\1x ={value!r}\2\1f\2{text}\1e\2"
    return f"\1{'i' if type(value) is int else 's'}\2{text}\1e\2"


def calls_of(site: int, value: object) -> list[Call]:
    if isinstance(value, Marked):
        return value.calls
    text = str(value)
    return (
        calls_of(site, text)
        if isinstance(text, Marked)
        else [(site, noted(value, text))]
    )


def within(site: int, inner: int) -> int:
    return (site * 1_000_003 + inner + 1) % 2_147_483_647


def joined(site: int, *parts: str | tuple[object, str]) -> str:
    """Of fixed texts, and of values with their texts. Those in a row are one call."""
    text, calls, now = "", [], ""
    for index, part in enumerate(parts):
        value, shown = (None, part) if isinstance(part, str) else part
        text += shown
        inner = value if isinstance(value, Marked) and value == shown else shown
        if isinstance(inner, Marked):
            calls += [(site, now), *inner.calls] if now else inner.calls
            site, now = within(site, index), ""
        else:
            now += shown if isinstance(part, str) else noted(value, shown)
    return marked(text, [*calls, (site, now)] if now else calls)


def field(value: object, conversion: str | None, spec: str) -> tuple[object, str]:
    convert = {"r": repr, "s": str, "a": ascii}.get(conversion or "")
    return value, format(convert(value) if convert else value, spec)


def formatted(site: int, pattern: str, /, *args: object, **named: object) -> str:
    whole, formatter = pattern.format(*args, **named), string.Formatter()
    parts: list[str | tuple[object, str]] = []
    for index, (fixed, name, spec, conversion) in enumerate(formatter.parse(pattern)):
        parts.append(fixed)
        if "{" in (spec or "") or (name or "").startswith((".", "[")):
            return whole
        if name is not None:
            value = formatter.get_field(name or str(index), args, named)[0]
            parts.append(field(value, conversion, spec or ""))
    made = joined(site, *parts)
    return made if made == whole else whole


def percent(site: int, pattern: str, values: Any) -> str:
    whole = str(pattern % values)
    left = list(values) if isinstance(values, tuple) else [values]
    specs = CONVERSION.findall(pattern)
    if sum(spec != "%%" for spec in specs) != len(left):
        return whole
    parts: list[str | tuple[object, str]] = []
    for fixed, spec in zip(CONVERSION.split(pattern), [*specs, ""]):
        parts.append(fixed + "%" * (spec == "%%"))
        if spec not in ("", "%%"):
            value = left.pop(0)
            text = spec % (value,)
            kind = int if spec[-1] in "di" else float if spec[-1] in "fg" else None
            parts.append((kind(value) if kind else value, text))
    made = joined(site, *parts)
    return made if made == whole else whole


def text(site: int, value: object) -> str:
    return marked(str(value), calls_of(site, value))


def add(site: int, left: Any, right: Any, is_in_place: bool = False) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        before = calls_of(site, left) if left else []
        return marked(left + right, before + calls_of(within(site, 0), right))
    if is_in_place:
        left += right
        return left
    return left + right


def times(site: int, left: Any, right: Any) -> Any:
    """A text that is repeated is what a loop would have printed."""
    whole = left * right
    if not isinstance(whole, str):
        return whole
    repeated, count = (left, right) if isinstance(left, str) else (right, left)
    return marked(whole, calls_of(site, repeated) * min(count, MOST_CALLS + 1))


def join(site: int, between: str, items: Iterable[Any], of_texts: bool = True) -> str:
    listed = list(items)
    calls: list[Call] = []
    for index, item in enumerate(listed):
        calls += [(within(site, 0), between)] if index and between else []
        calls += calls_of(site, item)
    return marked(between.join(listed if of_texts else map(str, listed)), calls)


def show(site: int, made: str, file: Any = None) -> int:
    global steps_left
    if file not in (None, sys.stdout, sys.stderr):
        return int(file.write(made))
    steps_left -= STEPS_OF_A_PRINT
    notes = [f"\1p {within(site, inner)}\2{it}" for inner, it in calls_of(site, made)]
    sys.stdout.write("\1E\2" * (file is sys.stderr) + "".join(notes) + "\1q\2")
    return len(made)


def output(site: int, *parts: Any, **named: Any) -> None:
    """`print`, of fixed texts, of values in tuples, and of a list for each `*values`."""
    between, end = named.get("sep"), named.get("end")
    between = " " if between is None else between
    pieces: list[str | tuple[object, str]] = []
    for index, part in enumerate(parts):
        if isinstance(part, list):
            part = (join(within(site, index), between, part, False),) if part else None
        if part is not None:
            pieces += [between] if pieces else []
            pieces.append(part if isinstance(part, str) else (part[0], str(part[0])))
    show(site, joined(site, *pieces, "\n" if end is None else end), named.get("file"))


def read(site: int, print_site: int, prompt: object = "") -> str:
    if prompt:
        show(print_site, text(print_site, prompt))
    asker = sys._getframe(1)
    is_in_function = asker.f_code.co_name != "<module>" and asker.f_back
    caller = asker.f_back.f_lineno if is_in_function and asker.f_back else 0
    keyboard = sys.stdin
    line = (
        keyboard.line(site, caller)
        if isinstance(keyboard, Input)
        else keyboard.readline()
    )
    if not line:
        raise EOFError(END_OF_INPUT)
    return str(line).removesuffix("\n")
