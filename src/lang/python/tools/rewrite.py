"""Rewrites a solution so that it tells where it prints, reads and branches.

The calls that it puts in are those of `runtime/grader_probes.py`.
"""

from __future__ import annotations

import ast
from typing import Any

from survey import is_main_test, is_remark, name_of, quote, read_by, survey, text_in

# These do nothing by themselves, or must come first.
UNPROBED = (ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal, ast.Pass)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Python reads these as they are written, and does not run them.
UNRUN_FIELDS = {"annotation", "returns", "pattern"}
LOWER_BOUNDS = {(ast.Lt, 1), (ast.LtE, 0), (ast.GtE, 1), (ast.Gt, 0)}


def probe_call(name: str, *arguments: object, **named: Any) -> ast.Call:
    function = ast.Attribute(ast.Name("_probe", ast.Load()), name, ast.Load())
    values: list[Any] = list(arguments)
    nodes = [it if isinstance(it, ast.expr) else ast.Constant(it) for it in values]
    return ast.Call(function, nodes, named.get("keywords", []))


class Rewriter:
    def __init__(self) -> None:
        self.probes: list[dict[str, Any]] = []
        # The first is for all that is read through `sys.stdin`.
        self.reads: list[dict[str, Any]] = [{"wants": [], "is_checked": True}]
        self.sites = 0
        self.file = self.code = ""
        self.own: set[str] = set()
        self.wants: dict[ast.AST, str] = {}
        self.checked: set[ast.AST] = set()

    def module(self, file: str, code: str, tree: ast.Module) -> None:
        self.file, self.code = file, code
        nodes = list(ast.walk(tree))
        self.own = {it.name for it in nodes if isinstance(it, DEFINITIONS)}
        self.own |= {name_of(it) for it in nodes if is_stored(it)}
        for node in nodes:
            if read := read_by(node):
                self.wants[read] = "Whole" if name_of(node) == "int" else "Real"
            if isinstance(node, ast.Try) and any(map(catches_the_end, node.handlers)):
                self.checked.update(ast.walk(node))
        self.within(tree)

    def probe(self, node: ast.AST, kind: object) -> int:
        place = {"file": self.file, "line": getattr(node, "lineno", 1)}
        self.probes.append({"place": place, "kind": kind})
        return len(self.probes) - 1

    def site(self) -> int:
        self.sites += 1
        return self.sites

    def source(self, node: ast.AST) -> str:
        return quote(ast.unparse(node))

    def within(self, node: ast.AST) -> None:
        for name, value in ast.iter_fields(node):
            if name in UNRUN_FIELDS:
                continue
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, name, self.block(value))
            elif name == "test" and not isinstance(node, ast.Assert):
                setattr(node, name, self.condition(value))
            elif name == "ifs":
                setattr(node, name, [self.condition(it) for it in value])
            elif isinstance(value, list):
                setattr(node, name, [self.visit(it) for it in value])
            else:
                setattr(node, name, self.visit(value))

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for node in statements:
            if not isinstance(node, UNPROBED + DEFINITIONS) and not is_remark(node):
                block.append(self.step(node, "Statement"))
            block.append(self.visit(node))
        return block

    def step(self, node: ast.AST, kind: object) -> ast.stmt:
        return ast.Expr(probe_call("branch", self.probe(node, kind), True))

    def visit(self, node: Any) -> Any:
        if not isinstance(node, ast.AST):
            return node
        rewrite = getattr(self, "on_" + type(node).__name__.lower(), None)
        if rewrite is not None and (new := rewrite(node)) is not None:
            return new
        self.within(node)
        return node

    def condition(self, node: ast.expr, is_among_others: bool = False) -> ast.expr:
        if is_main_test(node):
            return node
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, [self.condition(it, True) for it in node.values])
        if isinstance(node, ast.UnaryOp) and is_compound(node.operand):
            return ast.UnaryOp(node.op, self.condition(node.operand))
        if isinstance(node, ast.Compare) and is_compound(node):
            sides = zip([node.left, *node.comparators], node.ops, node.comparators)
            tests = [ast.Compare(left, [op], [right]) for left, op, right in sides]
            placed: list[ast.expr] = [ast.copy_location(it, node) for it in tests]
            return self.condition(ast.BoolOp(ast.And(), placed))
        is_constant = isinstance(node, ast.Constant)
        kind = "Constant" if is_constant else {"Condition": self.source(node)}
        probe, node = self.probe(node, kind), self.visit(node)
        # A solution that refuses what is below 1 has negative numbers in mind too.
        if is_among_others and isinstance(node, ast.Compare):
            bound = getattr(node.comparators[0], "value", None)
            if type(bound) is int and (type(node.ops[0]), bound) in LOWER_BOUNDS:
                node.left = probe_call("sign", self.probe(node, "Sign"), node.left)
        return probe_call("branch", probe, node)

    def on_boolop(self, node: ast.BoolOp) -> ast.expr | None:
        are_tests = all(isinstance(it, (ast.Compare, ast.BoolOp)) for it in node.values)
        return self.condition(node) if are_tests else None

    def on_for(self, node: ast.For) -> ast.stmt:
        head = f"for {self.source(node.target)} in {self.source(node.iter)}"
        probe = self.probe(node, {"Condition": quote(head)})
        self.within(node)
        node.iter = probe_call("each", probe, node.iter)
        return node

    def on_excepthandler(self, node: ast.ExceptHandler) -> ast.AST:
        label = f"except {self.source(node.type)}" if node.type else "except"
        step = self.step(node, {"Label": label})
        self.within(node)
        node.body.insert(0, step)
        return node

    def on_match_case(self, node: Any) -> Any:
        step = self.step(node.pattern, {"Label": "case " + self.source(node.pattern)})
        self.within(node)
        node.body.insert(0, step)
        return node

    def as_text(self, node: ast.expr) -> Any:
        """A text that is written out here is wording, and not a value."""
        text = text_in(node)
        if text is None:
            return self.visit(node)
        return probe_call("literal", self.site(), text)

    def on_joinedstr(self, node: ast.JoinedStr) -> ast.expr:
        parts: list[ast.expr] = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                conversion = chr(part.conversion) if part.conversion > 0 else None
                spec = self.visit(part.format_spec) or ""
                part = probe_call("field", self.visit(part.value), conversion, spec)
            parts.append(part)
        return probe_call("joined", self.site(), *parts)

    def on_binop(self, node: ast.BinOp) -> ast.expr | None:
        left, right = node.left, node.right
        if isinstance(node.op, ast.Mod) and text_in(left) is not None:
            return probe_call("percent", self.site(), left, self.visit(right))
        if isinstance(node.op, (ast.Mod, ast.FloorDiv)):
            name = "remainder" if isinstance(node.op, ast.Mod) else "quotient"
            probe = self.probe(node, "Division")
            return probe_call(name, probe, self.visit(left), self.visit(right))
        if text := fixed_text(node):
            return probe_call("literal", self.site(), text)
        if isinstance(node.op, (ast.Add, ast.Mult)):
            name = "add" if isinstance(node.op, ast.Add) else "times"
            return probe_call(
                name, self.site(), self.as_text(left), self.as_text(right)
            )
        return None

    def on_augassign(self, node: ast.AugAssign) -> ast.stmt | None:
        if not isinstance(node.op, ast.Add) or not isinstance(node.target, ast.Name):
            return None
        before, more = ast.Name(node.target.id, ast.Load()), self.as_text(node.value)
        return ast.Assign(
            [node.target], probe_call("add", self.site(), before, more, True)
        )

    def on_call(self, node: ast.Call) -> ast.expr | None:
        name, owner = name_of(node), getattr(node.func, "value", None)
        is_builtin = isinstance(node.func, ast.Name) and name not in self.own
        takes_one = len(node.args) == 1 and not node.keywords
        if is_builtin and name == "print":
            parts = [self.printed(it) for it in node.args]
            keywords = [self.visit(it) for it in node.keywords]
            return probe_call("output", self.site(), *parts, keywords=keywords)
        if is_builtin and name == "input":
            wants = [self.wants[node]] if node in self.wants else []
            self.reads.append({"wants": wants, "is_checked": node in self.checked})
            site = len(self.reads) - 1
            return probe_call("read", site, self.site(), *map(self.as_text, node.args))
        if is_builtin and name == "open":
            probe = self.probe(node, {"Opening": self.source(node)})
            self.within(node)
            return probe_call("opened", probe, *node.args, keywords=node.keywords)
        if is_builtin and name == "str" and takes_one:
            return probe_call("text", self.site(), self.visit(node.args[0]))
        if not isinstance(owner, ast.expr):
            return None
        if name == "write" and name_of(owner) in ("stdout", "stderr") and takes_one:
            return probe_call("show", self.site(), self.as_text(node.args[0]), owner)
        if name in ("format", "join") and text_in(owner) is not None:
            self.within(node)
            name = "formatted" if name == "format" else name
            return probe_call(
                name, self.site(), owner, *node.args, keywords=node.keywords
            )
        return None

    def printed(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return ast.List([self.visit(node)], ast.Load())
        if text_in(node) is not None:
            return node
        return ast.Tuple([self.visit(node)], ast.Load())


def is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def is_compound(node: ast.expr) -> bool:
    """A chain such as `1 <= n <= 6` is two tests, if its middle can be read twice."""
    if isinstance(node, ast.Compare):
        middle = node.comparators[:-1]
        return bool(middle) and all(isinstance(it, ast.Name) for it in middle)
    return isinstance(node, ast.BoolOp)


def catches_the_end(handler: ast.ExceptHandler) -> bool:
    return handler.type is not None and "EOFError" in ast.unparse(handler.type)


def fixed_text(node: ast.BinOp) -> str | None:
    """Of a rule such as `"-" * 20`."""
    text, count = text_in(node.left), getattr(node.right, "value", None)
    is_fixed = isinstance(node.op, ast.Mult) and type(count) is int and count < 1000
    return text * count if text and count and is_fixed else None


def with_probes(sources: list[dict[str, str]]) -> dict[str, Any]:
    """The sources to run in the solution's place, and what was seen in them."""
    trees = [ast.parse(source["text"]) for source in sources]
    seen, rewriter = survey(trees), Rewriter()
    for source, tree in zip(sources, trees):
        rewriter.module(source["name"], source["text"], tree)
    rewritten = []
    for source, tree in zip(sources, trees):
        modules = [getattr(it, "module", None) for it in tree.body]
        start = max(
            (at + 1 for at, it in enumerate(modules) if it == "__future__"), default=0
        )
        start = start or int(bool(tree.body) and is_remark(tree.body[0]))
        tree.body.insert(start, ast.Expr(probe_call("expect", len(rewriter.probes))))
        text = ast.unparse(ast.fix_missing_locations(tree))
        compile(text, source["name"], "exec", dont_inherit=True)
        rewritten.append({"name": source["name"], "text": text})
    seen.update(probes=rewriter.probes, reads=rewriter.reads)
    return {"sources": rewritten, "survey": seen}
