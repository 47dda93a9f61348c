import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st

import primeclimb as pc
from primeclimb import _core
from primeclimb.tables import _cache

SAMPLE = (Path(__file__).parents[1] / "samples" / "small-v1.table").read_bytes()
ENTRIES = np.array([[0.5, 0.0], [1.0, 1.0]], "<f4")


def parse(data):
    return _core.parse_table(np.frombuffer(data, np.uint8))


def pack(name=b"duel", count=4, residual=5e-7, version=1, entries=ENTRIES):
    """A file as the docs describe it."""
    rest = struct.pack("<32sQd", name, count, residual) + entries.tobytes()
    return struct.pack("<8sII", b"PCLIMBWT", version, zlib.crc32(rest)) + rest


def test_version_1_is_read_as_documented():
    assert pack() == SAMPLE and parse(SAMPLE) == ("duel", 5e-7)


def test_version_1_is_written_as_documented(duel, tmp_path):
    _cache.save(duel, tmp_path / "saved")
    expected = pack(count=5253**2, residual=duel.residual, entries=duel.array.astype("<f4"))
    same = (tmp_path / "saved").read_bytes() == expected  # Too long for pytest to show a difference.
    assert same


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"name": b"chess"}, "unknown rule set"),
        ({"count": 2**62 + 4}, "cut short"),
        ({"residual": float("nan")}, "residual"),
    ],
)
def test_a_header_that_makes_no_sense_is_refused(fields, cause):
    with pytest.raises(pc.ParseError, match=cause):
        parse(pack(**fields))


@given(st.integers(0, len(SAMPLE)), st.integers(0, len(SAMPLE)), st.binary(max_size=20))
def test_any_edit_is_refused(start, length, inserted):
    edited = SAMPLE[:start] + inserted + SAMPLE[start + length :]
    if edited != SAMPLE:
        with pytest.raises(pc.ParseError):
            parse(edited)
