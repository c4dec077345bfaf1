"""Sentences and claims name each other."""

import ast
from importlib import import_module
from pkgutil import iter_modules

from tests.serving import ROOT
from tests.truth import claims


def test_every_key_has_a_sentence_and_a_claim():
    named = {
        node.value.value
        for path in (ROOT / "explorer").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.keyword) and node.arg == "claim"
    }
    modules = [import_module(f"{claims.__name__}.{m.name}") for m in iter_modules(claims.__path__)]
    assert named == {key for module in modules for key in module.CLAIMS if key}
