"""The table in a terminal."""

from primeclimb.terminal._lessons import show_colors as show_colors, show_rules as show_rules
from primeclimb.terminal._puzzles import play_puzzles as play_puzzles
from primeclimb.terminal._repl import play as play
from primeclimb.terminal._screen import Screen as Screen
from primeclimb.terminal._setup import Wishes as Wishes

__all__: list[str] = []
