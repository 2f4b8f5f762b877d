"""Keeps drafted calls from asking for the order in which a set gives its items.

That order is an accident. So the solution is tried with sets that go forwards, and backwards.
"""

from __future__ import annotations

import ast
import copy
import enum
import math
from collections.abc import Callable, Iterator
from typing import Any, Optional

# A call's result and what it printed, unless it failed.
Outcome = Optional[tuple[Any, str]]  # noqa: UP045

MAKERS = (
    "__and__ __or__ __sub__ __xor__ __rand__ __ror__ __rsub__ __rxor__ "
    "copy difference intersection symmetric_difference union"
)


class Effect(enum.Enum):
    NONE = enum.auto()
    REORDERS = enum.auto()
    OTHER_ANSWER = enum.auto()


class Turned(set[Any]):
    goes_backwards = False

    def __iter__(self) -> Iterator[Any]:
        yield from sorted(super().__iter__(), key=repr, reverse=Turned.goes_backwards)

    def pop(self) -> Any:
        item = next(iter(self))
        self.remove(item)
        return item


def turned_value(value: Any) -> Any:
    return Turned(value) if type(value) is set else value


def turning(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: turned_value(method(*arguments))


for maker in MAKERS.split():
    setattr(Turned, maker, turning(getattr(set, maker)))

# The globals that the turned solution is given.
NAMES = {"set": Turned, "_turned_value": turned_value}


class Turner(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        # An operator can make a set of two dictionaries' keys.
        if isinstance(node, (ast.Set, ast.SetComp, ast.BinOp)):
            return ast.Call(ast.Name("_turned_value", ast.Load()), [node], [])
        return node


def turned(tree: ast.Module) -> ast.Module:
    tree = copy.deepcopy(tree)
    Turner().visit(tree)
    return ast.fix_missing_locations(tree)


def effect_on(call: Callable[[], Outcome]) -> Effect:
    """`call` makes a call of the turned solution."""
    Turned.goes_backwards = False
    forwards = call()
    # If it draws at random, or remembers its last call, a difference tells nothing.
    if forwards is None or difference(forwards, call()) != Effect.NONE:
        return Effect.NONE
    Turned.goes_backwards = True
    return difference(forwards, call())


def difference(usual: Outcome, other: Outcome) -> Effect:
    if usual is None or other is None:
        return Effect.NONE
    (result, printed), (other_result, other_printed) = usual, other
    if printed != other_printed:
        return Effect.OTHER_ANSWER
    if isinstance(result, float) and isinstance(other_result, float):
        is_same = math.isclose(result, other_result)
    else:
        # Two objects of a class, or two generators, never compare as equal.
        is_plain = isinstance(result, (int, str, list, tuple, dict))
        is_same = not is_plain or result == other_result
    if is_same:
        return Effect.NONE
    are_rows = all(isinstance(it, (list, tuple)) for it in (result, other_result))
    if are_rows and sorted(map(repr, result)) == sorted(map(repr, other_result)):
        return Effect.REORDERS
    return Effect.OTHER_ANSWER


def fair_calls(name: str, effects: dict[str, Effect]) -> tuple[list[str], list[str]]:
    """The calls to make of a function, and what to tell the lecturer of them."""
    calls = [
        f"sorted({call})" if effect == Effect.REORDERS else call
        for call, effect in effects.items()
        if effect != Effect.OTHER_ANSWER
    ]
    notes = {
        Effect.REORDERS: (
            f"some calls of `{name}` take its result in any order, since a set decides "
            "that order; see that the others test enough"
        ),
        Effect.OTHER_ANSWER: (
            f"some calls of `{name}` were left out, since the order of a set decides "
            "their answer; see that the others test enough"
        ),
    }
    return calls, [note for effect, note in notes.items() if effect in effects.values()]
