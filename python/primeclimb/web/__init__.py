"""The table in the browser. It needs the extra `web`."""

from primeclimb._extras import require as _require

_require("web", "pydantic", "segno", "starlette", "uvicorn")

from primeclimb.web._offer import ANY_RULES as ANY_RULES  # noqa: E402
from primeclimb.web._server import serve  # noqa: E402

__all__ = ["serve"]
