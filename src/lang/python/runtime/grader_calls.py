"""Runs a case that is a call, such as `mean([1, 2])`, and reports what it gave.

`compare/written_call.rs` reads the reports: `CALL gave VALUE` and `CALL left NAME as VALUE`.
"""

from __future__ import annotations

import ast
import builtins
import io
import itertools
import marshal
import opcode
import sys
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager, suppress
from types import CodeType, ModuleType

from grader_case import Case, message_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader_program import Program

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
READS = {"input", "stdin", "argv"}
MOST_ITEMS, MOST_DEPTH = 2000, 40
CASE_FILE = "<case>"
# The flag of `from __future__ import annotations`.
LATE_ANNOTATIONS = 0x1000000


def names_in(node: ast.AST, context: type = ast.Load) -> set[str]:
    nodes = [
        it for it in ast.walk(node) if isinstance(getattr(it, "ctx", None), context)
    ]
    return {getattr(it, "id", None) or getattr(it, "attr", "") for it in nodes}


def needed_statements(name: str, text: str, required: set[str]) -> list[CodeType]:
    """All at the top of a file but what reads input, or only tries the functions out."""
    body = ast.parse(text).body
    uses = {it.name: names_in(it) for it in body if isinstance(it, DEFINITIONS)}
    globals_used = set().union(*uses.values())

    def is_needed(statement: ast.stmt) -> bool:
        reached = names_in(statement)
        while more := set().union(*(uses.get(it, ()) for it in reached)) - reached:
            reached |= more
        stored = names_in(statement, ast.Store)
        is_setting = isinstance(statement, (ast.Assign, ast.AnnAssign))
        makes_global = is_setting and bool(stored & (globals_used | required))
        return not reached & READS and (makes_global or not reached & required)

    kept = [it for it in body if isinstance(it, DEFINITIONS) or is_needed(it)]
    flags = compile(text, name, "exec", dont_inherit=True).co_flags & LATE_ANNOTATIONS
    return [compile(ast.Module([it], []), name, "exec", flags, True) for it in kept]


@contextmanager
def muted() -> Iterator[None]:
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), io.StringIO(), io.StringIO()
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


def shown(value: object, depth: int = 0) -> str:
    """Values that are equal in Python look the same, such as 2 and 2.0, or two sets."""

    def items(values: Any) -> list[str]:
        return [shown(it, depth + 1) for it in itertools.islice(values, MOST_ITEMS)]

    if depth > MOST_DEPTH:
        return "..."
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < 1e16
        return str(int(value)) if is_whole else f"{value:.12g}"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return f"a huge number that ends in {abs(value) % 10**20}"
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, list):
        return f"[{', '.join(items(value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(items(value))}{',' * (len(value) == 1)})"
    if isinstance(value, (set, frozenset)):
        return f"{{{', '.join(sorted(items(value)))}}}" if value else "set()"
    if isinstance(value, Mapping):
        pairs = sorted(zip(items(value), items(value.values())))
        return f"{{{', '.join(f'{key}: {item}' for key, item in pairs)}}}"
    if isinstance(value, (Iterator, KeysView, ValuesView)):
        return f"an iterator over [{', '.join(items(value))}]"
    text = repr(value)
    return (
        f"an object of the class {type(value).__name__}" if " at 0x" in text else text
    )


