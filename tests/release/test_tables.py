"""The tables hold the same numbers: near ties in them decide the games of `vtable` and `perfect`."""

import hashlib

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
