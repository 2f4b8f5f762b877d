"""Keeps drafted calls from asking for the order in which a set gives its items.

That order is an accident. So the solution is also tried with sets that go the other way.
"""

from __future__ import annotations

import ast
import copy
import enum
import math
from collections.abc import Callable, Iterator
from typing import Any

MAKERS = (
    "__and__ __or__ __sub__ __xor__ __rand__ __ror__ __rsub__ __rxor__ "
    "copy difference intersection symmetric_difference union"
)


class Effect(enum.Enum):
    NONE = enum.auto()
    # The result has the same items in another order.
    ORDER = enum.auto()
    OTHER_ANSWER = enum.auto()


class Turned(set[Any]):
    def __iter__(self) -> Iterator[Any]:
        yield from reversed(list(super().__iter__()))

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
NAMES = {"set": Turned}


class Turner(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, (ast.Set, ast.SetComp)):
            return ast.Call(ast.Name("set", ast.Load()), [node], [])
        return node


def has_sets(tree: ast.Module) -> bool:
    return any(
        isinstance(it, (ast.Set, ast.SetComp)) or getattr(it, "id", "") == "set"
        for it in ast.walk(tree)
    )


def turned(tree: ast.Module) -> ast.Module:
    tree = copy.deepcopy(tree)
    Turner().visit(tree)
    return ast.fix_missing_locations(tree)


def effect(usual: tuple[Any, str] | None, other: tuple[Any, str] | None) -> Effect:
    """Each outcome is a call's result and what it printed, or `None` if it failed."""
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
        return Effect.ORDER
    return Effect.OTHER_ANSWER


def fair_calls(effects: dict[str, Effect]) -> list[str]:
    """Where the order of one result is an accident, no order is asked for in any."""
    calls = [call for call, it in effects.items() if it != Effect.OTHER_ANSWER]
    if Effect.ORDER in effects.values():
        return [f"sorted({call})" for call in calls]
    return calls
