"""Records as people type them: each is read as the game that was meant, or refused by its line."""

# ruff: noqa: RUF001

import re
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import primeclimb as pc
from primeclimb.records import RulesNotGiven, read_dice
from primeclimb.show import FAMILY_GAMES, card_title, rules_title

TURNS = ["B rolls 10 3: 0+10 10+3", "B draws shift-3", "A rolls 2 5: 0+2 2*5", "B rolls 1 2: 13-1 12+2"]
HEAD = ["rules: classic", "name A: Parent", "name B: Child"]
NAMES = ("Parent", "Child")


def read(*lines):
    return pc.Game.loads("\n".join(lines))


GAME = read("primeclimb record v1", *HEAD, "first: B", *TURNS, "result: unfinished")

FIRST_TURNS = """
B rolls 0 3: 0+10 10+3.
Child rolled a ten and a three: 0+10, then 10+3
child threw 10 & 3 - 0 + 10 = 10, 10 + 3 = 13
Then Child rolled 10, 3 and moved from Start to 13!
Player B rolls (10, 3) 0+10 10+3
Player 2 rolls 10/3 -> 0 → 10 → 13
B: rolls 10-3; 0+10=10+3=13
B: 10 3: 0+10 10+3
B 10,3 0+10 10+3
B (10,3): 0->13
B [10-3] 0+10+3
Child: 10 and 3, 0 plus 10 is 10, 10 plus 3 is 13
Child's turn: rolls 10+3: 0 to 13
Child (B) rolls 10 3: 0+10 10+3
B got 10 and 3, went to 13
B rolls 10 3: lands on 13
B rolls 10 3 (0+10, 10+3)
B rolls 10 3: 0+10 (10) 10+3 (13)
B rolls 10 3: 0+10=10 +3=13
B rolls 10 3: 0+10+3=13, a red space
B rolls 10 3: 0+10, 10 to 13
B: 0+10 10+3
B rolls 10 3: 13
B. 10 3 = 0+10 / 10+3
Turn 1 (Child): rolls 10 3—0+10 10+3
7:45 Child, rolled 10 3: 0+10 10+3
Move 1¶`B rolls 10 3: 0+10 10+3`
B: 0 to 13 (rolled 10 and 3)
B rolls：１０ ３：０＋１０ １０＋３
1) B rolls 10 3: 0+10 10+3
(1) B rolls 10 3: 0+10 10+3
1 B rolls 10 3: 0+10 10+3
#1 B rolls 10 3: 0+10 10+3
Turn 1: B rolls 10 3: 0+10 10+3
Turn 1 - Child rolls 10 3: 0+10 10+3
- B rolls 10 3: 0+10 10+3
• B rolls 10 3: 0+10 10+3
> 1. **Child** rolls 10 3: 0+10 10+3
| 1 | B | 10, 3 | 0+10 10+3 |
1\tChild\t10\t3\t0+10 10+3
1,B,10,3,0+10 10+3
\u200bB\u00a0rolls 10 3: 0+10 10+3
B rolls 10 3: 0+10 10+3 // her idea
B rolls 10 3: 0+10 10+3 -- could have had 3x10
B rolls 10 3: 0+10 10+3 [took 5 minutes]
B rolls 10 3: 0+10 10+3 🎉
B rolls 10 3¶B moves: 0+10 10+3
B rolls 10 3.¶Child moves 0 to 13
B rolls 10 3:¶  - 0+10¶  - 10+3
B rolls 10 3: 0+10¶10+3=13
""".strip().split("\n")


@pytest.mark.parametrize("line", FIRST_TURNS)
def test_a_roll_and_its_move_may_be_written_in_many_ways(line):
    game = read(*HEAD, *line.split("¶"), *TURNS[1:])
    assert (game, game.names) == (GAME, NAMES)


