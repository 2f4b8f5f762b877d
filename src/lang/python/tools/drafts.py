"""Drafts calls of a solution's functions. The fields are those of `lang/drafts.rs`.

The kind of each argument comes from an annotation, a default or an example, and else from
trying the function. The grader then leaves out each call that the solution fails.
"""

from __future__ import annotations

import ast
import copy
import doctest
import io
import itertools
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import kinds
import set_order
from kinds import Kind
from survey import is_main_test, is_remark, name_of, text_in

READS = {"input", "stdin", "argv"}
CHANGING = {"sort", "append", "pop", "remove", "reverse", "insert", "extend", "clear"}
MOST_CALLS, MOST_GUESSES, CALLS_OF_A_GUESS = 60, 150, 4
# A trial is given up after this many lines.
MOST_LINES = 20_000


def names_in(node: ast.AST) -> set[str]:
    return {name_of(it) for it in ast.walk(node)}


class Solution:
    def __init__(self, sources: list[dict[str, str]]) -> None:
        self.sources = sources
        self.tree = ast.parse(sources[0]["text"])
        bodies = [ast.parse(source["text"]).body for source in sources]
        definitions = (ast.FunctionDef, ast.ClassDef)
        self.defined = {
            it.name: it for body in bodies for it in body if isinstance(it, definitions)
        }
        self.names: dict[str, Any] = {}
        # The same, where the order of sets can be turned.
        self.turned: dict[str, Any] = {}

    def reached(self, node: ast.AST) -> set[str]:
        names = names_in(node)
        while (
            more := set().union(
                *(names_in(self.defined[it]) for it in names & set(self.defined))
            )
            - names
        ):
            names |= more
        return names

    def has_main(self) -> bool:
        """A few lines under `if __name__` that only try the functions out are no program."""
        quiet = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assert)
        for it in self.tree.body:
            if not isinstance(it, quiet) and not is_remark(it):
                is_guarded = isinstance(it, ast.If) and is_main_test(it.test)
                acts = READS | {"main"} | (set() if is_guarded else {"print", "write"})
                if self.reached(it) & acts - ({"main"} - set(self.defined)):
                    return True
        return not self.defined

    def load(self) -> None:
        """Without whatever fails or reads input. The job that runs this is contained."""
        for source in self.sources[1:]:
            Path("program", source["name"]).parent.mkdir(parents=True, exist_ok=True)
            Path("program", source["name"]).write_text(source["text"], "utf-8")
        sys.path.insert(0, str(Path("program", self.sources[0]["name"]).parent))
        self.names = self.run(self.tree, {})
        self.turned = self.run(set_order.turned(self.tree), set_order.NAMES)

    def run(self, tree: ast.Module, given: dict[str, Any]) -> dict[str, Any]:
        names = {"__name__": "solution", **given}
        for it in tree.body:
            if isinstance(it, ast.FunctionDef) or not self.reached(it) & READS:
                with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
                    exec(compile(ast.Module([it], []), "solution", "exec"), names)  # noqa: S102
        return names

    def gets_through(self, name: str, arguments: list[Any]) -> bool:
        return self.outcome(self.names, name, copy.deepcopy(arguments)) is not None

    def turns_on_sets(self, name: str, arguments: list[Any]) -> set_order.Effect:
        """What the order of a set does to the outcome of a call."""

        def call() -> set_order.Outcome:
            turned = [set_order.turned_value(it) for it in copy.deepcopy(arguments)]
            return self.outcome(self.turned, name, turned)

        return set_order.effect_on(call)

    @staticmethod
    def outcome(
        names: dict[str, Any], name: str, arguments: list[Any]
    ) -> set_order.Outcome:
        lines = itertools.count()

        def count(*_: object) -> Any:
            if next(lines) > MOST_LINES:
                raise TimeoutError
            return count

        sys.settrace(count)
        try:
            with redirect_stdout(io.StringIO()) as printed:
                return names[name](*arguments), printed.getvalue()
        except (Exception, SystemExit):  # noqa: BLE001
            return None
        finally:
            sys.settrace(None)

    def examples(self, name: str) -> list[str]:
        """Its doctests, and the calls that the solution itself makes with plain values."""
        found: list[str] = []
        for text in [
            ast.get_docstring(it) or "" for it in (self.defined[name], self.tree)
        ]:
            setting = ""
            with suppress(ValueError, SyntaxError):
                for example in doctest.DocTestParser().get_examples(text):
                    if (
                        name in names_in(ast.parse(setting + example.source))
                        and example.want
                    ):
                        found.append(on_one_line(setting + example.source))
                    setting += "" if example.want else example.source
        outside = [it for it in self.tree.body if not isinstance(it, ast.FunctionDef)]
        for node in itertools.chain(*map(ast.walk, outside)):
            if name_of(node) == name and literal_arguments(node) is not None:
                found.append(ast.unparse(node))
        return found


def on_one_line(code: str) -> str:
    """Unless it has a loop or the like, which needs its lines."""
    statements = [ast.unparse(it) for it in ast.parse(code).body]
    return ("\n" if any("\n" in it for it in statements) else "; ").join(statements)


