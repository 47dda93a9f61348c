from xml.etree import ElementTree

import pytest

import primeclimb as pc


def labels(state):
    """Each piece of text in the notebook's picture, with where it stands."""
    picture = ElementTree.fromstring(state._repr_svg_())
    return [
        (text.text, complex(float(text.get("x")), float(text.get("y"))), text.get("font-size"))
        for text in picture.iterfind(".//{*}text")
    ]


def test_each_pawn_is_drawn_at_its_space():
    found = labels(pc.State([(14, 97), (1, 100), (0, 101)], rules="junior"))
    spaces = {text: at for text, at, size in found if (text.isdigit() or text == "Start") and size != "8"}
    assert set(spaces) == {"Start", *map(str, range(1, 102))}
    pawns = [(text, at) for text, at, _ in found if text in ("A", "B", "C")][:6]
    nearest = [(seat, min(spaces, key=lambda space: abs(spaces[space] - at))) for seat, at in pawns]
    assert nearest == [("A", "14"), ("A", "97"), ("B", "1"), ("B", "100"), ("C", "Start"), ("C", "101")]


@pytest.mark.parametrize(
    "state",
    [
        pc.State(rules="classic", players=4),
        pc.State([(7, 7), (0, 101)]),
        pc.State([(7, 7)] * 4, rules="duel:bump=none"),
    ],
    ids=["start", "shared", "heaped"],
)
def test_no_pawn_hides_another(state):
    places = [at for text, at, _ in labels(state) if text in tuple("ABCD")]
    assert len(set(places)) == 3 * state.players


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (pc.State(rules="duel:pawns=1"), "duel with house rules: A to roll"),
        (pc.State([(14, 101), (30, 101)], rules="duel:pawns=1"), "on 14"),
        (pc.State(player=1), "duel: B to roll"),
        (pc.State().roll(9, 3), "duel: A to move with 3, 9"),
        (pc.State([(100, 101), (0, 0)]).roll(1, 5).play("100+1"), "duel: A has won"),
        (pc.State(rules="classic").roll(4, 9).play("0+4 4+9").draw("swap"), "classic: A to choose for Swap"),
        (
            pc.State([(20, 90), (0, 0)], rules="junior").roll(3, 4).play("90+3 93+4"),
            "junior: A to make a magic move",
        ),
        (
            pc.State(rules="classic", hands=[[], ["sweep"]], restricted=[1]),
            "on 0 and 0; restricted; holds Sweep",
        ),
    ],
)
def test_the_picture_says_what_the_board_cannot(state, words):
    assert words in [text for text, _, _ in labels(state)]
