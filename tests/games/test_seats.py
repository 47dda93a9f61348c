"""One rule for names, whichever face shows them."""

import pytest

import primeclimb as pc
from primeclimb.games import offered, person, seat_from, seat_names, seats_in_record


@pytest.mark.parametrize(
    ("specs", "names"),
    [
        ("human greedy", ["You", "greedy"]),
        ("human vtable planner", ["You", "planner", "planner#2"]),
        ("human easy Otter hard", ["You", "Otter", "Otter#2", "Owl"]),
        ("easy vtable", ["easy", "vtable"]),
        ("human human greedy greedy", ["Player A", "Player B", "greedy", "greedy#2"]),
        ("human:expert expert", ["expert (human)", "expert"]),
        ("human:Sam human:Sam human:greedy#2", ["Sam", "Sam#2", "greedy#2 (human)"]),
    ],
)
def test_the_names_in_a_record_bring_back_the_same_table(specs, names):
    seats = [seat_from(spec) for spec in specs.split()]
    assert list(seat_names(seats)) == names
    resumed = seats_in_record([seat.name for seat in seats], pc.State(players=len(names)))
    assert [seat.source for seat in resumed] == [seat.source for seat in seats]
    assert list(seat_names(resumed)) == names


def test_a_person_is_told_from_any_bot_on_offer():
    offer = {"mine": pc.bots.greedy}
    names = seat_names([person("mine", offer), offered("mine", offer)])
    assert [seat.source for seat in seats_in_record(names, pc.State(), offer)] == [None, pc.bots.greedy]


def test_the_names_that_the_first_release_wrote_are_understood():
    seats = seats_in_record(["human", "greedy", "greedy 2", "perfect"], pc.State(rules="classic", players=4))
    assert seat_names(seats) == ("Player A", "greedy", "greedy#2", "perfect (human)")
