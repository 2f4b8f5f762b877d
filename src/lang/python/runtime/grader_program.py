"""Loads a student's program, runs it as `python3 main.py` would, and says how it ended."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import site
import sys
from importlib.machinery import ModuleSpec

import grader_world
from grader_case import END_OF_INPUT, Case, ask, message_of, records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import NoReturn

    from grader_calls import Caller
else:
    ModuleType = type(sys)

# Importing one of these does something, so that is left to the program.
ACTIVE_MODULES = {"this", "antigravity", "readline", "turtle", "tkinter", "pygame"}
RANDOM_MODULES = {"random", "secrets", "numpy"}
# The runtime's frames must not count against the program's depth of recursion.
OWN_FRAMES = 12


class Program:
    """`bundle.rs` writes its records. It is also the finder of the program's modules."""

    def __init__(self, bundle: bytes) -> None:
        fields = {
            letter: [it.decode() for it in found]
            for letter, found in records(bundle).items()
        }
        self.code: dict[str, CodeType] = {
            name: compile(text, name, "exec", dont_inherit=True)
            for name, text in zip(fields["n"], fields["t"])
        }
        self.main = fields["n"][0]
        self.own_files = fields.get("o", [])
        self.modules = dict(zip(fields.get("m", []), fields.get("f", [])))
        self.imports = fields.get("i", [])
        self.has_probes = "p" in fields
        self.caller: Caller | None = None
        self.is_called = False
        if "r" in fields:
            self.caller = __import__("grader_calls").Caller(self, fields)

    def prepare(self, has_company: bool) -> None:
        """Does once all that every case would have to do."""
        vars(builtins).update(input=ask)
        site.setquit()
        site.sethelper()
        if not has_company:
            grader_world.fix_clock()
        if RANDOM_MODULES.intersection(self.imports):
            grader_world.steer_random()
        if self.has_probes:
            __import__("grader_probes")
        for name in self.imports:
            if name not in ACTIVE_MODULES:
                import_early(name)
        for name in self.modules:
            if name not in sys.builtin_module_names:
                sys.modules.pop(name, None)
        del sys.path[0]
        sys.meta_path.insert(1, self)
        sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
        # From here on, `gc` lists only what a case has made.
        gc.freeze()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_package = any(other.startswith(name + ".") for other in self.modules)
        if name not in self.modules and not is_package:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self.modules:
            self.run_file(self.modules[module.__name__], module)

    def run_file(self, name: str, module: ModuleType) -> None:
        """Data that a program looks for beside its source is in the working folder."""
        module.__file__ = os.path.basename(name)
        if self.caller and self.is_called:
            self.caller.run_file(name, module)
        else:
            exec(self.code[name], vars(module))  # noqa: S102

    def run(self, case: Case) -> NoReturn:
        case.files = {name: index for index, name in enumerate(self.own_files)}
        sys.argv = case.texts("a")
        grader_world.world.start()
        vars(os).update(_exit=lambda status: case.end(status=status))
        # Something must be left with which to say that the memory has run out.
        ballast = [bytes(1 << 22)]
        try:
            if self.has_probes:
                sys.modules["grader_probes"].start()
            calls = case.texts("c")
            self.is_called = bool(calls)
            if self.caller and calls:
                status = self.caller.run(case, calls[0])
            else:
                status = self.run_main()
            finish()
        except MemoryError as error:
            ballast.clear()
            case.end("memory", error=error)
        except BaseException as error:  # noqa: BLE001
            end_with(case, error)
        case.end(status=status)

    def run_main(self) -> int:
        module = sys.modules["__main__"] = ModuleType("__main__")
        vars(module).update(__builtins__=builtins)
        try:
            self.run_file(self.main, module)
        except SystemExit as leaving:
            if leaving.code is None or isinstance(leaving.code, int):
                return (leaving.code or 0) & 0xFF
            print(leaving.code, file=sys.stderr)
            return 1
        return 0


def import_early(name: str) -> None:
    """Installed packages are slow to find, so that is done only for a program that needs one."""
    for is_second_try in (False, True):
        try:
            __import__(name)
        except Exception:  # noqa: BLE001
            # The program's own import will say what is wrong.
            if not is_second_try and not any("-packages" in it for it in sys.path):
                os.environ.update(OPENBLAS_NUM_THREADS="1")
                site.main()
        else:
            return


def finish() -> None:
    """What Python does at its end. Many programs count on it to close their files."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_files()
    del sys.modules["__main__"]
    gc.collect()


def flush_files() -> None:
    for it in gc.get_objects():
        if type(it) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            try:
                it.flush()
            except (OSError, ValueError):
                continue


def end_with(case: Case, error: BaseException) -> NoReturn:
    """To ask once more when the input has ended is no crash, as with "Press Enter"."""
    flush_files()
    if isinstance(error, EOFError) and error.args == (END_OF_INPUT,):
        case.end("asked")
    if isinstance(error, OSError) and error.strerror == "File too large":
        case.end("large-file", error=error)
    case.send(b"p", "!message " + message_of(error))
    case.end("raised:" + ascii(type(error).__name__)[1:-1][:60], error=error)