@pytest.mark.parametrize(
    "ending",
    [
        "\nChild drew Shift 3.",
        "\nB draws: shift-3",
        "\nB draws card: shift3",
        '\nshe picked up a "Shift 3" card',
        "\nB gets +/-3",
        "\nCard: shift-3",
        "\nbdrawsshift3",
        "\nB draws shift-3 (a keeper)",
        "\nB draws shift-3 and keeps it",
        ", draws shift-3",
        " and drew shift-3",
        ". Child draws shift-3.",
        " (drew shift-3)",
    ],
)
def test_so_may_a_draw(ending):
    assert read(*HEAD, TURNS[0] + ending, *TURNS[2:]) == GAME


@pytest.mark.parametrize(
    "head",
    [
        "Rainy day game¶==========¶Rules = Classic¶Players: Parent and Child",
        "Game 2, 14 March 2027, 7:30 pm¶rules: classic¶players: Parent vs. Child¶Child starts.",
        "14/3¶2027-03-14¶14/03/2027¶March 14th, 2027¶Date: 14/3¶Ages: 7, 41¶rule set: classic"
        "¶A: Parent¶B: Child",
        "Prime Climb record, version 1¶variant: classic rules¶A = Parent, B = Child¶first player: child",
        "Prime Climb (classic)¶Player 1: Parent¶Player 2: Child¶start: B",
        "Classic rules¶players: Child (B), Parent (A)",
        "Parent vs Child, 14 March¶rules: classic (the box)",
        '- rules: classic.¶- players: 2¶- name A: "Parent"  # me¶- name B: “Child” (aged 7)',
        "# Our game¶**Rules:** classic¶**Players:** Parent, Child¶Result: unfinished¶Moves:",
        "A game after dinner¶rules: classic¶players: two (Parent, Child)",
    ],
)
def test_so_may_the_titles_and_headers(head):
    turns = [line.replace("A ", "Parent ").replace("B ", "Child ") for line in TURNS]
    game = read(*head.split("¶"), *turns)
    assert (game, game.names) == (GAME, NAMES)


def test_players_who_are_only_named_in_turns_sit_as_they_play():
    game = read(
        "rules: junior", "Mum: 1 2: 0 to 3", "Jo rolls 2 2: 0 to 4", "Al rolls 1 4: 0 to 5", "mum: 3+1 4+2"
    )
    assert (game.names, game.final.pawns) == (("Mum", "Jo", "Al"), ((0, 6), (0, 4), (0, 5)))
    assert read("rules: junior", "C rolls 1 2: 0 to 3", "A rolls 2 2").start.players == 3


def test_turns_may_share_a_line():
    assert read(*HEAD, "; ".join(TURNS)) == read(*HEAD, ". ".join(TURNS)) == GAME


def test_only_quotes_end_a_name_before_its_hash():
    game = read(
        "rules: duel", 'name A: "No #1" # me', "name B: Child #2", "Child #2 rolls 1 2: 0 to 3 # hers"
    )
    assert (game.names, game.start.player) == (("No #1", "Child #2"), 1)
    assert [comment.text for comment in game.comments] == ["me", "hers"]


def test_every_remark_is_kept_when_the_game_is_saved_again():
    remarks = ["Rainy day", "date: 14 March", "so close", "We stopped for tea.", "Child was cross", "The end"]
    game = read(
        *remarks[:2],
        *HEAD,
        f"{TURNS[0]} (so close)",
        TURNS[1],
        *remarks[3:5],
        *TURNS[2:],
        "Unfinished.",
        "The end",
    )
    again = pc.Game.loads(game.dumps())
    assert game == again == GAME and game.dumps().startswith("primeclimb record v1\n")
    assert [comment.text for comment in again.comments] == remarks
    assert "0+10 10+3  # so close" in again.dumps()


@pytest.mark.parametrize(
    "result", ["", "Child wins!", "B won.", "Winner: Child", "result: child", "Result - B wins"]
)
def test_a_win_may_be_told_or_not(result):
    assert read("start: duel 0,0/99,101 turn=B", *HEAD[1:], "B rolls 2 5: 99 to home", result).winner == 1


