"""Finding the bot that a text names, loading it, and copying it to another process."""

from primeclimb.bots.loading._loader import (
    BUILT_IN as BUILT_IN,
    Bot as Bot,
    BotSource as BotSource,
    BotSpec as BotSpec,
    CopiedBot as CopiedBot,
    FileBot as FileBot,
    MissingBot as MissingBot,
    ModuleBot as ModuleBot,
    bot_name as bot_name,
    copy_of as copy_of,
    describe as describe,
    find_bot as find_bot,
    summarize as summarize,
)

__all__: list[str] = []
