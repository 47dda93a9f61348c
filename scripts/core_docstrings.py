"""A Griffe extension for the reference: it gives the stubs of `_core` their docstrings, which are in Rust."""

import inspect

import griffe

from primeclimb import _core


class CoreDocstrings(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        _copy(_core, pkg["_core"])


def _copy(real: object, stub: griffe.Object) -> None:
    for name, member in stub.members.items():
        thing = getattr(real, name, None)
        if (
            member.is_alias
            or name.startswith("_")
            or not (callable(thing) or inspect.isdatadescriptor(thing))
        ):
            continue
        if thing.__doc__:
            member.docstring = griffe.Docstring(thing.__doc__, parent=member, parser="google")
        _copy(thing, member)
