"""Playing what a record's lines say, each checked against the position."""

import re
from collections.abc import Callable

from primeclimb._rules import seat_letter
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.records._events import Event, Recorder, chance_event
from primeclimb.records._phrases import may_be_a_turn
from primeclimb.records._turn_lines import Said
from primeclimb.records._typed_moves import card_choice, dice_in, typed_card, typed_move
from primeclimb.show import card_named

Lettered = Callable[[str], str]
"""Puts seats' letters for their names."""


class Replay(Recorder):
    def open(self, seat: int, said: Said, lettered: Lettered, remarks: list[str]) -> str:
        """Play all that is said but a move, and return the words for that."""
        if said.by_hand:
            self.move_by_hand(seat, *said.by_hand)
        elif said.put_back:
            self.put_back(card_named(said.put_back, self.state.rules))
        elif said.skipped:
            self._expect(seat, self.state.phase if said.skipped == "any" else said.skipped)
            self.skip()
        elif said.card:
            return self._draw(seat, said.card, lettered, remarks)
        elif said.dice or (said.steps and self.state.phase == "roll"):
            self._expect(seat, "roll")
            dice = said.dice or dice_in(said.steps)
            if dice is None:
                raise ParseError(
                    f"the dice are missing: begin with '{seat_letter(seat)} rolls' and both of them"
                )
            self._add(chance_event(self.state, dice))
        else:
            self._expect(seat, "move")
        return said.steps if said.steps.strip(" .!…") else ""

    def move(self, text: str, lettered: Lettered, remarks: list[str]) -> None:
        """Play a move, or the part of one that ends in `...`."""
        if text.endswith("..."):
            text = text.rstrip(" .")
            try:
                steps = self.state._spell(text)
            except PrimeClimbError:
                steps = []
            if steps and steps[-1].after.phase == "move":
                self.pending = steps
                return
        try:
            move = self.state.move(text)
        except PrimeClimbError:
            move = typed_move(self.state, lettered(text), remarks)
        self._add(Event(self.state, move, move.after))

    def _draw(self, seat: int, text: str, lettered: Lettered, remarks: list[str]) -> str:
        if not self.state.rules.cards:
            raise IllegalMove(
                f"{self.state.rules} has no cards: name the rules above, as in 'rules: classic'"
            )
        self._expect(seat, "draw")
        before = self.state
        card, rest = typed_card(before, text)
        self._add(chance_event(before, card))
        if self.state.phase == "move" or not rest:
            return rest
        if not re.search("[0-9]", rest) and not may_be_a_turn(rest, of_a_seat=False):
            remarks[:0] = filter(None, [rest.lstrip(" –—-")])
        elif forced := before._forced(card):
            card_choice([forced], card, lettered(rest), remarks)
        else:
            raise IllegalMove("that card leaves nothing to choose, so write no step after it")
        return ""

    def _expect(self, seat: int, phase: str) -> None:
        self._expect_no_pending()
        state = self.state
        if state.phase == "over":
            raise IllegalMove(f"the game is over: {seat_letter(state.player)} has won")
        if (seat, phase) != (state.player, state.phase):
            mover = seat_letter(state.player)
            way_out = f": name the card, or write '{mover} skips the draw'" * (state.phase == "draw")
            raise IllegalMove(f"{mover} is to {state.phase} here{way_out}")

    def _expect_no_pending(self) -> None:
        if self.pending:
            raise IllegalMove("the move before this line is not finished")