def is_of_table(node: ast.AST) -> bool:
    """As `m[i][j]`, `zip(*m)` and a variable `row` are."""
    if isinstance(node, ast.Subscript):
        return isinstance(node.value, ast.Subscript)
    if isinstance(node, ast.Call) and name_of(node) == "zip":
        return any(isinstance(it, ast.Starred) for it in node.args)
    return name_of(node) == "row"


def with_a_member(row: list[Any], turn: int) -> list[Any]:
    """A value beside a list of its kind is likely to be looked for in it, so it is put there."""
    for holder, at in itertools.product(row, range(len(row))):
        members = sorted(holder, key=repr) if isinstance(holder, set) else holder
        if (
            isinstance(members, (list, dict))
            and members
            and type(row[at]) in (int, str)
        ):
            member = list(members)[(0, -1, len(members) // 2)[turn % 3]]
            if type(member) is type(row[at]) and (
                isinstance(member, str) or member >= 0
            ):
                return [*row[:at], member, *row[at + 1 :]]
    return row


def literal_arguments(node: ast.AST) -> list[Any] | None:
    with suppress(ValueError, TypeError):
        if isinstance(node, ast.Call) and not node.keywords:
            return [ast.literal_eval(it) for it in node.args]
    return None


class Function:
    def __init__(self, solution: Solution, node: ast.FunctionDef) -> None:
        self.solution, self.node = solution, node
        self.parameters = node.args.posonlyargs + node.args.args
        self.required = len(self.parameters) - len(node.args.defaults)
        self.examples = solution.examples(node.name)
        nodes = itertools.chain(*(ast.walk(ast.parse(it)) for it in self.examples))
        given = [literal_arguments(it) for it in nodes if name_of(it) == node.name]
        self.given = [it for it in given if it]
        self.nodes = list(ast.walk(node))

    def seen(self, at: int) -> list[Any]:
        """The values that the examples and the default give a parameter."""
        seen = [it[at] for it in self.given if at < len(it)]
        with suppress(ValueError):
            if at >= self.required:
                seen.append(
                    ast.literal_eval(self.node.args.defaults[at - self.required])
                )
        return seen

    def tested_for(self, at: int) -> list[Any]:
        """The constants in the comparisons that a parameter is in, or else in any."""
        tests = [it for it in self.nodes if isinstance(it, ast.Compare)]
        own = [
            it
            for it in tests
            if self.parameters[at].arg
            in {name_of(side) for side in [it.left, *it.comparators]}
        ]
        found = []
        for it in itertools.chain(*map(ast.walk, own or tests)):
            value = (
                self.solution.names.get(name_of(it)) if name_of(it).isupper() else None
            )
            value = it.value if isinstance(it, ast.Constant) else value
            many = value if isinstance(value, (dict, list, tuple)) else [value]
            found += [one for one in many if own or not isinstance(one, str)]
        return found

    def possible_kinds(self, at: int) -> list[Kind]:
        parameter = self.parameters[at]
        told = [
            kinds.of_annotation(parameter.annotation),
            *map(kinds.of_value, self.seen(at)),
        ]
        named = kinds.by_name(parameter.arg)
        if known := next(filter(None, told), None):
            return [
                kinds.CHAR if known == kinds.TEXT and kinds.CHAR in named else known
            ]
        guesses = named + kinds.GUESSES
        # A function that looks for letters may well get through a list of numbers.
        if any(
            text_in(side)
            for it in self.nodes
            if isinstance(it, ast.Compare)
            for side in [it.left, *it.comparators]
        ):
            guesses.insert(len(named), kinds.TEXT)
        if any(isinstance(it, str) for it in self.tested_for(at)):
            guesses.insert(len(named), kinds.TEXT)
        # A text can be taken apart as a table can.
        if any(map(is_of_table, self.nodes)):
            guesses.insert(len(named), kinds.TABLE)
        holder = name_of(parameter.annotation) if parameter.annotation else ""
        return [it for it in dict.fromkeys(guesses) if holder.lower() in ("", it[0])]

    def values(self, at: int, kind: Kind) -> list[Any]:
        """Negative numbers are used only where the solution shows that it expects them."""
        values, names = kinds.values(kind), names_in(self.node)
        tested, seen = self.tested_for(at), self.seen(at)
        if kind in (kinds.INT, kinds.FLOAT):
            limits = [
                it for it in tested if type(it) in (int, float) and 0 < it <= 10_000
            ]
            values[2:2] = [it + step for step in (0, -1, 1) for it in limits]
            is_signed = any(
                isinstance(it, ast.Compare)
                and ast.unparse(it).endswith((" < 0", " <= 0"))
                for it in self.nodes
            )
            if (
                is_signed
                or "abs" in names
                or any(type(it) in (int, float) and it < 0 for it in seen)
            ):
                values[3:3] = [-1, -6]
            # Only a function that takes digits apart, or tests for a divisor, is sure to be quick.
            if kind == kinds.INT and (
                "str" in names or any(isinstance(it, ast.Mod) for it in self.nodes)
            ):
                values[5:5] = [121, 49, 100, 97, 1234, 900, 2024, 2000]
        elif kind in (kinds.TEXT, kinds.CHAR):
            choices = [it for it in tested if isinstance(it, str) and it]
            values = choices + values[: 1 if choices else None]
        elif kind[0] == "list" and any(
            it in self.node.name + self.parameters[at].arg
            for it in ("sorted", "binary", "merge")
        ):
            values = [sorted(it) for it in values] + values * self.node.name.startswith(
                "is_"
            )
        return [it for it in values if it is not None] + seen

    def rows(self, chosen: tuple[Kind, ...], count: int) -> list[list[Any]]:
        """Each parameter goes through its values at a pace of its own, so that they mix."""
        columns = [self.values(at, kind) for at, kind in enumerate(chosen)]
        return [
            [
                it[(row + at * (1 + row // len(it))) % len(it)]
                for at, it in enumerate(columns)
            ]
            for row in range(count)
        ]

    def calls_and_notes(self) -> tuple[list[str], list[str]]:
        name, possible = (
            self.node.name,
            map(self.possible_kinds, range(len(self.parameters))),
        )
        usable = list(itertools.takewhile(bool, possible))
        if len(usable) < self.required or None in self.node.args.kw_defaults:
            return self.examples, []
        guesses = list(
            itertools.islice(itertools.product(*map(enumerate, usable)), 20_000)
        )
        guesses.sort(key=lambda guess: sum(rank for rank, _ in guess))
        best, most = None, 0
        for guess in guesses[:MOST_GUESSES]:
            chosen = tuple(kind for _, kind in guess)
            passed = sum(
                self.solution.gets_through(name, it)
                for it in self.rows(chosen, CALLS_OF_A_GUESS)
            )
            # A likelier guess gives way only to one that does clearly better.
            if passed > most + (best is not None) or len(guesses) == 1:
                best, most = chosen, passed
        effects = {}
        for index, row in enumerate(
            self.rows(best, MOST_CALLS) if best is not None else []
        ):
            row = with_a_member(row, index // 3 + index) if index % 3 != 1 else row
            given = row if index % 2 else row[: self.required]
            if self.node.args.vararg:
                given = row + kinds.NUMBER_LISTS[index % len(kinds.NUMBER_LISTS)]
            call = f"{name}({', '.join(map(kinds.written, given))})"
            effects[call] = self.solution.turns_on_sets(name, given)
        calls, notes = set_order.fair_calls(name, effects)
        return list(dict.fromkeys(self.examples + calls)), notes

    def gives_nothing(self) -> bool:
        results = [
            it
            for it in self.nodes
            if isinstance(it, (ast.Return, ast.Yield, ast.YieldFrom))
        ]
        return not any(it.value for it in results)

    def prototype(self) -> str:
        returns = (
            ast.unparse(self.node.returns)
            if self.node.returns
            else "None" * self.gives_nothing()
        )
        parameters = ast.unparse(self.node.args).lstrip("*, ")
        return f"def {self.node.name}({parameters})" + f" -> {returns}" * bool(returns)

    def doubt(self) -> list[str]:
        changed = {
            name_of(it.value)
            for it in self.nodes
            if isinstance(it, ast.Attribute) and it.attr in CHANGING
        }
        changed |= {
            name_of(it.value)
            for it in self.nodes
            if isinstance(it, ast.Subscript) and isinstance(it.ctx, ast.Store)
        }
        changed -= {
            it.id
            for it in self.nodes
            if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
        }
        said = "`{}` changes its argument `{}` as well as giving a result, so students' must too"
        names = [it.arg for it in self.parameters if it.arg in changed]
        return [
            said.format(self.node.name, it) for it in names if not self.gives_nothing()
        ]


def drafts(sources: list[dict[str, str]]) -> dict[str, Any]:
    """The functions are those of the main file that read no input and are not private."""
    solution, functions, notes = Solution(sources), [], []
    solution.load()
    for node in solution.tree.body:
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            continue
        if (
            node.name.startswith(("_", "test_"))
            or node.name == "main"
            or solution.reached(node) & READS
        ):
            continue
        if isinstance(node, ast.FunctionDef):
            function = Function(solution, node)
            prototype = function.prototype()
            calls, on_calls = function.calls_and_notes()
            notes += function.doubt() + on_calls
        elif any(name_of(base).endswith(("Error", "Exception")) for base in node.bases):
            continue
        else:
            prototype, calls = f"{node.name}()", solution.examples(node.name)
        lines = {"start": node.lineno, "end": node.end_lineno}
        place = {"file": sources[0]["name"], "lines": lines}
        functions.append(
            {"name": node.name, "prototype": prototype, "calls": calls, **place}
        )
    unused = {"declarations": "", "headers": []}
    return {
        "has_main": solution.has_main(),
        "functions": functions,
        "notes": notes,
        **unused,
    }