@pytest.mark.parametrize(
    ("start", "line", "steps"),
    [
        ("duel 14,30/0,0", "rolls 3 9: 14 to 17, 30 to 39", "14+3 30+9"),
        ("duel 14,30/0,0", "rolls 3 9: (14-3)*9", "14-3 11*9"),
        ("duel 14,30/0,0", "rolls 3 9: 14-3x9=99", "14-3 11*9"),
        ("duel 14,30/0,0", "rolls 3 9: ends on 17 and 39", "14+3 30+9"),
        ("duel 14,30/0,0", "rolls 3 9: 14 to 99, 30 stays", "14-3 11*9"),
        ("duel 14,30/0,0", "rolls 3 3: stays put", "14+3 17-3"),
        ("duel 14,101/0,0", "rolls 3 9: -3 x9", "14-3 11*9"),
        ("duel 14,30/17,50", "rolls 3 9: 14 to 17 to 26", "14+3 17+9"),
        ("duel 14,30/17,50", "rolls 3 9: 14 to 26, bumping B on 17", "14+3 17+9"),
        ("duel 14,30/17,50", "rolls 3 9: 14 to 26 (no bump)", "14+9 23+3"),
        ("classic 14,30/0,0", "rolls double fours: 14 to 22, 30 to 38", "14+4 18+4 30+4 34+4"),
        ("classic 14,26/0,0", "rolls 3 9: 14 to 26", "14+3 17+9"),
        ("classic 13,20/0,0", "rolls 1 4: 20 to 25", "20+1 21+4"),
        ("classic 13,20/0,0", "rolls 7 9: 20 to 13, 13 to 22", "13+9 20-7"),
        ("classic 14,60/0,0 hands=shift-6/-", "rolls 3 9: 14 to 20", "14-3 11+9 end"),
        ("classic 14,60/0,0 hands=shift-6/-", "rolls 3 9: 14 to 20 (with Shift 6)", "14+3 17+9 shift:26-6"),
        ("classic 14,60/0,0 hands=shift-6/-", "rolls 3 9: 14 to 26, shift 60+6", "14+3 17+9 shift:60+6"),
        ("classic 14,60/0,0 hands=restrict/-", "rolls 3 9: 14+3+9, restricts Child", "14+3 17+9 restrict:B"),
        ("classic 14,60/0,27 hands=sweep/-", "rolls 3 9: 14 to 26 and plays sweep", "14+3 17+9 sweep:26"),
        ("classic 0,1/0,0 restricted=A", "rolls 3 9: stays", "0/3 0/9"),
        ("junior 4,30/0,0", "rolls 3 4: 4 to 13", "4+3 7+4 magic:11>13"),
        ("junior 4,30/0,0", "rolls 3 4: 4 to 11, 30 to 60", "4+3 7+4 magic:30>60"),
        ("junior 4,30/0,0", "rolls 3 4: 4+3+4=11, magic move 11 to 13", "4+3 7+4 magic:11>13"),
        ("classic 13,17/0,20 phase=draw landed=13,17", "draws fifty: 13 to 63", "fifty:13"),
        ("classic 13,17/0,20 phase=draw landed=13", "draws Sixty-four: Child's 20 to 64", "sixty-four:B20"),
        ("classic 13,17/0,20 phase=draw landed=13", "draws swap: 13 with 20", "swap:A13/B20"),
        (
            "classic 13,17/0,20 phase=draw landed=13 hands=-/sweep,shift-1",
            "drew steal, takes sweep from Child",
            "steal:B/sweep",
        ),
    ],
)
def test_a_move_is_found_from_what_is_said_of_it(start, line, steps):
    ((state, move),) = read(f"start: {start}", "name B: Child", f"A {line}").decisions
    assert move.after == state.move(steps).after


