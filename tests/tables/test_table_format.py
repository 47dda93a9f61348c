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
SAMPLE_2 = (Path(__file__).parents[1] / "samples" / "small-v2.table").read_bytes()
LONG = "junior:die=6,multiply=yes,bump_own=no"
ENTRIES = np.array([[0.5, 0.0], [1.0, 1.0]], "<f4")


def parse(data):
    return _core.parse_table(np.frombuffer(data, np.uint8))


def pack(name=b"duel", count=4, residual=5e-7, version=1, entries=ENTRIES):
    """A file as the docs describe it."""
    rest = struct.pack(f"<{224 if version == 2 else 32}sQd", name, count, residual) + entries.tobytes()
    return struct.pack("<8sII", b"PCLIMBWT", version, zlib.crc32(rest)) + rest


def test_version_1_is_read_as_documented():
    assert pack() == SAMPLE and parse(SAMPLE) == ("duel", 5e-7)


def test_version_2_is_read_and_written_as_documented():
    assert pack(LONG.encode(), version=2) == SAMPLE_2 and parse(SAMPLE_2) == (LONG, 5e-7)
    assert _core.table_header(LONG, 5e-7, ENTRIES.reshape(-1).view(np.uint8)) + ENTRIES.tobytes() == SAMPLE_2


def test_version_1_is_written_as_documented(duel, tmp_path):
    _cache.save(duel, tmp_path / "saved")
    expected = pack(count=5253**2, residual=duel.residual, entries=duel.array.astype("<f4"))
    same = (tmp_path / "saved").read_bytes() == expected  # Too long for pytest to show a difference.
    assert same


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 3}, "version 3"),
        ({"name": b"junior:die=6"}, "unknown rule set"),
        ({"name": b"classic"}, "unknown rule set"),
        ({"name": b"chess"}, "unknown rule set"),
        ({"count": 2**62 + 4}, "cut short"),
        ({"residual": float("nan")}, "residual"),
    ],
)
def test_a_header_that_makes_no_sense_is_refused(fields, cause):
    with pytest.raises(pc.ParseError, match=cause):
        parse(pack(**fields))


@given(st.sampled_from([SAMPLE, SAMPLE_2]), st.data(), st.binary(max_size=20))
def test_any_edit_is_refused(sample, data, inserted):
    start, length = (data.draw(st.integers(0, len(sample))) for _ in range(2))
    edited = sample[:start] + inserted + sample[start + length :]
    if edited != sample:
        with pytest.raises(pc.ParseError):
            parse(edited)
