"""The game on a real pseudo-terminal of 80 by 24."""

import re
from random import Random

import pytest

import primeclimb as pc
from primeclimb.show import SIGNS, card_title
from tests.cli.running import Terminal

DUEL = ("play", "--seed", "1", "--start", "duel 14,30/3,50 phase=move dice=3,9")
PROMPT = "dice 3 9>"


def colours(terminal: Terminal) -> set[str]:
    cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
    return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}


def test_the_whole_board_is_in_colour_with_its_primes_and_pawns_marked():
    with Terminal(*DUEL) as terminal:
        terminal.wait_for(PROMPT)
        board = re.search(r"101 Finish.*0 Start", terminal.text, re.DOTALL)[0]
        assert sorted(map(int, re.findall(r"\d+", board))) == list(range(102))
        assert {int(n) for n in re.findall(r"(\d+)\*", board)} == pc.RED
        assert re.findall(r"\[.*?\]", board) == ["[50 B]", "[30 A]", "[14 A]", "[3 B]"]
        assert len(colours(terminal)) >= 7


def test_a_round_of_four_players_fits_the_screen():
    start = "classic-nocards 14,30/3,50/64,96/0,100 phase=move dice=3,9"
    with Terminal("play", "human", "greedy", "vtable", "random", "--seed", "1", "--start", start) as terminal:
        terminal.wait_for(PROMPT)
        terminal.child.send("14+3 17+9\r")
        terminal.wait_for(">", "You roll")
        assert all(part in terminal.text for part in ("greedy rolls", "random rolls", "Finish", "Start"))


@pytest.mark.parametrize(("bots", "seed"), [(["greedy"], 5), (["greedy", "vtable", "hard"], 3)])
def test_all_since_your_last_move_is_on_the_screen_at_every_prompt(bots, seed, tmp_path):
    record, cards_seen = tmp_path / "game.txt", 0
    with Terminal(
        "play", "human", *bots, "--rules", "classic", "--seed", str(seed), "--save", str(record)
    ) as terminal:
        for _ in range(25):
            terminal.wait_for(">")
            game = pc.Game.load(record)
            mine = [
                i
                for i, event in enumerate(game.history)
                if isinstance(event.what, pc.Move) and event.what.player == 0
            ]
            news = "".join(terminal.text.rpartition("red prime")[2].split())
            for _, what, _ in game.history[max(mine, default=0) :]:
                if isinstance(what, str):
                    cards_seen += 1
                    assert card_title(what).replace(" ", "") in news
                elif isinstance(what, tuple):
                    assert f"{what[0]}and{what[1]}" in news
                else:
                    sums = [f"{step.source}{SIGNS[step.op]}{step.operand}" for step in what.steps if step.op]
                    assert all(each in news for each in sums)
            assert "101" in terminal.text and "Finish" in terminal.text
            if game.winner is not None:
                break
            terminal.screen.reset()
            terminal.child.send(f"{pc.bots.greedy(game.final, Random(1))}\r")
            terminal.wait_for(">", "Finish")
    assert cards_seen


def test_your_own_move_stays_in_sight_in_a_junior_game_of_four_and_a_die_picks_nothing():
    start = "junior 14,30/3,50/64,96/0,100"
    with Terminal("play", "human", "--seed", "1", "--start", start, "--dice", "manual") as terminal:
        terminal.wait_for("roll>")
        terminal.child.send("2 4\r2\r")
        terminal.wait_for("dice 2 4>", "Type a letter")
        terminal.child.send("14+2 30+4\r1 2\r3 4\r5 6\r7 8\r")
        terminal.wait_for("dice 7 8>", "a) ")
        assert re.search(r"\[A\] You play 14 ?\+ ?2.* 30 ?\+ ?4", terminal.text)
        assert "101 Finish" in terminal.text
        terminal.child.send("hint\r7\r")
        terminal.wait_for("dice 7 8>", "Type a letter")
        assert re.search(r"a\) +[\d.]+%", terminal.text)


def test_lists_and_hints_have_signs_and_the_titles_of_cards():
    with Terminal("play", "--start", "classic 14,30/3,50 hands=shift-3/- dice=3,9") as terminal:
        terminal.wait_for(PROMPT)
        terminal.child.send("moves 96\r")
        terminal.wait_for(PROMPT, "to play one")
        assert re.search(r"×.*\(Shift 3\)", terminal.text)
        assert "shift-3" not in terminal.text


def test_tab_completes_and_the_up_arrow_recalls():
    with Terminal(*DUEL) as terminal:
        terminal.wait_for(PROMPT)
        terminal.child.send("sta\t")
        terminal.wait_for("> state")
        terminal.child.send("\r")
        terminal.wait_for(PROMPT, "phase=move")
        terminal.child.send("\x1b[A")
        terminal.wait_for("> state")
        terminal.child.send("\x1514*\t")
        terminal.wait_for("> 14*3")


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_control_keys_leave_cleanly_and_keep_the_game(key, term):
    with Terminal(*DUEL, TERM=term) as terminal:
        terminal.wait_for(PROMPT)
        terminal.child.send("14-3\r")
        terminal.wait_for("die 9>")
        terminal.child.send(key)
        assert terminal.status() == 0
        assert "primeclimb play --resume" in terminal.text
        assert b"Traceback" not in terminal.raw


def test_no_color():
    with Terminal(*DUEL, NO_COLOR="1") as terminal:
        terminal.wait_for(PROMPT)
        assert not colours(terminal)
        assert "[14 A]" in terminal.text
        assert "42●▲■" in terminal.text


def test_an_ascii_terminal_gets_only_ascii():
    with Terminal(*DUEL, LC_ALL="C", TERM="vt100") as terminal:
        terminal.wait_for(PROMPT)
        terminal.child.send("14*3\r")
        terminal.wait_for("die 9>", "14 x 3 = 42")
        assert terminal.raw.isascii()
