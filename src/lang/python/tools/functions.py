"""What a rubric says of a program's functions, and whether the program has them."""

from __future__ import annotations

import ast
import marshal
import sys
from typing import Any

from survey import is_remark


def head_of(prototype: str) -> Any:
    return ast.parse(f"def {prototype.removeprefix('def ').rstrip(':')}: pass").body[0]


def first_fault(prototypes: list[str], calls: list[str]) -> tuple[int, str] | None:
    """The first of all these that is not Python, by its index."""
    for index, text in enumerate(prototypes + calls):
        try:
            if index < len(prototypes):
                head_of(text)
            else:
                compile(text, "call", "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            return index, str(getattr(error, "msg", error))
    return None


def compiled(sources: list[dict[str, str]]) -> list[str]:
    """The stand-ins, with no source text, comments or docstrings in them."""
    codes = [compile(it["text"], "<stand-in>", "exec", 0, True, 2) for it in sources]
    return [marshal.dumps(code).hex() for code in codes]


def counts(function: Any) -> range:
    """How many arguments it can be given in a row."""
    takes = function.args
    listed = len(takes.posonlyargs + takes.args)
    return range(
        listed - len(takes.defaults), sys.maxsize if takes.vararg else listed + 1
    )


def is_empty(function: ast.FunctionDef) -> bool:
    def does_nothing(it: ast.stmt) -> bool:
        is_to_do = isinstance(it, ast.Raise) and "NotImplemented" in ast.unparse(it)
        return is_to_do or is_remark(it) or isinstance(it, ast.Pass)

    return all(map(does_nothing, function.body))


def squeezed(name: str) -> str:
    """`wordCount` is meant for `word_count`."""
    return name.replace("_", "").lower()


def obstacles(trees: list[ast.Module], prototypes: list[str]) -> list[tuple[str, str]]:
    """The required functions that cannot be tested, each with a name of `Obstacle`."""
    defined: dict[str, ast.AST] = {}
    waiting: list[ast.AST] = [*trees]
    while waiting:
        node = waiting.pop()
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined.setdefault(node.name, node)
        elif isinstance(node, ast.alias):
            defined.setdefault(node.asname or node.name, node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.setdefault(node.id, node)
        else:
            waiting += ast.iter_child_nodes(node)
    found = []
    for wanted in map(head_of, prototypes):
        own = defined.get(wanted.name)
        if own is None and squeezed(wanted.name) in map(squeezed, defined):
            found.append((wanted.name, "Changed"))
        elif own is None:
            found.append((wanted.name, "Missing"))
        elif isinstance(own, ast.FunctionDef) and is_empty(own):
            found.append((wanted.name, "Empty"))
        elif isinstance(own, ast.FunctionDef):
            one, other = counts(wanted), counts(own)
            if max(one.start, other.start) >= min(one.stop, other.stop):
                found.append((wanted.name, "Changed"))
    return found
