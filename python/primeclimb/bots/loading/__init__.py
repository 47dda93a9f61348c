"""Other people's bots: finding, loading and copying them."""

from primeclimb.bots.loading._copies import CopiedBot as CopiedBot, copy_of as copy_of
from primeclimb.bots.loading._loader import (
    BotSpec as BotSpec,
    FileBot as FileBot,
    ModuleBot as ModuleBot,
    bot_name as bot_name,
    find_bot as find_bot,
    load_bot as load_bot,
    summarize as summarize,
)

__all__: list[str] = []
