"""The examples of the manual and of the docstrings, and the types of the native module."""

import ast
import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import whowins

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_a_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub("```.*", "", (ROOT / page).read_text())
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (results.failed, results.attempted) == (0, text.count("\n>>> "))


def test_the_docstrings_examples():
    names = [f"whowins.{one.name}" for one in pkgutil.iter_modules(whowins.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["whowins", *names]]
    assert sum(one.failed for one in results) == 0
    assert sum(one.attempted for one in results) > 5


def test_all_that_is_public_is_documented():
    manual = (ROOT / "docs/python.md").read_text()
    methods = [name for name in vars(whowins.Game) if not name.startswith("_")]
    assert [name for name in whowins.__all__ + methods if name not in manual] == []
    assert [name for name in methods if not inspect.getdoc(getattr(whowins.Game, name))] == []


def test_the_stub_has_each_native_call_with_its_arguments():
    # mypy's stubtest does not know nanobind's functions.
    def in_stub(node):
        if isinstance(node, ast.FunctionDef):
            return len([one for one in node.args.posonlyargs if one.arg != "self"])
        return {one.name: in_stub(one) for one in node.body if hasattr(one, "name")}

    def in_module(thing):
        if hasattr(thing, "__nb_signature__"):
            return len(re.findall(r"\barg\d*: ", thing.__nb_signature__[0][0]))
        calls = {name: one for name, one in vars(thing).items() if callable(one)}
        return {name: in_module(one) for name, one in calls.items() if name[0] != "_"}

    stub = Path(whowins.__file__).with_name("_native.pyi").read_text()
    assert in_stub(ast.parse(stub)) == in_module(whowins._native)