def test_a_card_that_leaves_no_choice_may_say_what_it_did():
    start = "start: classic 13,40/0,0 phase=draw landed=13"
    assert read(start, "A draws fifty: 13 to 63") == read(start, "A draws fifty")
    assert read(start, "A draws Go again!").final.player == 0
    with pytest.raises(pc.IllegalMove, match="line 2: fifty cannot do '13 to 64'"):
        read(start, "A draws fifty: 13 to 64")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("B rols 1 2: 13-1 12+2", "nobody here is called 'B rols'"),
        ("Chlid rolls 1 2: 13-1 12+2", "nobody here is called 'Chlid'"),
        ("Child rolled again", "cannot read"),
        ("Child rolled 12", "cannot read"),
        ("B rolls 12: 13-1 12+2", "cannot read"),
        ("14", "dice are missing"),
        ("she drew Fifty", "B is to roll"),
        ("Child gets go again", "B is to roll"),
        ("Chlid drew swap", "nobody here is called"),
        ("Chlid skips a turn", "nobody here is called"),
        ("Reverse digits", "cannot read"),
        ("Child is on 14 now", "cannot read"),
        ("(B rolls 1 2: 13-1 12+2)", "cannot read"),
        ("she went on, 13-1 and so on", "cannot read"),
        ("B moves 13 to 14", "the dice are missing"),
        ("B: 13-1", "the dice are missing"),
        ("B rolls 1 2: 13 to 50", "no move does that from 0 and 13 with 1 and 2"),
        ("B rolls 1 2: 13 to 19", "each keeper that was played"),
        ("B rolls 1 2: 13-1=11+2=13", "12"),
        ("B rolls 1 2: 13-1*2", "could be read two ways"),
        ("B rolls 1 2: +1 +2", "more than one move fits"),
        ("B rolls 1 2: 13+1", "not finished"),
        ("B rolls 1 2: 13-1 12+2 or was it 16", "cannot read 'or was it 16'"),
        ("B rolls 1 2: 3", "cannot read '3'"),
        ("B rolls 1 2: something", "cannot read"),
        ("B draws sweep", "B is to roll"),
        ("B skips the draw", "B is to roll"),
        ("Child wins", "the turns give 'unfinished'"),
        ("primeclimb record v1", "a second record"),
    ],
)
def test_a_line_that_may_be_a_turn_is_never_skipped(line, why):
    with pytest.raises(pc.PrimeClimbError, match=f"^line 7: .*{why}"):
        read(*HEAD, *TURNS[:3], line, "That was fun")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (
            "start: duel 14,30/17,50¶A rolls 3 9: 14 to 26",
            r"2: more than one .* 14\+3 17\+9 \(bumps 17\) or 14\+9",
        ),
        ("start: classic 13,16/0,0¶A rolls 3 9: 16 to 22", r"2: more than one .*\(earns a card\) or"),
        ("rulse: classic¶A rolls 1 2", "1: there is no header 'rulse': did you mean 'rules'"),
        ("Our classic Sunday¶A rolls 1 2", "2: a line above mentions classic"),
        (f"Duel¶{TURNS[0]}¶{TURNS[1]}", "3: duel has no cards"),
        (f"rules: classic¶{TURNS[0]}¶{TURNS[2]}", "3: B is to draw here: .*'B skips the draw'"),
        (f"rules: classic¶{TURNS[0]}¶B draws shfit-3", "3: there is no card 'shfit-3'.*another card"),
        ("players: Sam, Sam¶Sam rolls 1 2", "2: more than one seat is called 'Sam'"),
        (
            "Child rolls 1 2: 0 to 3¶Mum rolls 1 3: 0 to 4¶Chlid rolls 1 2",
            "3: is 'Chlid' the same as 'Child'",
        ),
        ("Duel¶first: A¶B rolls 1 2", "3: A is to roll"),
        ("Shopping¶eggs¶milk", "1: this is not a game record"),
        ("Sunday¶primeclimb record v1¶A rolls 1 2: 0 to 3", "3: the record is cut off"),
    ],
)
def test_what_is_in_doubt_is_asked_about(text, why):
    with pytest.raises(pc.PrimeClimbError, match=f"^line {why}"):
        read(*text.split("¶"))


@pytest.mark.parametrize("rules", ["duel", "classic", "junior", "junior-instant", "classic:pawns=1"])
def test_where_the_pawns_ended_gives_the_move_or_the_choice(rules):
    found = 0
    for state, move in pc.play(["random", "greedy"], rules=rules, seed=5, max_turns=40).decisions:
        if state.card or any(step.card for step in move.steps):
            continue
        ends = move.after.pawns[state.player][: state.rules.pawns]
        try:
            game = read(f"start: {state}", f"moves: ends on {' and '.join(map(str, ends))}")
        except pc.IllegalMove as error:
            assert "more than one move fits" in str(error)
        else:
            assert game.final == move.after
            found += 1
    assert found >= 8


