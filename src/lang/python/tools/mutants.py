"""Plants one small mistake at a time in a right program, to see whether the cases notice."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from survey import is_main_test, is_remark, name_of, quote, text_in

# Each operator, and the wrong one that is planted in its place.
SWAPS: dict[type, tuple[str, str]] = {
    ast.Lt: ("<", "<="),
    ast.LtE: ("<=", "<"),
    ast.Gt: (">", ">="),
    ast.GtE: (">=", ">"),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "/"),
    ast.Div: ("/", "//"),
    ast.FloorDiv: ("//", "/"),
    ast.Mod: ("%", "//"),
    ast.Pow: ("**", "*"),
}
CALLS = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
CALLS |= {"isalpha": "isalnum", "isalnum": "isalpha"}
DROPPED_METHODS = {"lower", "upper", "strip", "casefold"}

ONE_PASS = "the sort makes one pass"

# The bytes from and to, what takes their place, and how that is told.
Edit = tuple[int, int, str, str]


class Planter:
    def __init__(self, code: str) -> None:
        self.code = code.encode()
        self.line_starts = [0]
        for line in self.code.splitlines(keepends=True):
            self.line_starts.append(self.line_starts[-1] + len(line))
        self.assigned: set[str] = set()

    def span(self, node: Any) -> tuple[int, int]:
        start = self.line_starts[node.lineno - 1] + node.col_offset
        return start, self.line_starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.code[start:end].decode(errors="replace")

    def walk(self, node: ast.AST) -> Iterator[Edit]:
        if is_remark(node) or is_main_test(node):
            return
        if isinstance(node, ast.FunctionDef):
            self.assigned = {it.arg for it in node.args.args}
        # Before Python 3.12 some places within an f-string are wrong.
        if isinstance(node, ast.expr) and not self.is_placed(node):
            return
        yield from self.of_operators(node)
        yield from self.of_expression(node)
        yield from self.of_statement(node)
        for child in ast.iter_child_nodes(node):
            yield from self.walk(child)

    def is_placed(self, node: ast.expr) -> bool:
        if isinstance(node, (ast.FormattedValue, ast.Slice, ast.Starred, ast.Tuple)):
            return True
        try:
            found = ast.parse(f"({self.text(node)})", mode="eval").body
        except (SyntaxError, IndexError):
            return False
        return ast.unparse(found) == ast.unparse(node)

    def of_operators(self, node: ast.AST) -> Iterator[Edit]:
        sides: list[ast.expr] = []
        operators: list[ast.AST] = []
        if isinstance(node, ast.BinOp):
            sides, operators = [node.left, node.right], [node.op]
        elif isinstance(node, ast.AugAssign):
            sides, operators = [node.target, node.value], [node.op]
        elif isinstance(node, ast.BoolOp):
            sides, operators = node.values, [node.op] * len(node.values)
        elif isinstance(node, ast.Compare):
            sides, operators = [node.left, *node.comparators], [*node.ops]
        # Sums of texts and lists would only raise an error, which any case shows.
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and any(
            map(is_no_number, sides)
        ):
            return
        more = "=" * isinstance(node, ast.AugAssign)
        for left, operator, right in zip(sides, operators, sides[1:]):
            old, new = SWAPS.get(type(operator), ("", ""))
            at = self.code.find(old.encode(), self.span(left)[1], self.span(right)[0])
            if old and at >= 0:
                yield at, at + len(old), new, f"`{old}{more}` became `{new}{more}`"
            if old and at >= 0 and more:
                yield at, at + len(old), "", f"`{old}=` became `=`"

    def of_expression(self, node: Any) -> Iterator[Edit]:
        if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
            new = not node.value if isinstance(node.value, bool) else node.value + 1
            yield *self.span(node), repr(new), f"`{self.text(node)}` became `{new!r}`"
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.Not, ast.USub)):
            sign = "not" if isinstance(node.op, ast.Not) else "-"
            start, what = self.span(node)[0], quote(self.text(node))
            yield start, start + len(sign), "", f"dropped the `{sign}` of `{what}`"
        elif isinstance(node, ast.Call):
            yield from self.of_call(node, name_of(node))

    def of_call(self, node: ast.Call, name: str) -> Iterator[Edit]:
        end, whole = self.span(node.func)[1], quote(self.text(node))
        if name in CALLS:
            yield end - len(name), end, CALLS[name], f"`{name}` became `{CALLS[name]}`"
        elif name in DROPPED_METHODS and isinstance(node.func, ast.Attribute):
            start = end - len(name) - 1
            yield start, self.span(node)[1], "", f"dropped the `{name}` of `{whole}`"
        elif name == "range" and len(node.args) in (1, 2):
            new = f"({self.text(node.args[-1])}) - 1"
            yield *self.span(node.args[-1]), new, f"`{whole}` stops one short"

    def of_statement(self, node: ast.AST) -> Iterator[Edit]:
        can_go = isinstance(node, (ast.Expr, ast.AugAssign, ast.Break, ast.Continue))
        # Without its first value a variable would only raise an error.
        if isinstance(node, ast.Assign):
            names = {self.text(it) for it in node.targets}
            is_part = isinstance(node.targets[0], ast.Subscript)
            can_go = is_part or names <= self.assigned
            self.assigned |= names
        if can_go:
            yield *self.span(node), "pass", f"dropped `{quote(self.text(node))}`"
        if isinstance(node, (ast.For, ast.While)):
            first = node.body[0]
            indent = self.code[self.line_starts[first.lineno - 1] : self.span(first)[0]]
            start, end = self.span(node)[0], self.span(node.body[-1])[1]
            new = self.code[start:end] + b"\n" + indent + b"break"
            if indent.isspace():
                yield (
                    start,
                    end,
                    new.decode(),
                    ONE_PASS if sorts(node) else "the loop runs once",
                )


def sorts(loop: ast.For | ast.While) -> bool:
    """Whether it holds another loop, and swaps two items of a list."""
    nodes = [it for statement in loop.body for it in ast.walk(statement)]
    pairs = [it.targets[0] for it in nodes if isinstance(it, ast.Assign)]
    return any(isinstance(it, (ast.For, ast.While)) for it in nodes) and any(
        isinstance(it, ast.Tuple)
        and all(isinstance(one, ast.Subscript) for one in it.elts)
        for it in pairs
    )


def is_no_number(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return is_no_number(node.left) or is_no_number(node.right)
    is_made = isinstance(node, ast.Call) and name_of(node) in ("str", "chr", "join")
    return (
        is_made
        or text_in(node) is not None
        or isinstance(node, (ast.JoinedStr, ast.List))
    )


def mutants(code: str) -> list[dict[str, Any]]:
    """Every one that compiles, in source order."""
    planter, found = Planter(code), []
    for start, end, new, what in sorted(planter.walk(ast.parse(code))):
        before, after = planter.code[:start], planter.code[end:]
        text = before.decode() + new + after.decode()
        try:
            compile(text, "mutant", "exec", dont_inherit=True)
        except SyntaxError:
            continue
        line, is_grave = before.count(b"\n") + 1, what == ONE_PASS
        found.append({"line": line, "what": what, "text": text, "is_grave": is_grave})
    return found
