"""docs/names.md lists the public names, and each of them has help."""

import doctest
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

import pytest

import cardlib

PAGE = (Path(__file__).parents[1] / "docs" / "names.md").read_text("utf-8")
LISTED = {
    section.split("`")[0]: re.findall(r"^\| `(\w+)` \|", section, re.M)
    for section in PAGE.split("\n## `")[1:]
}
PACKAGES = [f"cardlib.{each.name}" for each in pkgutil.iter_modules(cardlib.__path__) if each.ispkg]


def arguments(thing):
    if inspect.isclass(thing) and issubclass(thing, Enum | Exception):
        return []
    return [name for name in inspect.signature(thing).parameters if not name.startswith("_")]


def missing_help(thing):
    """What a docstring lacks. A class may leave an inherited argument to its base's docstring."""
    parser = doctest.DocTestParser()
    ours = [each for each in getattr(thing, "__mro__", [thing]) if "cardlib" in each.__module__]
    parts = [part for each in ours for part in parser.parse(each.__doc__ or "")]
    prose = " ".join(part for part in parts if isinstance(part, str))
    missing = [name for name in arguments(thing) if not re.search(rf"\b{name}\b", prose)]
    return missing if parser.get_examples(thing.__doc__ or "") else [*missing, "an example"]


@pytest.mark.parametrize("module", sorted({*LISTED, *PACKAGES}))
def test_the_page_lists_what_a_module_exports(module):
    listed, found = LISTED.get(module, []), import_module(module)
    exported = getattr(found, "__all__", [name for name in listed if hasattr(found, name)])
    assert sorted(listed) == sorted(exported)


@pytest.mark.parametrize("module", LISTED)
def test_each_function_and_class_explains_its_arguments_and_has_an_example(module):
    things = {name: getattr(import_module(module), name) for name in LISTED[module]}
    lacking = {
        name: missing_help(thing)
        for name, thing in things.items()
        if callable(thing) and thing.__module__.startswith("cardlib")
    }
    assert {name: missing for name, missing in lacking.items() if missing} == {}


def test_an_argument_that_only_the_example_names_is_not_explained():
    def deal(seed, number):
        """Deal from a `seed`.

        >>> deal(1, number=2)
        """

    deal.__module__ = "cardlib"
    assert missing_help(deal) == ["number"]
    deal.__doc__ = "Deal game `number` from a `seed`."
    assert missing_help(deal) == ["an example"]