TWO_TURNS = ["Parent rolled 4 and 6: 0 to 10", "Child rolled 5 and 7: 0 to 12"]


@pytest.mark.parametrize(
    ("head", "rules"),
    [
        *((rules_title(rules), rules) for rules in pc.Rules),
        *((f"Prime Climb: {rules} rules", rules) for rules in pc.Rules),
        *((game.title, game.rules) for game in FAMILY_GAMES),
        *((f"rules: {game.title.lower()}", game.rules) for game in FAMILY_GAMES),
        ("The rain started¶primeclimb record, version 1¶players: 2¶Duel", "duel"),
        ("First game¶rules: classic", "classic"),
        ("Sunday 3 May - we played the junior game", "junior"),
        ("Classic rules but no cards", "classic-nocards"),
        ("rules: classic (no cards)", "classic-nocards"),
        ("rules: classic (pawns=1)", "classic:pawns=1"),
        ("One pawn each¶rules: the boxed game (as usual)", "classic:pawns=1"),
        ("Junior, no bumping", "junior:bump=none"),
        ("Classic rules¶rules: classic:die=8", "classic:die=8"),
    ],
)
def test_a_game_may_be_named_in_any_of_our_words_for_it(head, rules):
    assert read(*head.split("¶"), *TWO_TURNS).rules == rules


