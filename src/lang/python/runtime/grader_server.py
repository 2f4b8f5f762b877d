"""Starts once for a submission and forks for each case, as `c/runtime/server.c` does.

With GRADER_EXCHANGE it runs one case on real descriptors instead, as `direct.c` does.
"""

from __future__ import annotations

import mmap
import os
import resource
import sys

from grader_case import (
    ENDING_AT,
    SIZE_AT,
    STATUS_AT,
    SUMMARY_SIZE,
    Case,
    number,
    open_streams,
    running,
)
from grader_program import Program

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import NoReturn
else:
    # `signal` is this with names for its numbers, and is slow to import.
    import _signal as signal

ROOM_FOR_LOG = 256
OUT_OF_THE_WAY = 200
# The unit in which the system tells a process's memory.
PER_KILOBYTE = 1024 if sys.platform == "darwin" else 1


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime


def start_timer(case: Case) -> None:
    allowed = case.number("t") / 1000
    end = cpu_seconds() + allowed

    def when_it_comes(*_: object) -> None:
        # The timer counts whole ticks, so on a busy machine it comes early.
        left = end - cpu_seconds()
        if left <= 0:
            case.end("spun")
        signal.setitimer(signal.ITIMER_PROF, left)

    signal.signal(signal.SIGPROF, when_it_comes)
    signal.setitimer(signal.ITIMER_PROF, allowed)


def run_case(program: Program, case: Case) -> NoReturn:
    running.append(case)
    for variable in case.texts("E"):
        name, _, os.environ[name] = variable.partition("=")
    start_timer(case)
    # The timer gives the verdict. This stops a program that does not come back to Python.
    seconds = case.number("t") * 2 // 1000 + 1
    if case.terminal is None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if case.number("p") <= 1:
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
    program.run(case)


def serve(program: Program, capacity: int) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    open_streams()
    program.prepare(has_company=False)
    replies.write(b"1")
    replies.flush()
    while size := requests.read(4):
        request = requests.read(int.from_bytes(size, sys.byteorder))
        # A new one each time, or the next case could print what a hidden one printed.
        with mmap.mmap(-1, SUMMARY_SIZE + capacity) as log:
            child = os.fork()
            if child == 0:
                os.close(requests.fileno())
                os.close(replies.fileno())
                run_case(program, Case(request, log, None))
            _, status, usage = os.wait4(child, 0)
            log[STATUS_AT:SIZE_AT] = (
                number(os.waitstatus_to_exitcode(status))
                + number(int((usage.ru_utime + usage.ru_stime) * 1e6))
                + number(usage.ru_maxrss // PER_KILOBYTE)
            )
            used = min(int.from_bytes(log[SIZE_AT:ENDING_AT], sys.byteorder), capacity)
            replies.write(log[: SUMMARY_SIZE + used])
            replies.flush()


def run_directly(program: Program, exchange: str) -> NoReturn:
    with open(exchange, "r+b") as file:
        log = mmap.mmap(file.fileno(), 0)
    os.unlink(exchange)
    terminal = os.dup2(1, OUT_OF_THE_WAY, inheritable=False)
    case = Case(log[ROOM_FOR_LOG + 4 :], log, terminal)
    signal.signal(signal.SIGURG, lambda *_: case.end("asked"))
    program.prepare(has_company=bool(case.number("o")))
    run_case(program, case)


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        program = Program(file.read())
    exchange = os.environ.pop("GRADER_EXCHANGE", None)
    if exchange is None:
        serve(program, int(sys.argv[2]))
    else:
        run_directly(program, exchange)


if __name__ == "__main__":
    main()
