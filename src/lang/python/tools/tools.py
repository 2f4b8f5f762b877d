"""Answers one question about a program's source. `tools.rs` asks."""

from __future__ import annotations

import ast
import importlib.util
import json
import py_compile
import sys
import warnings
from pathlib import Path
from typing import Any

from functions import obstacles

OLDEST = (3, 9)


def compile_runtime(names: list[str]) -> str:
    """Gives the version, which is empty if it is too old."""
    if sys.version_info < OLDEST:
        return ""
    for name in names:
        py_compile.compile(name, name + "c", "<python>", doraise=True)
    return "Python " + sys.version.split()[0]


def note(file: str, line: int | None, text: str) -> dict[str, Any]:
    return {"text": text, "place": {"file": file, "line": line} if line else None}


def check(
    sources: list[dict[str, str]], imported: list[str], prototypes: list[str]
) -> dict[str, Any]:
    errors, said, missing, trees = [], [], [], []
    for source in sources:
        name = source["name"]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SyntaxWarning)
            try:
                compile(source["text"], name, "exec", dont_inherit=True)
            except SyntaxError as error:
                text = f"{type(error).__name__}: {error.msg}"
                errors.append(note(name, error.lineno, text))
                continue
            except (MemoryError, RecursionError, ValueError) as error:
                errors.append(note(name, None, f"Python cannot read {name}: {error}"))
                continue
        said += [note(name, it.lineno, str(it.message)) for it in caught]
        trees.append(ast.parse(source["text"]))
        for module in plain_imports(trees[-1]):
            if module in imported and not importlib.util.find_spec(module):
                missing.append(module)
    return {
        "errors": errors,
        "warnings": said,
        "missing": missing,
        "obstacles": obstacles(trees, prototypes),
    }


def plain_imports(tree: ast.Module) -> list[str]:
    """Those that are always made. One in a `try` or an `if` may be for another system."""
    names = []
    for node in tree.body:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return [name.split(".")[0] for name in names if name != "__main__"]


def main() -> None:
    question, *arguments = json.loads(Path("question.json").read_text("utf-8"))
    module, _, function = question.rpartition(".")
    answer = getattr(__import__(module or "__main__"), function)
    # These tools are not among the modules that a program can import.
    sys.path.pop(0)
    Path("answer.json").write_text(json.dumps(answer(*arguments)), "utf-8")


if __name__ == "__main__":
    main()
