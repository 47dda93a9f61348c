"""Making moves, with the input piped."""

import re

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import primeclimb as pc
from primeclimb.terminal._commands import COMMAND_NAMES as NAMES
from tests.cli.running import play_from, run

DUEL = "duel 14,101/0,0 phase=move dice=3,9"


@pytest.mark.parametrize(
    "lines",
    [
        ["14-3 11*9"],
        ["14-3=11x9=99"],
        ["14 to 99"],
        ["14-3", "11x9"],
        ["\ufeff 14 − 3 = 11, 11 × 9\r"],
        ["moves", "1"],
        ["MOVES 99", "1"],
    ],
)
def test_a_move_is_typed_whole_or_by_steps_or_picked(lines):
    out = play_from(DUEL, *lines)
    assert re.search("You play 14 − 3 = 11.*11 × 9 = 99", out, re.DOTALL)
    assert "greedy rolls" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("14*9", "126"),
        ("14-3 11-3", "3"),
        ("14-3*9", "14-3 11*9"),
        ("14-3=12", "11"),
        ("hnit", "Did you mean hint?"),
        ("back", "Type steps or help"),
        ("moves 100", "No listed move"),
        ("more", "no more"),
        ("undo", "nothing to undo"),
        ("cards", "no cards in duel"),
        ("x" * 100_000, "longer than"),
        ("[bold]\x1b[2J", "\\x1b"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_line_says_why_and_costs_nothing(line, cause):
    _, answer, state, _ = play_from(DUEL, line, "state").split("duel | A: You | dice 3 9> ")
    assert cause in answer
    assert "\x1b" not in answer
    assert pc.State.parse(state.splitlines()[1]) == pc.State.parse(DUEL)


def test_a_number_plays_nothing_until_a_list_is_shown():
    out = play_from(DUEL, "1", "999")
    assert "You play" not in out
    assert "There is no number 999" in out


def test_a_bump_is_narrated():
    out = play_from("duel 0,31/33,37 phase=move dice=2,4", "31+2 33+4")
    assert "Bump! greedy's pawn on 33 goes back to Start." in out
    assert "Bump! greedy's pawn on 37 goes back to Start." in out


def test_undo_takes_back_a_step_then_a_move_and_changes_no_dice():
    out = play_from(DUEL, "14-3", "undo", "14+3 17+9", "undo", "14+3 17+9")
    assert out.count("dice 3 9> 14+3 17+9") == 2
    first, second = re.findall(r"greedy rolls.*", out)
    assert first == second


def test_a_long_list_comes_a_page_at_a_time():
    out = play_from("classic 14,30/3,50 phase=move dice=2,2", "moves", "more")
    first, second = (re.findall(r"(\d+)\) ", page) for page in re.split("> mo", out)[1:])
    assert sorted(map(int, first + second)) == list(range(1, len(first + second) + 1))
    assert 0 < len(first) <= 16
    assert "Type more for the other" in out


@pytest.mark.parametrize("rules", pc.Rules)
def test_a_whole_game_can_be_played_by_number(rules):
    out = run("play", "human", "greedy", "--rules", rules, "--seed", "2", typed="1\n" * 400).out
    assert f"this game of {rules}" in out
    assert "Type analyze" in out
    assert all(line.startswith(rules) for line in out.splitlines() if line.endswith("> 1"))


def test_bots_alone_play_the_game_that_the_library_plays():
    game = pc.play(["vtable", "random"], seed=5)
    out = run("play", "vtable", "random", "--seed", "5", "--first", "a").out
    assert f"{['vtable', 'random'][game.winner]} wins this game of duel, after {game.turns} turns!" in out


def test_the_highest_die_starts():
    starters = set()
    for seed in range(6):
        out = run("play", "human:Parent", "human:Child", "--seed", str(seed)).out
        parent, child, starter = re.search(r"Parent (\d+), Child (\d+)\. (\w+) starts", out).groups()
        assert starter == ("Parent" if int(parent) > int(child) else "Child")
        assert f": {starter} | dice" in out
        starters.add(starter)
    assert starters == {"Parent", "Child"}


def test_namesakes_are_told_apart():
    out = run("play", "human", "human", "greedy", "greedy", "--rules", "junior", "--first", "A").out
    assert all(name in out for name in ("Player A", "Player B", "greedy (C", "greedy#2 (D"))


def test_help_covers_every_command():
    out = play_from(DUEL, "help")
    listing = out.partition("> help\n")[2].partition("duel |")[0]
    assert all(re.search(rf"\n  {name} |offers .*{name}", listing) for name in NAMES)
    assert listing.count("\n") < 24


def test_ascii_output_respells_the_signs():
    out = run("play", "human:Invité", "greedy", "--start", DUEL, typed="14-3 11*9\n", encoding="ascii").out
    assert "Invite plays 14 - 3 = 11, then 11 x 9 = 99." in out
    assert " 42.^# " in out


WORDS = st.sampled_from([*sorted({*NAMES} - {"save", "quit"}), "1", "14*3", "3 9", "swap", "end", "²", ""])


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    lines=st.lists(st.tuples(WORDS, WORDS | st.text(max_size=6)).map(" ".join), max_size=10),
    dice=st.sampled_from(["auto", "manual"]),
)
def test_no_line_ends_the_game(lines, dice):
    state = "classic 14,30/3,50/0,0 hands=shift-3,sweep/-/-"
    out = play_from(state, *lines, "help", players="human greedy human", options=f"--dice {dice}")
    assert "Show this list." in out


