"""Every rule set, written to be plainly right rather than fast. It shares nothing with the engine."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from tests.reference_rules import ACTIONS, KEEPERS, House, is_keeper

__all__ = ["ACTIONS", "KEEPERS", "RED", "Position", "Referee", "after_drawing", "deck", "perft"]

RED = {n for n in range(11, 98) if all(n % d for d in range(2, n))}


class Position(NamedTuple):
    """What can be seen of a state between decisions."""

    pawns: tuple
    player: int
    phase: str
    hands: tuple
    discard: tuple
    restricted: tuple
    landed: tuple

    @classmethod
    def of(cls, state):
        return cls(*(getattr(state, field) for field in cls._fields))


class Turn(NamedTuple):
    """A move in progress. Pawn `i` belongs to seat `i // 2`, and keeps its number throughout."""

    at: tuple
    began: tuple
    dice: tuple
    hand: tuple
    restricted: frozenset


def put(items, index, value):
    return (*items[:index], value, *items[index + 1 :])


def without(items, item):
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def pairs(at):
    return tuple(tuple(sorted(at[i : i + 2])) for i in range(0, len(at), 2))


def targets(space, number, ops):
    results = {"+": space + number, "-": space - number, "*": space * number, "/": space / number}
    return [int(results[op]) for op in ops if space != 101 and results[op] in range(102)]


def bump(house, at, bumpers):
    """Where all pawns stand after these pawns of one owner bump, and the pawns that they bumped."""
    victims = set()
    for bumper in bumpers:
        for pawn, space in enumerate(at):
            spared = pawn == bumper or bumper in victims or house.may_share(pawn, bumper)
            if space == at[bumper] and 0 < space < 101 and not spared:
                victims.add(pawn)
    after = [None if pawn in victims else space for pawn, space in enumerate(at)]
    for pawn in sorted(victims, key=lambda pawn: (at[pawn], pawn // 2 == bumpers[0] // 2)):
        space = at[pawn] - 10 if house.bump == "back-10" else 0
        while space > 0 and space in after:
            space -= 10
        after[pawn] = max(space, 0)
    return tuple(after), victims


def send(house, at, pawn, to):
    """Where all pawns stand after this one moves and bumps at once."""
    return bump(house, put(at, pawn, to), [pawn])[0]


class Referee:
    """Finds every position in which a move can end."""

    def __init__(self, rules, position):
        self.house, self.start, self.me = House.of(rules), position, position.player
        self.mine = (2 * self.me, 2 * self.me + 1)
        ops = "+-" + "*" * self.house.multiply + "/" * self.house.divide
        self.ops = set(ops) & set("-/" if self.me in position.restricted else ops)
        self.cards = len(self.house.cards)
        self.seen, self.ends = set(), set()

    def results(self, a, b):
        """After this roll."""
        return self.resume((a,) * self.house.doubles if a == b else (a, b), self.start.pawns[self.me])

    def resume(self, dice, began, magic=()):
        """With these dice left, and a magic move due for the pawns on the spaces `magic`."""
        at = sum(self.start.pawns, ())
        turn = Turn(at, began, dice, self.start.hands[self.me], frozenset(self.start.restricted))
        if magic:
            self.magic(turn, [pawn for pawn in self.mine if at[pawn] in magic])
        else:
            self.go_on(turn)
        return self.ends

    def moved(self, turn, pawn, to):
        at = put(turn.at, pawn, to)
        mixed_up = at[self.mine[0]] == at[self.mine[1]] and turn.began[0] != turn.began[1]
        return turn._replace(at=at, began=(None, None) if mixed_up else turn.began)

    def has_won(self, turn):
        return all(turn.at[pawn] == 101 for pawn in self.mine)

    def go_on(self, turn):
        if turn in self.seen:
            return
        self.seen.add(turn)
        if self.has_won(turn):
            self.finish(turn)
            return
        steps = [
            (d, p, to) for d in set(turn.dice) for p in self.mine for to in targets(turn.at[p], d, self.ops)
        ]
        for die, pawn, to in steps:
            self.after_die(self.moved(turn, pawn, to)._replace(dice=without(turn.dice, die)), pawn)
        for card in turn.hand:
            for played in self.keeper(turn._replace(hand=without(turn.hand, card)), card):
                self.go_on(played)
        if not steps:
            self.end(turn)

    def after_die(self, turn, pawn):
        if self.house.timing == "die":
            turn = turn._replace(at=bump(self.house, turn.at, [pawn])[0])
            if self.house.red == "magic" and turn.at[pawn] in RED:
                self.magic(turn, [pawn])
                return
        self.go_on(turn)

    def keeper(self, turn, card):
        if card == "restrict":
            for seat in set(range(len(self.start.pawns))) - {self.me} - turn.restricted:
                yield turn._replace(restricted=turn.restricted | {seat})
        elif card == "sweep":
            for pawn in self.mine:
                swept = turn
                for other, space in enumerate(turn.at):
                    if other != pawn and 0 < space < 101 and abs(space - turn.at[pawn]) <= 2:
                        swept = self.moved(swept, other, 0)
                if swept != turn and turn.at[pawn] != 101:
                    yield swept
        else:
            for pawn in self.mine:
                for to in targets(turn.at[pawn], int(card.removeprefix("shift-")), self.ops & set("+-")):
                    yield self.moved(turn, pawn, to)

    def magic(self, turn, earners):
        options = [(pawn, min(space for space in RED | {101} if space > turn.at[pawn])) for pawn in earners]
        options += [(pawn ^ 1, 2 * turn.at[pawn ^ 1]) for pawn in earners if 1 <= turn.at[pawn ^ 1] <= 50]
        then = self.go_on if self.house.timing == "die" else self.finish
        for pawn, to in options:
            then(turn._replace(at=send(self.house, turn.at, pawn, to)))

    def end(self, turn):
        if self.house.timing == "die":
            self.finish(turn)
            return
        at, victims = bump(self.house, turn.at, self.mine)
        turn = turn._replace(at=at)
        landed = [p for p in self.mine if at[p] in RED and at[p] != turn.began[p % 2] and p not in victims]
        if self.house.red == "magic" and landed:
            self.magic(turn, landed)
        else:
            self.finish(turn, landed)

    def finish(self, turn, landed=()):
        hands = put(self.start.hands, self.me, turn.hand)
        discard = [*self.start.discard, *(Counter(self.start.hands[self.me]) - Counter(turn.hand)).elements()]
        unheld = self.cards - sum(map(len, hands))
        landed = landed if unheld else ()
        if landed and len(discard) == unheld:
            discard = []
        phase = "over" if self.has_won(turn) else "draw" if landed else "roll"
        player = (self.me + 1) % len(hands) if phase == "roll" else self.me
        restricted, spaces = sorted(turn.restricted - {self.me}), sorted(turn.at[pawn] for pawn in landed)
        self.ends.add(
            Position(pairs(turn.at), player, phase, hands, *map(tuple, (sorted(discard), restricted, spaces)))
        )


def deck(rules, position):
    return sorted(
        (Counter(House.of(rules).cards) - Counter(sum(position.hands, position.discard))).elements()
    )


def after_drawing(rules, position, card):
    """Every position in which the turn can end once this card is drawn."""
    me, hands = position.player, position.hands
    done = position._replace(phase="roll", landed=(), player=(me + 1) % len(hands))

    def given(hands, keeper):
        return put(hands, me, tuple(sorted([*hands[me], keeper])))

    if is_keeper(card):
        return {done._replace(hands=given(hands, card))}
    done = done._replace(discard=tuple(sorted([*position.discard, card])))
    if card == "roll-again":
        return {done._replace(player=me)}
    if card == "steal":
        loot = [(seat, keeper) for seat, hand in enumerate(hands) if seat != me for keeper in hand]
        robbed = [given(put(hands, seat, without(hands[seat], keeper)), keeper) for seat, keeper in loot]
        return {done._replace(hands=hands) for hands in robbed} or {done}
    won = done._replace(phase="over", player=me)
    boards = map(pairs, acted(House.of(rules), position, card))
    return {(won if pawns[me] == (101, 101) else done)._replace(pawns=pawns) for pawns in boards}


def acted(house, position, card):
    at, me = sum(position.pawns, ()), position.player
    unfinished = [pawn for pawn, space in enumerate(at) if space != 101]
    if card == "swap":
        swapped = [put(put(at, a, at[b]), b, at[a]) for a, b in combinations(unfinished, 2)]
        return filter(house.may_rest, swapped)
    if card == "sixty-four":
        return [send(house, at, pawn, 64) for pawn in unfinished]
    landed = [pawn for pawn in (2 * me, 2 * me + 1) if at[pawn] in position.landed]
    return [send(house, at, pawn, destination(card, at[pawn], at)) for pawn in landed]


def destination(card, n, at):
    boxed = {
        "fifty": n + 50 if n < 50 else n - 50,
        "double-or-back": 2 * n if n < 50 else n - 10,
        "reverse-digits": int(str(n)[::-1]),
        "advance": min((space for space in at if n < space < 101), default=n),
        "retreat": max((space for space in at if space < n), default=n),
    }
    if card in boxed:
        return boxed[card]
    kind, _, digits = card.partition("-")
    number = int(digits)
    to = {"forward": n + number, "back": n - number, "times": n * number, "goto": number}[kind]
    return to if 0 <= to <= 101 else n


def perft(rules, position):
    """The ways that one turn can go, through every roll, move, card and choice."""
    ends = [end for roll in House.of(rules).rolls for end in Referee(rules, position).results(*roll)]
    draws = [(end, card) for end in ends if end.phase == "draw" for card in set(deck(rules, end))]
    return sum(end.phase != "draw" for end in ends) + sum(len(after_drawing(rules, *draw)) for draw in draws)
