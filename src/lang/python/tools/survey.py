"""The numbers and texts that a solution names, which its input is likely to be tested for."""

from __future__ import annotations

import ast
from typing import Any

ABOUT_CASE = {"lower", "upper", "casefold", "islower", "isupper", "swapcase", "title"}
ABOUT_DIGITS = {"isdigit", "isdecimal", "isnumeric", "isalnum"}
ABOUT_SIGNS = {"isalpha", "isalnum", "punctuation"}
INTO_TEXT = {
    "len",
    "find",
    "index",
    "count",
    "replace",
    "startswith",
    "endswith",
    "ord",
}
# A text within a call of one of these is a message or a format.
FOR_TEXT = {"print", "input", "write", "exit", "format", "join", "open"}
LONGEST_QUOTE = 60


def name_of(node: ast.AST) -> str:
    """Of a variable, of an attribute, or of what a call calls."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def text_in(node: ast.AST) -> str | None:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return str(vars(node)["value"]) if is_text else None


def is_main_test(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and name_of(node.left) == "__name__"


def is_remark(node: ast.AST) -> bool:
    """As a docstring is."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def quote(code: str) -> str:
    line = " ".join(code.split())
    return line[:LONGEST_QUOTE] + "..." * (len(line) > LONGEST_QUOTE)


def read_by(conversion: ast.AST) -> ast.Call | None:
    """The `input()` of `int(input())` or `float(input().strip())`."""
    if not isinstance(conversion, ast.Call) or len(conversion.args) != 1:
        return None
    inner = conversion.args[0]
    if isinstance(inner, ast.Call) and name_of(inner) == "strip":
        inner = getattr(inner.func, "value", inner)
    is_read = name_of(conversion) in ("int", "float") and name_of(inner) == "input"
    return inner if is_read and isinstance(inner, ast.Call) else None


def parses_text(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call) or not node.args or read_by(node):
        return False
    if name_of(node) == "map":
        return name_of(node.args[0]) in ("int", "float")
    is_sum = isinstance(node.args[0], ast.BinOp)
    return name_of(node) in ("int", "float", "eval", "Decimal") and not is_sum


def survey(trees: list[ast.Module]) -> dict[str, Any]:
    """The fields of `Survey` in `lang/trace.rs`, but for its probes and reads."""
    numbers: list[float] = []
    strings: list[str] = []
    compared: list[str] = []
    names: set[str] = set()
    has_slice = parses_numbers = False
    waiting: list[tuple[ast.AST, bool]] = [(tree, False) for tree in reversed(trees)]
    while waiting:
        node, is_for_text = waiting.pop()
        if is_remark(node) or is_main_test(node):
            continue
        names.add(name_of(node))
        has_slice |= isinstance(node, ast.Slice)
        parses_numbers |= parses_text(node)
        text = text_in(node)
        if text is not None:
            strings.append(text)
            if (
                text.strip()
                and not is_for_text
                and not {"\n", "%", "{"} & set(text[1:])
            ):
                compared.append(text)
        elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
            numbers += [float(it) for it in [vars(node)["value"]] if it < 1e15]
        if isinstance(node, (ast.Call, ast.JoinedStr)):
            is_for_text = isinstance(node, ast.JoinedStr) or name_of(node) in FOR_TEXT
        is_for_text &= not isinstance(node, ast.Compare)
        children = list(ast.iter_child_nodes(node))
        waiting += [(child, is_for_text) for child in reversed(children)]
    characters = [it for it in compared if len(it) == 1 and it.isascii()]
    minds = [bool(names & it) for it in (ABOUT_CASE, ABOUT_DIGITS, ABOUT_SIGNS)]
    return {
        "numbers": list(dict.fromkeys(numbers)),
        "characters": list(dict.fromkeys(characters)),
        "strings": list(dict.fromkeys(strings)),
        "compared": list(dict.fromkeys(compared)),
        "takes_arguments": "argv" in names,
        "parses_numbers": parses_numbers,
        "minds_letter_case": minds[0],
        "minds_digits": minds[1],
        "minds_signs": minds[2],
        "looks_into_text": any([*minds, characters, has_slice, names & INTO_TEXT]),
    }
