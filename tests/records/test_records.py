"""Records: they replay exactly, forgive how they are typed, and refuse what is wrong by its line."""

import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import primeclimb as pc
from primeclimb.games import Session
from primeclimb.records import _saved, decode

SAMPLE = Path(__file__).with_name("record_v1.txt")
FUZZ = settings(max_examples=100, deadline=None, derandomize=True, database=None)


def typed(*lines, result="unfinished"):
    return "\n".join(["primeclimb record v1", *lines, f"result: {result}"])


def test_the_version_1_sample_still_replays():
    game = pc.Game.load(SAMPLE)
    assert (game.rules, game.names, game.winner, game.turns) == (
        "classic",
        ("Parent", "Child", "Invité"),
        2,
        42,
    )
    assert game.dumps() == SAMPLE.read_text(encoding="utf-8")


def test_the_version_3_sample_keeps_who_does_the_sums():
    sample = SAMPLE.parents[1] / "samples/record-v3.txt"
    session = Session.resume(pc.Game.load(sample))
    assert (session.sums, session.state.pawns) == ({0, 2}, ((7, 101), (3, 101), (2, 101)))
    assert session.dumps() == sample.read_text(encoding="utf-8")
    session.sums = frozenset()
    assert session.dumps().startswith("primeclimb record v1\n")


@pytest.mark.parametrize("remark", ["no cards", "Player,Dice,Move", "A draws another card: x", 'a,"b",c'])
def test_no_name_or_comment_changes_a_record_that_we_saved(remark):
    text = SAMPLE.with_name("record_v2.txt").read_text(encoding="utf-8")
    lines = text.replace("Parent", "skips").replace("Zoë #1", "end").splitlines()
    commented = [line if line.startswith("name") else f"{line}  # {remark}" for line in lines]
    assert pc.Game.loads("\n".join(commented)) == pc.Game.loads(text)


def test_a_name_keeps_its_runs_of_spaces():
    names = ("a  b", "   c    ")
    assert pc.Game.loads(Session(pc.State(), names=names).dumps()).names == names


@FUZZ
@given(data=st.data(), rules=st.sampled_from(pc.Rules), seed=st.integers(-(2**64), 2**64))
def test_any_stretch_of_any_game_round_trips(data, rules, seed):
    players = 2 if rules == "duel" else data.draw(st.integers(2, 4))
    played = pc.play(["greedy"] * players, rules=rules, seed=seed, max_turns=30)
    names = data.draw(st.lists(st.text(max_size=20), min_size=players, max_size=players))
    session = Session(data.draw(st.sampled_from([e.before for e in played.history])), seed=seed, names=names)
    for pick in data.draw(st.lists(st.integers(0, 1000), max_size=40)):
        if session.state.phase == "move":
            steps = session.state.steps()
            session.play(steps[pick % len(steps)])
        elif session.state.phase != "over":
            session.chance()
    loaded = pc.Game.loads(session.dumps())
    assert (loaded, loaded.names, loaded.final) == (session.game(), tuple(names), session.state)


@FUZZ
@given(
    at=st.integers(0, 10**4),
    cut=st.integers(0, 30),
    noise=st.text() | st.text('0123456789+-*/:.#\n ABC"', max_size=6),
)
def test_a_damaged_record_loads_or_is_refused_by_line(at, cut, noise):
    text = SAMPLE.read_text(encoding="utf-8")
    at %= len(text)
    try:
        game = pc.Game.loads(text[:at] + noise + text[at + cut :])
    except pc.PrimeClimbError as error:
        assert re.match(r"line \d+: \S", str(error)) and str(error).isprintable()
    else:
        assert pc.Game.loads(game.dumps()) == game


@pytest.mark.parametrize(
    "disguise",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", "  \n\n# a note\n\t")).encode(),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
        lambda text: text.replace(" ", " \t ").replace(":", " : ").encode(),
        lambda text: text.replace(": ", ":").rstrip().encode(),
    ],
)
def test_encoding_line_ends_case_and_spacing_change_nothing(tmp_path, disguise):
    start = pc.State([(14, 30), (3, 50)], rules="classic", hands=[["sweep"], ["shift-3"]], restricted=[1])
    for game in (pc.Game.load(SAMPLE), pc.play(["greedy", "greedy"], start=start, seed=1)):
        (tmp_path / "game.txt").write_bytes(disguise(game.dumps()))
        assert pc.Game.load(tmp_path / "game.txt") == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Søren", "Šárka", "É", "Œdipe", "Даша", "小明", "Nguyễn", "🦉"])
