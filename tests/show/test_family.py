from statistics import mean

import pytest

import primeclimb as pc
from primeclimb.show import FAMILY_GAMES


@pytest.mark.parametrize("game", FAMILY_GAMES, ids=lambda game: game.title)
def test_a_family_game_lasts_about_as_many_turns_as_it_says(game):
    played = [pc.play([game.rival] * 2, rules=game.rules, seed=seed) for seed in range(60)]
    assert mean(each.turns for each in played) == pytest.approx(game.turns, rel=0.2)
