"""What a notebook shows for moves, hints, games and results."""

from xml.etree import ElementTree

import pytest

import primeclimb as pc
from tests.bots.positions import big_hand

STATE = pc.State([(14, 30), (3, 51)], rules="classic").roll(3, 9)
NAME = "<img src=x>&$1$"


def shown(thing):
    return ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")


def rows(thing):
    return [["".join(cell.itertext()) for cell in row] for row in shown(thing).iterfind(".//tbody/tr")]


def test_a_move_shows_what_it_does_and_the_board_after_it():
    move = pc.State([(14, 30), (3, 51)]).roll(3, 9).move("14*3 42+9")
    assert shown(move).findtext("p") == "A plays 14*3 42+9: 30, 51; bumps B on 51"
    assert shown(move).findtext(".//{*}title") == str(move.after)


def test_moves_are_a_table_with_their_indices():
    moves = STATE.moves()
    assert sorted((int(index), text) for index, text, _ in rows(moves)) == list(enumerate(map(str, moves)))


def test_a_long_list_is_cut_short():
    moves = big_hand().moves(2000)
    assert len(rows(moves)) == 60
    assert shown(moves).findall("p")[-1].text == f"and {len(moves) - 60:,} more"


def test_hints_are_a_table_with_the_best_first():
    hints = pc.hint(STATE)
    assert [(row[0], row[2]) for row in rows(hints)] == [
        (f"{chance:.1%}", str(move)) for chance, move in hints
    ]
    assert "estimated" in shown(hints).findtext("p")


def test_a_game_shows_its_last_board_and_its_moves():
    game = pc.play(["greedy", "vtable"], rules="classic", seed=1)
    assert shown(game).findtext(".//{*}title") == str(game.final)
    assert [row[2] for row in rows(game)] == [str(move) for _, move in game.decisions]


@pytest.mark.parametrize(
    "make",
    [
        lambda bots: pc.play(bots, seed=1),
        lambda bots: pc.analyze(pc.play(bots, rules="classic", seed=1, max_turns=2)),
        lambda bots: pc.tournament(bots, games=2, seed=1),
        lambda bots: pc.tournament(bots | {NAME: lambda state, rng: NAME}, games=2, seed=1),
    ],
    ids=["game", "analysis", "tournament", "faults"],
)
def test_a_users_name_stays_text(make):
    result = make({NAME: "greedy", "other": "greedy"})
    assert any(NAME in cell for row in rows(result) for cell in row)
    assert shown(result).find(".//img") is None
    assert "$1$" not in result._repr_html_()  # which Jupyter would typeset
