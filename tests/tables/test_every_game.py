"""Rule sets beyond the first two. With one pawn a solve is quick, so most of these have one."""

import pickle
import zlib
from itertools import product
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb import _core, tables
from primeclimb.tables import _shared
from tests.cli.running import run

WORDS = dict(_core.SETTINGS) | {"pawns": ["1"], "red": ["nothing", "magic"]}
ONE_PAWN = [pc.RuleSet(**dict(zip(WORDS, words, strict=True))) for words in product(*WORDS.values())]
CHECKSUMS = {
    "junior": 0xCF286C03,
    "junior-instant": 0xEB2FD35C,
    "junior-instant:pawns=1,doubles=4": 0x3234D53F,
}


def assert_solved(table, samples):
    assert table.residual <= 1e-6
    assert tables.verify(table, samples, seed=1, tolerance=1e-6).passed


@pytest.mark.parametrize("rules", Random(1).sample(ONE_PAWN, 8))
def test_one_pawn_is_solved_at_once_in_silence_and_with_no_file(rules, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PRIMECLIMB_CACHE", str(tmp_path))
    table = tables.ready_win_table(rules)
    assert table is pc.win_table(rules) is pickle.loads(pickle.dumps(table))
    assert_solved(table, 40)
    assert table.array.shape == (5253, 5253) and (table.array[-1] == 1).all()
    assert f"{table.array[5151, 5151]:.4%}" in repr(table)
    assert (list(tmp_path.iterdir()), *capsys.readouterr()) == ([], "", "")


@pytest.mark.parametrize(
    "rules",
    [pytest.param(rules, marks=[pytest.mark.slow] * (rules == "junior-instant")) for rules in CHECKSUMS],
)
def test_a_table_is_solved_and_has_the_same_bits_everywhere(rules):
    table = pc.win_table(rules)
    assert_solved(table, 200)
    assert zlib.crc32(table.array) == CHECKSUMS[rules]


def test_junior_with_one_pawn_is_juniors_endgame():
    whole, endgame = (pc.win_table(rules).array[5151:, 5151:] for rules in ("junior", "junior:pawns=1"))
    assert np.array_equal(whole, endgame)


@pytest.mark.parametrize("rules", ["junior", "junior-instant:pawns=1,die=6"])
def test_what_rests_on_a_table_takes_the_rule_set(rules):
    assert pc.grade("perfect", rules=rules, games=5, seed=1).mistakes == 0
    game = pc.play(["greedy", "perfect"], rules=rules, seed=1)
    state, move = game.decisions[1]
    hints = pc.hint(state)
    assert hints.exact and hints[0][1] == move and not pc.analyze(game).estimate


def test_the_default_tournament_of_junior_has_every_bot_that_can_play_it():
    out = run("tournament", "--rules", "junior", "--games", "1", "--timeout", "0", "--seed", "1").out
    assert "expert" in out and "perfect" in out


def test_the_time_left_follows_the_latest_pace(monkeypatch):
    gauge = _shared.SolveProgress()
    for now, sweep, residual in [(5, 0, 1.0), (10, 1, 1e-1), (11, 1, 1e-1)]:
        monkeypatch.setattr(_shared.time, "monotonic", lambda now=now: now)
        gauge.record(sweep, residual)
        assert gauge.seconds_left is None
    for now, sweep, residual in [(12, 2, 1e-2), (22, 3, 1e-3), (32, 4, 1e-4)]:
        monkeypatch.setattr(_shared.time, "monotonic", lambda now=now: now)
        gauge.record(sweep, residual)
    assert (gauge.share, gauge.seconds_left) == pytest.approx((4 / 6, 20))
    assert list(map(tables.time_left, (21, 170))) == ["about 20 seconds left", "about 3 minutes left"]


@pytest.mark.slow
def test_every_game_with_one_pawn_is_solved():
    for rules in ONE_PAWN:
        assert_solved(pc.solve(rules, threads=1), 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "junior-instant:doubles=4,multiply=yes,divide=yes",
        "junior:doubles=4,bump_own=no,die=6",
        "duel:bump=none",
        "duel:die=4,multiply=no,doubles=4,bump_own=yes",  # so long a game that its solve leaps
    ],
)
def test_house_rules_with_two_pawns_are_solved(rules):
    assert_solved(pc.solve(rules), 2000)
