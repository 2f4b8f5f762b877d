"""The kinds of argument that a call can be drafted with, and values of each."""

from __future__ import annotations

import ast
from typing import Any

from survey import name_of, text_in

# A name such as "int", or a container's name with the kinds of what it holds.
Kind = tuple[Any, ...]

INT, FLOAT, BOOL, TEXT, CHAR = ("int",), ("float",), ("bool",), ("str",), ("char",)
NUMBERS, WORDS = ("list", INT), ("list", TEXT)
TABLE, COUNTS = ("list", NUMBERS), ("dict", TEXT, INT)
# What is tried for a parameter that nothing tells of, the likeliest first.
GUESSES = [INT, NUMBERS, TEXT, WORDS, COUNTS, TABLE, ("list", ("tuple", TEXT, INT))]

BY_NAME: dict[Kind, str] = {
    CHAR: "c ch char character letter",
    TEXT: "s text string word sentence name line message phrase password prefix suffix",
    WORDS: "words names lines strings",
    NUMBERS: "xs ys values numbers nums items lst data arr array marks scores seq",
    TABLE: "matrix grid table rows board",
    COUNTS: "d counts dictionary mapping stock",
    FLOAT: "price rate radius weight celsius fahrenheit temperature amount",
    BOOL: "flag reverse",
}
CONTAINERS = {"list": "list", "sequence": "list", "iterable": "list", "set": "set"}
CONTAINERS |= {"dict": "dict", "mapping": "dict", "tuple": "tuple"}

PLAIN: dict[Kind, list[Any]] = {
    INT: [3, 1, 6, 2, 0, 10, 7, 4, 12, 5, 9, 15, 8, 20, 11],
    FLOAT: [2.5, 1.0, 10.0, 0.5, 0.0, 7.25, 4.0, 20.0, 1.5, 12.75],
    BOOL: [True, False],
    CHAR: ["a", "l", "o", "e", "z", "A", " "],
    TEXT: [
        "hello",
        "a",
        "hello world",
        "level",
        "",
        "Banana",
        "to be or not to be",
        "abba",
    ],
}
PLAIN[TEXT] += ["Noon", "The quick fox", "zigzag", "ab", "AEIOU", "one  two"]
WORD_LISTS = [
    "pear fig plum",
    "kiwi",
    "to be or not to be",
    "",
    "aa b cc",
    "Oak ash Elm",
    # No two of one length, so that an order by length has one right answer.
    "zebra ox giraffe",
]
NUMBER_LISTS: list[list[int]] = [
    [3, 9, 2],
    [1, 2],
    [5],
    [4, 1, 4, 7, 1],
    [],
    [8, 6, 3, 1],
]
NUMBER_LISTS += [
    [-4, -2, -7],
    [2, 2, 2],
    [1, 3, 6, 10, 12],
    [0, -3, 5, 8],
    [7, 7, 1, 9, 9, 2],
]


def of_annotation(node: ast.expr | None) -> Kind | None:
    if node is None:
        return None
    if text := text_in(node):
        return of_annotation(ast.parse(text, mode="eval").body)
    if isinstance(node, ast.BinOp):
        return of_annotation(node.left) or of_annotation(node.right)
    if not isinstance(node, ast.Subscript):
        return next((it for it in PLAIN if it == (name_of(node),)), None)
    inner = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    kinds = [of_annotation(it) for it in inner if ast.unparse(it) != "..."]
    name = name_of(node.value).lower()
    if name in ("optional", "union"):
        return kinds[0]
    if name == "tuple" and len(kinds) < len(inner):
        kinds *= 3
    return (CONTAINERS[name], *kinds) if name in CONTAINERS and all(kinds) else None


def of_value(value: object) -> Kind | None:
    """Gives `None` where the value does not tell, as an empty list does not."""
    if isinstance(value, (list, set, dict, tuple)):
        first = next(iter(value.items() if isinstance(value, dict) else value), None)
        parts: Any = (
            value
            if isinstance(value, tuple)
            else first
            if isinstance(value, dict)
            else [first]
        )
        kinds = [of_value(it) for it in parts or [None]]
        return (type(value).__name__, *kinds) if all(kinds) else None
    return next((it for it in PLAIN if it == (type(value).__name__,)), None)


def by_name(parameter: str) -> list[Kind]:
    words = parameter.lower().rstrip("0123456789").split("_")
    return [kind for kind, names in BY_NAME.items() if words[-1] in names.split()]


def values(kind: Kind) -> list[Any]:
    """An ordinary one comes first, and the edges soon after."""
    if kind in PLAIN:
        return list(PLAIN[kind])
    name, *inner = kind
    if name == "tuple":
        parts = [held(it) for it in inner]
        return [
            tuple(it[(at + i) % len(it)] for i, it in enumerate(parts))
            for at in range(9)
        ]
    if name == "dict":
        items = held(inner[1])
        keys = values(("list", inner[0]))
        return [
            {key: items[(at + i * 2) % len(items)] for i, key in enumerate(listed)}
            for at, listed in enumerate(keys)
        ]
    return [set(it) if name == "set" else it for it in lists(inner[0])]


def held(kind: Kind) -> list[Any]:
    """Within a container, a text is a word."""
    return " ".join(WORD_LISTS).split() if kind == TEXT else values(kind)


def lists(kind: Kind) -> list[list[Any]]:
    if kind == INT:
        return NUMBER_LISTS
    if kind == FLOAT:
        return [
            *NUMBER_LISTS[:2],
            *([it * 1.5 for it in row] for row in NUMBER_LISTS[2:]),
        ]
    if kind == TEXT:
        return [it.split() for it in WORD_LISTS]
    if kind[0] == "list" and kind[1] in (INT, FLOAT):
        numbers = [it for row in NUMBER_LISTS for it in row]
        shapes = enumerate([(2, 2), (1, 1), (3, 3), (2, 3), (3, 2), (1, 3), (2, 2)])
        return [
            [numbers[at * 3 + row * wide :][:wide] for row in range(high)]
            for at, (high, wide) in shapes
        ]
    items = values(kind) * 9
    return [items[at : at + size] for at, size in enumerate([3, 1, 2, 0, 4, 3, 5])]


def written(value: object) -> str:
    """As Python writes it, with a set in order."""
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)
