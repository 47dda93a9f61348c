"""TEMPORARY: the old names of `_autosave`."""

from pathlib import Path

from primeclimb.games._autosave import AutosaveStore, SavedGame

Kept = SavedGame
user_state_path = state_folder = None


class Shelf(AutosaveStore):
    keep = AutosaveStore.save

    def __init__(self, folder: Path | None = None, *, kept: int = 0) -> None:
        super().__init__(folder)
