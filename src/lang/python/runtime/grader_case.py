"""One case: its request, its conversation, and how it ends.

The records are those of the C runtime. `run/protocol.rs` is the other end.
"""

from __future__ import annotations

import io
import os
import sys

# Importing `typing` would take longer than many cases do.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from mmap import mmap
    from typing import NoReturn

    from _typeshed import ReadableBuffer, WriteableBuffer

RECORD_HEAD = 5
# Where the fields of `grader_summary` stand. The C runtime's `runtime.h` has them all.
STATUS_AT = 7 * 4
SIZE_AT = 10 * 4
ENDING_AT = 11 * 4
SUMMARY_SIZE = ENDING_AT + 96
LONGEST_LINE = 20_000
LONGEST_MESSAGE = 200
MOST_RANGES = 16

# The program may replace any of these.
leave, write = os._exit, os.write


def number(value: int) -> bytes:
    return (value & 0xFFFFFFFF).to_bytes(4, sys.byteorder)


def records(data: bytes) -> dict[str, list[bytes]]:
    """By their letters. Each ends in a NUL, which is left off."""
    found: dict[str, list[bytes]] = {}
    at = 0
    while at < len(data):
        start = at + RECORD_HEAD
        end = start + int.from_bytes(data[at + 1 : start], sys.byteorder)
        found.setdefault(chr(data[at]), []).append(data[start : end - 1])
        at = end
    return found


class Case:
    """`log` is shared with whoever waits for the case, and starts with a summary."""

    def __init__(self, request: bytes, log: mmap, terminal: int | None) -> None:
        self.fields = records(request)
        self.log = log
        self.terminal = terminal
        self.process = os.getpid()
        self.said: list[tuple[bytes, bytearray]] = []
        self.room = self.number("m")
        self.to_type = iter(self.fields.get("i", []))
        self.unread = b""
        self.draws = 0
        self.ranges: set[str] = set()
        # The student's own files, by the numbers that the grader knows them by.
        self.files: dict[str, int] = {}

    def texts(self, letter: str) -> list[str]:
        return [os.fsdecode(field) for field in self.fields.get(letter, [])]

    def number(self, letter: str) -> int:
        return int(self.fields.get(letter, [b"0"])[0])

    def record(self, letter: bytes, data: bytes) -> None:
        if self.said and self.said[-1][0] == letter and letter in b"oe":
            self.said[-1][1].extend(data)
        else:
            self.said.append((letter, bytearray(data)))

    def send(self, letter: bytes, line: str) -> None:
        """Adds a line to the conversation, apart from all that the program prints."""
        data = line[:LONGEST_LINE].encode(errors="backslashreplace")
        if self.terminal is None:
            self.record(letter, data)
        else:
            flush()
            write(self.terminal, b"\033_grader %s%s\033\\" % (letter, data))

    def note_range(self, name: str) -> None:
        """Tells what the program draws from, so that it can be seen to draw as the solution does."""
        if name not in self.ranges and len(self.ranges) < MOST_RANGES:
            self.ranges.add(name)
            self.send(b"p", "!range " + name)

    def print(self, letter: bytes, data: bytes) -> None:
        self.record(letter, data[: self.room])
        self.room -= len(data)
        if self.room < 0:
            self.end("flooded")

    def type(self, most: int) -> bytes:
        while not self.unread:
            line = next(self.to_type, None)
            if line is None:
                return b"" if self.number("z") else self.end("asked")
            self.unread = line
            self.record(b"i", b"")
        data, self.unread = self.unread[:most], self.unread[most:]
        return data

    def line_of(self, error: BaseException | None) -> tuple[str, int] | None:
        """The last line of the student's own that was reached, or that an error came through."""
        lines = []
        trace = error.__traceback__ if error else None
        while trace is not None:
            lines.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        frame = None if error else sys._getframe()
        while frame is not None:
            lines.insert(0, (frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        own = [(file, line) for file, line in lines if file in self.files and line]
        return own[-1] if own else None

    def end(
        self, verdict: str = "", status: int = 0, error: BaseException | None = None
    ) -> NoReturn:
        if self.terminal is not None:
            flush()
        # How a child ends is for its parent to find out, and is no verdict on the case.
        if os.getpid() != self.process:
            leave(1 if verdict else status)
        place = self.line_of(error) if verdict else None
        ending = f"{verdict} {self.files[place[0]]} {place[1]}" if place else verdict
        said = b"".join(letter + number(len(it)) + it for letter, it in self.said)
        said = said[: len(self.log) - SUMMARY_SIZE]
        # Python seeds itself, so that counts as done once.
        self.log[4:12] = number(self.draws) + number(1)
        self.log[SIZE_AT:ENDING_AT] = number(len(said))
        self.log[ENDING_AT:SUMMARY_SIZE] = ending.encode().ljust(96, b"\0")[:96]
        self.log[SUMMARY_SIZE : SUMMARY_SIZE + len(said)] = said
        leave(status)


# The case that this process runs. A server itself has none.
running: list[Case] = []


class Stream(io.RawIOBase):
    """A server's standard stream, which gives a line only when the program reads."""

    def __init__(self, letter: bytes, name: str) -> None:
        self.letter = letter
        self.name = name

    def readable(self) -> bool:
        return self.letter == b"i"

    def writable(self) -> bool:
        return self.letter != b"i"

    def isatty(self) -> bool:
        return self.writable() or not any(case.number("f") for case in running)

    def fileno(self) -> int:
        """There is none, so the grader runs the case again on real descriptors."""
        for case in running:
            case.end("descriptors")
        raise io.UnsupportedOperation("fileno")

    def readinto(self, buffer: WriteableBuffer) -> int:
        view = memoryview(buffer)
        data = running[0].type(len(view)) if running else b""
        view[: len(data)] = data
        return len(data)

    def write(self, buffer: ReadableBuffer) -> int:
        data = bytes(buffer)
        for case in running:
            case.print(self.letter, data)
        return len(data)


def open_streams() -> None:
    """Nothing is held back, so that the two outputs keep their order."""

    def text(stream: io.IOBase, errors: str) -> io.TextIOWrapper:
        return io.TextIOWrapper(stream, "utf-8", errors, write_through=True)  # type: ignore[arg-type]

    opened = {
        "stdin": text(io.BufferedReader(Stream(b"i", "<stdin>")), "surrogateescape"),
        "stdout": text(Stream(b"o", "<stdout>"), "surrogateescape"),
        "stderr": text(Stream(b"e", "<stderr>"), "backslashreplace"),
    }
    for name, stream in opened.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, RuntimeError, ValueError):
            # The program has closed it, or was stopped while it was writing to it.
            continue


def message_of(error: BaseException) -> str:
    try:
        return " ".join(str(error).split())[:LONGEST_MESSAGE]
    except Exception:  # noqa: BLE001
        return ""


END_OF_INPUT = "EOF when reading a line"


def ask(prompt: object = "") -> str:
    """Takes the place of `input`, which at a terminal would prompt on standard error."""
    sys.stdout.write(str(prompt))
    sys.stdout.flush()
    line = sys.stdin.readline()
    if not line:
        raise EOFError(END_OF_INPUT)
    return str(line).removesuffix("\n")
