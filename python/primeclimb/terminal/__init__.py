"""The game in a terminal."""

from primeclimb.terminal._commands import show_highlights as show_highlights
from primeclimb.terminal._console import Screen as Screen
from primeclimb.terminal._repl import PlayOptions as PlayOptions, play as play
from primeclimb.terminal._saving import load_record as load_record
from primeclimb.terminal._teaching import (
    play_puzzles as play_puzzles,
    show_colors as show_colors,
    show_rules as show_rules,
)

__all__: list[str] = []
