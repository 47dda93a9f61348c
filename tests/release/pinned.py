"""What the first release offered and stored, as kept in `tests/samples/release-v1`.

Each sample was written once, by that release, with the functions that read today's answers in this folder.
None is ever regenerated, and these tests use no name that the release did not offer.
"""

import hashlib
import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples" / "release-v1"
RULES = ["duel", "classic", "classic-nocards", "junior", "junior-instant"]


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def digest(parts):
    whole = hashlib.sha256()
    for part in parts:
        whole.update(part if isinstance(part, bytes) else f"{part}\n".encode())
    return whole.hexdigest()[:12]


def assert_keeps(now, then, where="the result"):
    """A mapping may gain keys, and a float may lose its last digits; nothing else may change.

    In a sample, `{"any": "float"}` stands for a time or an estimate, whose type alone is promised.
    """
    if isinstance(then, dict) and list(then) == ["any"]:
        assert type(now).__name__ == then["any"], where
    elif isinstance(then, dict):
        assert [key for key in then if key not in now] == [], where
        for key, value in then.items():
            assert_keeps(now[key], value, f"{where}[{key!r}]")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, value in enumerate(then):
            assert_keeps(now[index], value, f"{where}[{index}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, abs=1e-9), where
    else:
        assert (now, type(now) is bool) == (then, type(then) is bool), where
