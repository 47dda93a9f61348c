"""Games that are already under way, and requests to carry them on."""

from base64 import b64encode

import primeclimb as pc
from primeclimb.games._session import Session


def underway(pawns, *events, rules="duel", names=None, **state):
    """A game from these pawns. An event is a roll, the text of steps, or `[card]` for a draw."""
    session = Session(pc.State(pawns, rules=rules, **state), seed=5, names=names)
    for event in events:
        if isinstance(event, str):
            session.play(event)
        else:
            session.chance(event[0] if isinstance(event, list) else event)
    return session


def ticket(session, bots=None):
    bots = [None] * session.start.players if bots is None else bots
    return {"record": session.dumps(), "seed": str(session.seed), "bots": bots}


def upload(data):
    return {"data": b64encode(data.encode() if isinstance(data, str) else data).decode()}


def post(client, path, body, **more):
    response = client.post(f"/api/{path}", json=body | more)
    assert response.status_code == 200, response.text
    return response.json()
