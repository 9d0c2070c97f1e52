"""The import contract lets the fronts import a few modules of value types. Only types may come."""

import ast
from pathlib import Path

import tangram_tools

PACKAGE = Path(tangram_tools.__file__).parent
OPEN_TO_ALL = {"app", "benchmark", "cli", "errors", "messages", "notation", "progress", "web"}


def test_the_fronts_call_no_function_from_beneath_the_application_layer():
    fronts = [PACKAGE / "api.py", *PACKAGE.glob("cli/*.py"), *PACKAGE.glob("web/**/*.py")]
    from_beneath = [
        alias.name
        for path in fronts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tangram_tools.")
        if node.module.split(".")[1] not in OPEN_TO_ALL
        for alias in node.names
    ]
    assert "Figure" in from_beneath
    assert [name for name in from_beneath if not name[0].isupper()] == []
