"""The game in words and pictures, shared by the terminal, the browser and notebooks."""

from primeclimb.show._moves import effects as effects, reading_order as reading_order
from primeclimb.show._narrate import (
    FINISH as FINISH,
    SIGNS as SIGNS,
    YOU as YOU,
    describe_step as describe_step,
    does as does,
    explain_colors as explain_colors,
    in_colors as in_colors,
    narrate_chance as narrate_chance,
    narrate_step as narrate_step,
    narrate_steps as narrate_steps,
)
from primeclimb.show._palette import HEX as HEX, SEAT_HEX as SEAT_HEX
from primeclimb.show._report import (
    Data as Data,
    Report as Report,
    short as short,
    span as span,
    table as table,
)
from primeclimb.show._rulebook import (
    ANY_SHIFT as ANY_SHIFT,
    CARD_TEXT as CARD_TEXT,
    CREDITS as CREDITS,
    RULINGS as RULINGS,
    rules_page as rules_page,
    sections as sections,
    summary as summary,
)

__all__: list[str] = []