class Caller:
    def __init__(self, program: Program, fields: dict[str, list[str]]) -> None:
        self.program = program
        heads = [
            f"def {it.removeprefix('def ').rstrip(':')}: pass" for it in fields["r"]
        ]
        trees: list[Any] = [ast.parse(head).body[0] for head in heads]
        self.parameters = {it.name: [arg.arg for arg in it.args.args] for it in trees}
        self.give_nothing = {
            it.name for it in trees if it.returns and ast.unparse(it.returns) == "None"
        }
        self.statements = {
            name: needed_statements(name, text, set(self.parameters))
            for name, text in zip(fields["n"], fields["t"])
        }
        # The solution's modules, compiled. A kit has none.
        self.solution = list(zip(fields.get("S", []), fields.get("s", [])))

    def run_file(self, name: str, module: ModuleType) -> None:
        """A statement that fails costs only the functions that need it."""
        for code in self.statements[name]:
            with muted(), suppress(Exception, SystemExit):
                exec(code, vars(module))  # noqa: S102

    def stand_ins(self, names: list[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        before = dict(sys.modules)
        for name, code in reversed(self.solution if names else []):
            module = sys.modules[name] = ModuleType(name)
            with muted(), suppress(Exception, SystemExit):
                exec(marshal.loads(bytes.fromhex(code)), vars(module))  # noqa: S102
            found.update((it, vars(module)[it]) for it in names if it in vars(module))
        for name, _ in self.solution:
            sys.modules.pop(name, None)
        sys.modules.update(before)
        return found

    def load(self, case: Case) -> dict[str, Any]:
        """The names that a case can use. A function may be in any of the program's files."""
        stand_ins = self.stand_ins(case.texts("w"))
        main = sys.modules["submission"] = ModuleType("submission")
        self.program.run_file(self.program.main, main)
        names: dict[str, Any] = {}
        others = [sys.modules[it] for it in self.program.modules if it in sys.modules]
        for module in [*others, main]:
            vars(module).update(stand_ins)
            names.update(vars(module))
        # The case's own `len` must not be a variable of the student's.
        hidden = vars(builtins).keys() - self.parameters.keys()
        return {name: it for name, it in names.items() if name not in hidden}

    def run(self, case: Case, text: str) -> int:
        """Gives 1 if the call raised an exception that the program did not mean to."""
        names, status = self.load(case), 0
        for statement in ast.parse(text).body:
            lines = (ast.get_source_segment(text, statement) or "").splitlines()
            label = " ".join(line.strip() for line in lines)
            try:
                for report in self.reports(statement, names):
                    case.send(b"r", f"{label} {report}")
            except (Exception, SystemExit) as error:
                place = case.line_of(error)
                if place is None or isinstance(error, (MemoryError, EOFError)):
                    raise
                case.send(b"r", f"{label} gave the exception {type_of(error)}")
                said = f"{place[0]}:{place[1]} raised it: {message_of(error)}"
                case.send(b"p", "!message " + said.removesuffix(": "))
                status |= not is_meant(error)
                if not isinstance(statement, ast.Expr):
                    break
        return status

    def reports(self, statement: ast.stmt, names: dict[str, Any]) -> Iterator[str]:
        def value_of(node: ast.expr) -> Any:
            return eval(compile(ast.Expression(node), CASE_FILE, "eval"), names)

        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), CASE_FILE, "exec"), names)  # noqa: S102
            return
        call = statement.value
        name = getattr(getattr(call, "func", None), "id", None)
        if not isinstance(call, ast.Call) or name not in self.parameters:
            yield f"gave {shown(value_of(call))}"
            return
        given = value_of(ast.copy_location(ast.List(call.args, ast.Load()), call))
        named: dict[str, Any] = {}
        for it in call.keywords:
            named.update({it.arg: value_of(it.value)} if it.arg else value_of(it.value))
        result = value_of(call.func)(*given, **named)
        yield f"gave {shown(None if name in self.give_nothing else result)}"
        for parameter, value in [*zip(self.parameters[name], given), *named.items()]:
            if isinstance(value, (list, dict, set)):
                yield f"left {parameter} as {shown(value)}"


def type_of(error: BaseException) -> str:
    """A student's own kind of `ValueError` is a `ValueError`."""
    built_in = next(it for it in type(error).__mro__ if it.__module__ == "builtins")
    return (type(error) if built_in is Exception else built_in).__name__


def is_meant(error: BaseException) -> bool:
    """Whether a `raise` of the program's own raised it."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if trace is None or isinstance(error, (AssertionError, NotImplementedError)):
        return False
    code = trace.tb_frame.f_code
    is_raise = opcode.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"
    return is_raise and not code.co_filename.startswith(("/", "<"))