def test_junior_shows_how_to_type_a_step():
    assert "or type it, like 5+6:" in play_from("junior 0,5/0,0 dice=6")


@pytest.mark.parametrize("lines", [["-3 ×9"], ["- 3", "x9"], ["−3, then 11*9"]])
def test_with_one_pawn_in_play_a_step_needs_no_space(lines):
    assert "11 × 9 = 99" in play_from(DUEL, *lines)


def test_with_two_pawns_in_play_it_asks_which():
    out = play_from("duel 14,30/0,0 dice=3,9", "+3", "b")
    assert re.search(r"Which do you mean\?\na\) 14 \+ 3 = 17 +b\) 30 \+ 3 = 33\n", out)
    assert "You play 30 + 3 = 33." in out


def test_a_rematch_has_the_same_players_rules_and_sums_with_new_dice():
    start, players = "junior:pawns=1 100,101/50,101 dice=1,5", "human:Mia easy"
    lines = ["rematch", "100+1=101", "rematch"]
    out = play_from(start, *lines, players=players, options="--sums A")
    first, second = out.split("game over> rematch")
    assert "not over" in first
    assert re.search(r"junior:pawns=1 rules, seed \d\d+: Mia \(A\) and Otter", second)
    assert "Who starts?" in second and "Pick a sum" in second
    assert out == play_from(start, *lines, players=players, options="--sums A")


def test_a_hand_with_millions_of_moves_is_listed_hinted_and_reviewed():
    hand = "shift-1,shift-2,shift-3,shift-4,shift-5,shift-6,shift-7,shift-8,shift-9,restrict,sweep"
    start = f"classic 64,72/30,98/5,40 dice=4,4,4,4 hands={hand}/-/-"
    lines = ["moves", "hint", "64-4 60-4 56-4 52-4 end", "analyze all"]
    _, moves, hint, _, review, _ = play_from(start, *lines, players="human human human").split("classic | ")
    assert re.search(r" 1\) .* wins\b", f" {moves}".replace("\n", "\n ")) and "left out" in moves
    assert re.search(r"1\) 100.00% .* wins\n", hint) and "for the next best" in hint
    assert "The better move wins the game." in review


def test_bots_that_never_finish_are_stopped(tmp_path):
    (tmp_path / "idler.py").write_text(
        "bot = lambda s, rng: min(s.moves(), key=lambda m: m.after.pawns[s.player])"
    )
    idler = str(tmp_path / "idler.py")
    status, out, _ = run("play", idler, idler, "--seed", "1", "--max-turns", "30")
    assert (status, out.count(" rolls ")) == (0, 30)
    assert "Nobody has won in 30 turns" in out


def test_house_rules_are_played_by_number_with_one_pawn_shown():
    rules = "classic:pawns=1,die=6,without=sweep,blanks=forward-20"
    out = run("play", "human", "expert", "--rules", rules, "--seed", "2", typed="1\n" * 400).out
    assert "One pawn each. Dice from 1 to 6." in out
    assert "Type analyze" in out
    assert out.count("(done)") == 1


def test_small_real_dice_are_checked():
    out = play_from(
        "duel:die=6 0,0/0,0/0,0/0,0", "3 7", "0 2", "6 1", players="human", options="--dice manual"
    )
    assert "No die shows 7: they go from 1 to 6." in out
    assert "No die shows 0" in out
    assert "You roll 6 and 1" in out


@pytest.mark.parametrize(
    "end",
    [
        "duel 101,101/77,96 turn=A phase=over v1",
        "classic 88,90/101,101 turn=B phase=over hands=sweep/- discard=double-or-back,shift-8 v1",
        "junior 68,71/101,101 turn=B phase=over v1",
    ],
)
def test_a_script_of_numbers_always_plays_the_same_game(end):
    script = "1\n2\nsteps\n2\nmoves\n3\nundo\n1\n1\n" * 8 + "state\n"
    assert end in run("play", "human", "greedy", "--rules", end.split()[0], "--seed", "1", typed=script).out


def test_a_hint_leaves_the_letters_of_the_steps_working():
    assert "You play 0 + 4 = 4." in play_from("junior:pawns=1 0,101/5,101 dice=4,6", "hint", "a")