def test_a_name_and_a_times_sign_survive_any_encoding(tmp_path, name, encoding):
    for turn in ("0+2 2×5", "0+2 2*5"):
        data = f"rules: duel\nname A: {name}\nA rolls 2 5: {turn}\n".encode(encoding, "replace")
        (tmp_path / "game.txt").write_bytes(data)
        game = pc.Game.load(tmp_path / "game.txt")
        assert game.names[0] == name.encode(encoding, "replace").decode(encoding)
        assert game.final.pawns[0] == (0, 10)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1250", ("Łukasz", "Małgosia")), ("cp1251", ("Мама", "Наташа")), ("utf-16-le", ("Zoë", "小明"))],
)
def test_other_encodings_are_detected(encoding, names):
    text = f"rules: duel\nplayers: {', '.join(names)}\n{names[0]} rolls 2 5: 0 to 10"
    assert pc.Game.loads(decode(text.encode(encoding))).names == names


@pytest.mark.parametrize("data", [b"PK\3\4\0\0", b"\x89PNG\r\n\x1a\n\0\0", bytes(range(256))])
def test_a_file_that_is_not_plain_text_is_told_so(data):
    with pytest.raises(pc.ParseError, match="save it as plain text"):
        decode(data)


def test_a_record_cut_off_anywhere_is_refused():
    text = pc.play(["greedy", "greedy"], seed=1).dumps().rstrip()
    for length in range(len(text)):
        with pytest.raises(pc.PrimeClimbError, match=r"^line \d+: "):
            pc.Game.loads(text[:length])


def test_a_person_can_type_a_real_game_in():
    game = pc.Game.loads(
        typed(
            "first: b",
            "name B: Child #1",
            "rules: Classic",
            "roll 0, 3: 0 + 10 = 10, 10 + 3 = 13  # the face 0 is ten",
            "draw Shift 3",
            "A rolls 2 and 5: 0+2 2x5",
            "B rolls 1 2: 13+1 14+2",
        )
    )
    assert (game.seed, game.names, game.turns) == (None, ("A", "Child #1"), 3)
    assert (game.final.pawns, game.final.hands) == (((0, 10), (0, 16)), ((), ("shift-3",)))
    assert "draws shift-3" in game.dumps()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: this is not a game record"),
        ("primeclimb record v4", "line 1: this record is version 4"),
        (typed("Ruels : classic"), "line 2: there is no header 'Ruels': did you mean 'rules'"),
        (typed("rules: the game"), "line 2: there is no rule set"),
        (typed("rules: chess"), "line 2: .*duel"),
        (typed("seed: __import__('os')"), "line 2: 'seed' must be a whole number"),
        (typed("seed: 1", "seed: 2"), "line 3: 'seed' is given twice"),
        (typed("players: 5"), "line 3: the headers above do not fit"),
        (typed("players: " + "9" * 30), "line 3: the headers above do not fit"),
        (typed("rules: junior", "start: duel 0,0/0,0"), "line 4: 'start' contradicts"),
        (typed("", "A rolls 3 9: 0+3 3*9", "B rolls 9 9: 0+9 9/2"), "line 4: .*2"),
        (typed("first: A", "B rolls 3 9: 0+3 3*9"), "line 3: A is to roll"),
        (typed("A rolls 3 11: 0+3"), "line 2: .*11"),
        (typed("A rolls 3 9: 0+3"), "line 2: .*9"),
        (typed("A rolls 3 9: 0+3 ...", "B rolls 1 2"), "line 3: the move before this line is not finished"),
        (typed("A rolls 3 9", "B rolls 1 2"), "line 3: A is to move"),
        (typed("A rolls 3 9: 0+3 3*9", "rules: junior"), "line 3: 'rules' belongs before"),
        (typed("A rolls 3 9: 0+3 3*9", result="A wins"), "line 3: the result is given as 'a wins'"),
        (typed("start: duel 100,101/0,0", "A rolls 1 5: 100+1", "B rolls 1 2"), "line 4: the game is over"),
        (typed() + "\nA rolls 1 2", "line 3: nothing may follow"),
        (typed("x" * 5000), "line 2: a line holds at most"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(pc.PrimeClimbError, match=message):
        pc.Game.loads(text)


def test_an_oversized_record_is_neither_read_nor_written(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2**32)
    with pytest.raises(pc.ParseError, match="16 MiB"):
        pc.Game.load(tmp_path / "huge.txt")
    game = pc.Game.load(SAMPLE)
    monkeypatch.setattr(_saved, "MAX_BYTES", 100)
    with pytest.raises(pc.InvalidArgument, match="too long"):
        game.dumps()


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*game\.txt"):
        pc.Game.load(SAMPLE).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_saving_keeps_a_link_and_a_files_mode(tmp_path):
    (tmp_path / "real.txt").touch(0o600)
    (tmp_path / "link.txt").symlink_to("real.txt")
    pc.Game.load(SAMPLE).save(tmp_path / "link.txt")
    assert pc.Game.load(tmp_path / "real.txt") == pc.Game.load(SAMPLE)
    assert (tmp_path / "real.txt").stat().st_mode & 0o777 == 0o600
