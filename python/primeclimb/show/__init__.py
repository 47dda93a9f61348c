"""The game in words and pictures, shared by the terminal, the browser and notebooks."""

from primeclimb.show._board import HEX as HEX, SEAT_HEX as SEAT_HEX, board_svg as board_svg
from primeclimb.show._cards import (
    card_kinds as card_kinds,
    card_named as card_named,
    card_text as card_text,
    card_title as card_title,
)
from primeclimb.show._family import FAMILY_GAMES as FAMILY_GAMES, bot_title as bot_title
from primeclimb.show._narration import (
    MOST_LISTED as MOST_LISTED,
    NOTHING_HAPPENS as NOTHING_HAPPENS,
    SIGNS as SIGNS,
    YOU as YOU,
    as_choice as as_choice,
    as_rivals as as_rivals,
    as_sentences as as_sentences,
    as_short as as_short,
    consequences as consequences,
    does as does,
    effects as effects,
    explain_colors as explain_colors,
    in_colors as in_colors,
    narrate_chance as narrate_chance,
    reading_order as reading_order,
    sum_in as sum_in,
    whose as whose,
)
from primeclimb.show._notebook import (
    decisions_html as decisions_html,
    hints_html as hints_html,
    move_html as move_html,
    moves_html as moves_html,
)
from primeclimb.show._report import (
    Data as Data,
    Report as Report,
    columns as columns,
    short as short,
    span as span,
    table as table,
)
from primeclimb.show._rulebook import (
    CREDITS as CREDITS,
    HOUSE_RULE as HOUSE_RULE,
    RULINGS as RULINGS,
    rule_book as rule_book,
    rules_page as rules_page,
    sections as sections,
    summary as summary,
)
from primeclimb.show._settings import (
    SETTINGS as SETTINGS,
    house_rules as house_rules,
    rules_title as rules_title,
    setting_word as setting_word,
)

__all__: list[str] = []
