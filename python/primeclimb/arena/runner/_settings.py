"""All that decides a run's games, as a journal keeps it, and the words for how two runs differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from primeclimb._core import __version__
from primeclimb._text import listed
from primeclimb.arena.runner._identity import identity
from primeclimb.arena.runner._job import Job


def settings_of(kind: str, job: Job, seeded: bool, timeout: float | None) -> dict[str, Any]:
    """Of a job whose bots have not been copied for workers. A seed that was not given is `None`."""
    return {
        "kind": kind,
        "bots": [entrant.name for entrant in job.entrants],
        "code": [identity(entrant) for entrant in job.entrants],
        "rules": str(job.start.rules),
        "players": job.start.players,
        "start": str(job.start),
        "seed": job.seed if seeded else None,
        "max_turns": job.max_turns,
        "on_error": "forfeit" if job.forfeit else "raise",
        "timeout": timeout,
        "findings of release": __version__ if job.observe else None,  # estimates may get better
    }


def differences(kept: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    for key, value in now.items():
        then = kept.get(key)
        if then == value or (key == "start" and any(kept.get(k) != now[k] for k in ("rules", "players"))):
            continue
        if key != "code":
            shown = (", ".join(each) if isinstance(each, list) else each for each in (then, value))
            yield "it has {} {}, not {}".format(key, *shown)
        elif kept.get("bots") == now["bots"] and then:
            for name, before, after in zip(now["bots"], then, value, strict=True):
                if before != after:
                    yield _change(name, before, after)


def _change(name: str, then: Mapping[str, str], now: Mapping[str, str]) -> str:
    if changed := [part for part in now if then.get(part, now[part]) != now[part]]:
        return f"{listed(changed)} of {name} changed since"
    was, has = (
        listed(part for part in one if part not in other) for one, other in ((then, now), (now, then))
    )
    return f"{name} had {was or 'nothing'} where it has {has or 'nothing'}"
