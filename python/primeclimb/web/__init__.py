"""The game in a browser. It needs the extra `web`."""

from primeclimb._extras import require as _require

_require("web", "anyio", "pydantic", "segno", "starlette", "uvicorn")

from primeclimb.web._server import serve  # noqa: E402

__all__ = ["serve"]
