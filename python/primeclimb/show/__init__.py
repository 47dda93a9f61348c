"""The game in words and pictures, shared by the terminal, the browser and notebooks."""

from primeclimb.show._cards import (
    card_kinds as card_kinds,
    card_named as card_named,
    card_text as card_text,
    card_title as card_title,
)
from primeclimb.show._columns import columns as columns
from primeclimb.show._moves import effects as effects, in_brief as in_brief, reading_order as reading_order
from primeclimb.show._names import (
    SETTINGS as SETTINGS,
    bot_title as bot_title,
    house_rules as house_rules,
    rules_title as rules_title,
    setting_word as setting_word,
)
from primeclimb.show._narrate import (
    SIGNS as SIGNS,
    YOU as YOU,
    as_rivals as as_rivals,
    describe_move as describe_move,
    describe_step as describe_step,
    does as does,
    explain_colors as explain_colors,
    in_colors as in_colors,
    narrate_chance as narrate_chance,
    narrate_step as narrate_step,
    narrate_steps as narrate_steps,
    telling_steps as telling_steps,
)
from primeclimb.show._notebook import decisions_html as decisions_html
from primeclimb.show._palette import HEX as HEX, SEAT_HEX as SEAT_HEX
from primeclimb.show._report import (
    Data as Data,
    Report as Report,
    short as short,
    span as span,
    table as table,
)
from primeclimb.show._rulebook import (
    CREDITS as CREDITS,
    HOUSE_RULE as HOUSE_RULE,
    RULINGS as RULINGS,
    rule_book as rule_book,
    sections as sections,
    summary as summary,
)
from primeclimb.show._rules_page import rules_page as rules_page
from primeclimb.show._svg import board_svg as board_svg

__all__: list[str] = []