def test_a_typed_record_must_say_which_game_it_is_or_the_caller_must(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("\n".join(["Our first game!", *TWO_TURNS]))
    with pytest.raises(RulesNotGiven, match=r"^line 2: nothing says which game .*'rules: classic'"):
        pc.Game.load(path)
    assert pc.Game.load(path, rules="junior:pawns=1").final.pawns == ((10, 101), (12, 101))
    assert pc.Game.loads(GAME.dumps(), rules="classic") == GAME
    with pytest.raises(pc.ParseError, match="this record is of classic, and it was asked for as duel"):
        pc.Game.loads(GAME.dumps(), rules="duel")


@pytest.mark.parametrize(
    "title",
    [
        "Note: we only used one pawn",
        "Doubles count twice",
        "Classic but gentler",
        "Classic, six-sided dice",
        "Junior game",
        "Date: 3 May, junior rules",
        "Child starts on 10",
        "Race to 50",
        "Child gets an extra roll each turn",
        "Plus and minus only",
        "You can overshoot 101",
        "There were three of us",
        "With house rules",
        "Not the classic rules",
    ],
)
def test_a_title_that_may_change_the_game_is_refused(title):
    with pytest.raises(pc.ParseError, match=r"^line [23]: "):
        read("rules: classic", title, *TWO_TURNS)


@pytest.mark.parametrize(
    "remark",
    [
        " (oops, it was 24)",
        " [not 0+4 4*6?]",
        " and the other to six",
        " (moved both pawns)",
        " with a card",
        " - really 24",
        " (bumps Child)",
        " (doesn't count)",
        " then doubled it",
        ", and Child is sent home",
        "¶Child got bumped",
        "¶Child went back to the start",
        "¶Child did the same",
        "¶Parent 4 6: 0 to 24",
        "¶We agreed no bumping from now on",
        "¶Parent took that back",
        "¶note: Parent actually went further",
        "¶Gran joined in",
        "¶Switched to junior",
        "¶Game 2",
        "¶Rematch!",
        "¶Parent had to redo it",
        " (meant the other way)",
        "¶That was a re-roll",
        "¶A die was cocked",
        "¶Parent changed her mind",
        "¶Child resigned",
        "¶We all gave up",
        "¶Cardless after this",
        "¶No knocking please",
        "¶Nobody gets sent home today",
        "¶We let Child start halfway",
        "¶Child got knocked off",
        " and sent her home",
        "¶Poor Child, back to the beginning",
    ],
)
def test_so_is_a_remark(remark):
    with pytest.raises(pc.PrimeClimbError, match=f"^line {2 + remark.count('¶')}: "):
        read("rules: classic", *(TWO_TURNS[0] + remark).split("¶"), TWO_TURNS[1])


@pytest.mark.parametrize(
    "remark",
    [
        "The cat knocked a pawn over.",
        "Gran knocked over the tea",
        "Someone knocked at the door",
        "Child was nearly knocked off",
        "We stopped for tea at 4:30, for twenty minutes",
        "note: Child could have had 5x7",
        "Missed!",
        "Lucky 13!",
        "Bedtime. Rematch tomorrow!",
        "# Parent actually went to 24, with one pawn each",
    ],
)
def test_other_remarks_are_kept(remark):
    game = read("rules: classic", *TWO_TURNS, remark)
    assert game == read("rules: classic", *TWO_TURNS)
    assert [comment.text for comment in game.comments] == [remark.removeprefix("# ")]


@pytest.mark.parametrize(
    ("turns", "pawns"),
    [
        ("Parent rolled 4 and 6: 4x6=24", ((0, 24), (0, 0))),
        ("Parent rolled 4 and 6. Pawn 1: 0+4=4, 4x6=24", ((0, 24), (0, 0))),
        ("Parent rolled 4 and 6: pawn 1 to 4, pawn 2 to 6", ((4, 6), (0, 0))),
        ("A: 4x6=24¶B: 0+5, +7=12", ((0, 24), (0, 12))),
        ("Parent rolled 4+6=10, 0 to 24", ((0, 24), (0, 0))),
        ("Parent 4 6: 0 to 10¶Child 4 6: 0 to 10¶Poor Parent got bumped", ((0, 0), (0, 10))),
        ("Parent rolled 4 and 6: 0 to 4 (0+6=6)", ((4, 6), (0, 0))),
        ("Parent rolled 4 and 6: 0 to 4¶and 0 to 6", ((4, 6), (0, 0))),
        ("1. Parent 4 6: 0 to 24   Child 5 7: 0 to 35", ((0, 24), (0, 35))),
        ("Tom rolls 3 4: 0 to 12¶Tim rolls 2 6: 0 to 12, bumping Tom back to Start!", ((0, 0), (0, 12))),
        ("Drew rolled 4 7: 0 to 11 and drew Fifty, 11 to 61¶Will 2 6: 0 to 8", ((0, 61), (0, 8))),
        ('Player;Dice;Move¶"Parent";"4 6";"0+4 4x6"¶"Child";"5 7";"0+5 5x7"', ((0, 24), (0, 35))),
        ('"Parent","4, 6","0+4, 4x6",""¶,,,¶Child,5 7,0+5 5x7,', ((0, 24), (0, 35))),
        ('Notes,To,From,Die 1,Die 2,Who¶"big, too",24,0,4,6,Parent¶,35,0,5,7,Child', ((0, 24), (0, 35))),
        ("#\tPlayer\tRoll\tMove\tCard¶1\tParent\t4, 7\t0+4+7\tFifty", ((0, 61), (0, 0))),
        ("Parent, Child¶4, 6: 0 to 24", ((0, 24), (0, 0))),
        ("Rain, Saturday¶Parent rolled 4 and 6, 0 to 24", ((0, 24), (0, 0))),
        ("Turn,Who,Die 1,Die 2,To¶#REF!,Parent,4.0,6.0,24.0", ((0, 24), (0, 0))),
        ("| Who | Dice | Pawn 1 | Pawn 2 |¶|---|---|---|---|¶| Parent | 4 6 | 4 | 6 |", ((4, 6), (0, 0))),
    ],
)
def test_turns_and_spreadsheet_rows_give_the_pawns_that_were_meant(turns, pawns):
    assert read("The boxed game", *turns.split("¶")).final.pawns == pawns


@pytest.mark.parametrize(
    ("turns", "why"),
    [
        ("Mum 4 6: 0 to 24¶Child 5 7: 0 to 35¶Mom 3 7: 0 to 21", "4: is 'Mom' the same as 'Mum'"),
        ("Dad 4 6: 0 to 24¶Jo 5 7: 0 to 35¶Pa 3 7: 0 to 21¶Jo rolls 1 2", "4: is 'Pa' the same as 'Dad'"),
        ("1. A rolls 3 4: 0 to 12¶2. B rolls 2 5: 0 to 10¶1. A rolls 2 9: 0 to 18", "4: .*a second game"),
        ("Player,Dice,Move,Score¶Parent,4 6,0 to 24,25", "3: cannot read 'Score 25'"),
        ("players: Mum, Jo¶Youngest goes first¶rolls 1 2", "4: nobody here is called 'Youngest'"),
        ("players: 2¶sums: C¶A rolls 1 2", "4: 'sums' names a seat"),
    ],
)
def test_the_players_and_the_number_of_games_are_never_guessed(turns, why):
    with pytest.raises(pc.PrimeClimbError, match=f"^line {why}"):
        read("The boxed game", *turns.split("¶"))


@pytest.mark.parametrize(
    "sheet",
    [
        "Turn,Parent,Child¶1,4 6: 0 to 24,5 7: 0 to 35",
        "Parent,Child¶24,35¶27,40",
        "Parent;Child¶0+4 4x6;0+5 5x7",
        "Round\tPlayer 1\tPlayer 2\tNotes¶1\t\t35\tfun",
        "Parent's roll,Parent's move,Child's roll,Child's move¶4 6,0 to 24,5 7,0 to 35",
        "| Turn | A | B |¶|---|---|---|¶| 1 | rolled 4 6, 0 to 24 | rolled 5 7, 0 to 35 |",
    ],
)
def test_a_sheet_with_a_column_for_each_player_is_told_what_to_write(sheet):
    with pytest.raises(pc.ParseError, match=r"^line 2: .*a column for each player.*'Player,Dice,Move'"):
        read("The boxed game", *sheet.split("¶"))


def test_one_bare_sum_is_a_record_only_if_the_game_is_known():
    with pytest.raises(pc.ParseError, match=r"^line 1: this is not a game record"):
        read("def bot(state, rng):", "    1 / 0")
    with pytest.raises(pc.ParseError, match="nothing says which game"):
        read("4x6", "B: 5x7")
    assert pc.Game.loads("4x6", rules="classic").final.pawns == ((0, 24), (0, 0))


@pytest.mark.parametrize(
    "text", ["3 9", "3-9", "3, 9", "three and a nine", "rolled 3 & 9.", "(3/9)", "３ ９"]
)
def test_a_roll_is_read_at_the_prompt_as_it_is_in_a_record(text):
    assert read_dice(text) == [3, 9]


@pytest.mark.parametrize(
    ("text", "faces", "why"),
    [("39", 10, "both dice"), ("3 9 1", 10, "both dice"), ("3 11", 10, "shows 11"), ("0 3", 6, "shows 0")],
)
def test_a_roll_that_no_dice_give_is_refused(text, faces, why):
    with pytest.raises(pc.ParseError, match=why):
        read_dice(text, 2, faces)


def typed_move(move, rng):
    """The move in one of the ways that people write it, which may leave out what tells it from another."""
    before, after = (state.pawns[move.player] for state in (move.before, move.after))
    style = rng.choice(["steps", "results", "chain", "no spaces", "ends", "legs"])
    if move.before.card or style == "steps":
        return str(move)
    steps = [step for step in move.steps if step.kind != "end"]
    keepers = "".join(f" with {card_title(step.card)}" for step in steps if step.card)
    if style == "ends":
        return f"ends on {after[0]} and {after[1]}{keepers}"
    if style == "legs" and all(step.kind == "die" for step in steps):
        return ", ".join(f"{step.source} to {step.target}" for step in steps) or f"{before[0]} stays"
    parts, at = [], None
    for step in steps:
        if step.kind != "die":
            parts.append(f", {step}")
        else:
            chained = style == "no spaces" or (style == "chain" and step.source == at)
            sign = rng.choice({"*": "*x×", "/": "/÷", "-": "-−", "+": "+"}[step.op])
            start = ", " * (style == "no spaces") if chained else f", {step.source}"
            parts.append(f"{start}{sign}{step.operand}={step.target}")
        at = step.target if step.kind == "die" else None
    return "".join(parts).lstrip(", ") or "end"


@pytest.mark.parametrize(
    "rules", [*pc.Rules, "classic:pawns=1,blanks=shift-14+goto-40", "junior:bump_own=no"]
)
def test_a_game_typed_in_any_style_is_read_as_it_was_played_or_refused_as_ambiguous(rules):
    rng, turns_read = Random(rules), 0
    for seed in range(8):
        names = rng.sample(["Mum", "Dad", "Zoë", "Great Gran", "Will", "Al"], rng.randint(2, 4))
        game = pc.play(["random"] * len(names), rules=rules, seed=seed, max_turns=40)
        lines = [f"rules: {rules}", f"players: {', '.join(names)}"]
        for index, (before, what, _) in enumerate(game.history):
            who = rng.choice(["", "- ", "Turn 9: "]) + rng.choice(
                [names[before.player], "ABCD"[before.player]]
            )
            if isinstance(what, tuple):
                form = rng.choice(["{} rolled {} and {}", "{}: {} {}", "{} threw {}-{}", "{} ({}, {})"])
                lines.append(form.format(who, *what))
            elif isinstance(what, str):
                lines.append(f"{who} {rng.choice(['drew', 'picked up a'])} {card_title(what)}")
            else:
                line, remark = (
                    lines[-1] + (": " if before.card else rng.choice([": ", "\n  "])),
                    rng.choice(["", ".", " (phew)"]),
                )
                lines[-1] = line + typed_move(what, rng) + remark
                try:
                    read(f"start: {game.history[index - 1].before}", lines[1], lines[-1])
                    turns_read += 1
                except pc.IllegalMove as error:
                    assert re.search("more than one move fits|which you mean", str(error)), lines[-1]
                    lines[-1] = line + str(what)
        # Whatever its style, a turn that is given to the wrong player is refused.
        wrong = rng.choice(
            [index for index, line in enumerate(lines) if index > 2 and re.match("[A-D] ", line)] or [0]
        )
        for letter in {*"ABCD"} - {lines[wrong][0]} if wrong else ():
            with pytest.raises(pc.PrimeClimbError):
                read(*lines[:wrong], letter + lines[wrong][1:], *lines[wrong + 1 :])
        again = read(*lines)
        assert [event.after for event in again.history] == [event.after for event in game.history]
    assert turns_read > 100


WORDS = [
    *re.findall(r"\w+|\W", " ".join([*FIRST_TURNS, *HEAD])),
    *'\n\n\n"\\İſ²٣\0',
    *[
        "draws",
        "skips",
        "by hand",
        "puts back",
        "another card",
        "result",
        "wins",
        "players",
        "first",
        "start",
    ],
    *[
        "seed",
        "sweep",
        "restrict",
        "magic",
        "double",
        "stays",
        "...",
        "fifty",
        "swap",
        "steal",
        "home",
        "end",
    ],
]
EDITS = st.tuples(st.integers(0, 400), st.integers(0, 8), st.sampled_from(WORDS) | st.text(max_size=3))


@settings(max_examples=300)
@given(first=st.sampled_from(FIRST_TURNS), edits=st.lists(EDITS, min_size=1, max_size=5))
def test_a_mistyped_record_is_read_and_kept_or_refused_by_line(first, edits):
    text = "\n".join([*HEAD, *first.split("¶"), *TURNS[1:]])
    for at, cut, word in edits:
        at %= len(text)
        text = text[:at] + word + text[at + cut :]
    try:
        game = pc.Game.loads(text)
    except pc.PrimeClimbError as error:
        assert re.match(r"line \d+: \S", str(error)) and str(error).isprintable()
    else:
        again = pc.Game.loads(game.dumps())
        assert (again, again.names) == (game, game.names)
        assert sorted(each.text for each in again.comments) == sorted(each.text for each in game.comments)
