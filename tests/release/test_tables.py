"""The tables hold the same numbers: near ties in them decide the games of `vtable` and `perfect`."""

import hashlib
import os
import struct
import subprocess
import sys
import zlib

import pytest

import primeclimb as pc
from tests.release.pinned import RULES, digest, sample

TABLES = sample("tables")


def values(rules):
    array = pc.value_table(rules).array
    return digest([array.dtype, array.shape, array.astype("<f8").tobytes()])


def wins(rules):
    table = pc.win_table(rules)
    return [str(table.array.dtype), hashlib.sha256(table.array).hexdigest(), table.residual]


@pytest.mark.parametrize("rules", RULES)
def test_a_value_table_keeps_its_bits(rules):
    assert values(rules) == TABLES["values"][rules]


@pytest.mark.parametrize("rules", TABLES["wins"])
def test_a_solved_table_keeps_its_bits(rules):
    assert wins(rules) == TABLES["wins"][rules]


def test_a_table_that_the_first_release_cached_is_found_and_not_solved_again(tmp_path):
    entries, own_residual = pc.win_table("duel").array, 1.25e-7
    header = struct.pack("<32sQd", b"duel", entries.size, own_residual)
    path = tmp_path / "duel-v1.table"
    with path.open("wb") as file:
        file.write(struct.pack("<8sII", b"PCLIMBWT", 1, zlib.crc32(entries, zlib.crc32(header))) + header)
        file.write(entries)
    program = "import primeclimb as pc; print(pc.win_table().residual)"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PRIMECLIMB_CACHE": str(tmp_path)}
    )
    path.unlink()
    assert float(printed) == own_residual
