"""Every released name is where it was, and takes the calls that it took."""

import dataclasses
import enum
import importlib
import inspect

import pytest

import primeclimb as pc
from tests.release.pinned import RULES, sample

NAMES = sample("names")
NEW_DEFAULTS = {("moves", "limit"): "None", ("serve", "rules"): "None"}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def parameters(function):
    """Each as `kind name`, or `kind name=default`."""
    return [
        f"{each.kind.name} {each.name}" + ("" if each.default is each.empty else f"={plain(each.default)}")
        for each in inspect.signature(function).parameters.values()
    ]


def plain(default):
    return repr(default.value if isinstance(default, enum.Enum) else default)


def assert_takes_the_same_calls(function, then):
    now, then = (
        [each for each in call if not each.endswith(" self")] for call in (parameters(function), then)
    )
    positional = [each for each in then if each.startswith(POSITIONAL)]
    assert [each.partition("=")[0] for each in now[: len(positional)]] == [
        each.partition("=")[0] for each in positional
    ], function
    by_name = {each.split(" ")[1].partition("=")[0]: each.partition("=")[2] for each in now}
    for each in then:
        name, _, default = each.split(" ", 1)[1].partition("=")
        assert name in by_name, (function, name)
        default = NEW_DEFAULTS.get((function.__name__, name), default)
        assert default in ("", by_name.pop(name)), (function, name)
    optional = {each.split(" ")[1] for each in now if each.startswith("VAR_")}
    assert [name for name, default in by_name.items() if not default and name not in optional] == [], function


def attributes(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {*dir(kind), *(field.name for field in fields)}


@pytest.mark.parametrize("module_name", NAMES)
def test_a_module_keeps_its_names_with_their_arguments_attributes_and_bases(module_name):
    if module_name.endswith("openspiel"):
        pytest.importorskip("pyspiel")
    module = importlib.import_module(module_name)
    for name, then in NAMES[module_name].items():
        assert name in module.__all__
        thing = getattr(module, name)
        if "call" in then:
            assert_takes_the_same_calls(thing, then["call"])
        if "bases" in then:
            assert set(then["bases"]) <= {base.__name__ for base in thing.__mro__}
            assert set(then["attributes"]) <= attributes(thing), name
            for method, call in then["methods"].items():
                assert_takes_the_same_calls(getattr(thing, method), call)


def test_the_five_rule_sets_are_members_of_an_enum_of_strings():
    assert list(pc.Rules) == RULES
    for name in RULES:
        member = pc.Rules[name.upper().replace("-", "_")]
        assert pc.State(rules=name).rules is pc.State(rules=member).rules is pc.Rules(name) is member
        assert pc.play(["random"] * 2, rules=name.upper(), max_turns=1).rules is member
        assert (str(member), member.value, hash(member)) == (name, name, hash(name))
