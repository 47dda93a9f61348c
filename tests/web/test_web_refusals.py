"""Bad requests, sent to the application in this process."""

import json

import pytest
from hypothesis import given, settings, strategies as st

from primeclimb.web._endpoints import MAX_BODY
from tests.web.positions import ticket, underway, upload

JSON = {"content-type": "application/json"}
ROLLED = underway([(26, 101), (0, 0)], (3, 9))
LOOK = ticket(ROLLED) | {"action": "look"}
NEW = {"rules": "junior", "seats": [{"name": "Parent"}, {"bot": "greedy"}], "seed": "1"}


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/api/catalog"])
@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1@example.test", ""])
def test_a_foreign_host_is_refused(client, path, host):
    response = client.get(path, headers={"host": host})
    assert (response.status_code, response.text[:12]) == (403, "foreign Host")


@pytest.mark.parametrize(
    "origin", ["http://example.test", "null", "http://127.0.0.1:9", "https://127.0.0.1:8101"]
)
def test_a_foreign_origin_is_refused(client, origin):
    response = client.post("/api/play", json=LOOK, headers={"origin": origin})
    assert (response.status_code, response.text[:14]) == (403, "foreign Origin")


@pytest.mark.parametrize("host", ["127.0.0.1:8101", "LOCALHOST:9000", "[::1]:8101"])
def test_the_pages_own_origin_is_served(client, host):
    response = client.post("/api/play", json=LOOK, headers={"host": host, "origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_an_oversized_body_is_refused_whether_or_not_it_declares_its_length(client):
    for content in (b" " * (MAX_BODY + 1), iter([b" " * MAX_BODY, b" "])):
        response = client.post("/api/play", content=content, headers=JSON)
        assert (response.status_code, "too large" in response.text) == (413, True)


def test_a_form_cannot_stand_in_for_json(client):
    response = client.post("/api/play", content=json.dumps(LOOK), headers={"content-type": "text/plain"})
    assert response.status_code == 415


@pytest.mark.parametrize(
    "path", ["/%2e%2e/_app.py", "/js/..%2f..%2f_app.py", "/%00", "/" + "a" * 5000, "/api/x"]
)
def test_only_the_pages_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_request_cannot_load_a_bot(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "unoffered.py").write_text("open('loaded', 'w').close()\nbot = print\n")
    for name in ("unoffered.py", "unoffered:bot", str(tmp_path / "unoffered.py")):
        played = client.post("/api/play", json=ticket(ROLLED, [name, None]) | {"action": "bot"})
        dealt = client.post("/api/new", json=NEW | {"seats": [{}, {"bot": name}]})
        assert played.status_code == dealt.status_code == 400
        assert "on offer" in played.text
    assert not (tmp_path / "loaded").exists()


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("play", [], "the request"),
        ("play", LOOK | {"action": "cheat"}, "action"),
        ("play", LOOK | {"seed": 1.5}, "seed"),
        ("play", LOOK | {"seed": "9" * 39}, "128 bits"),
        ("play", LOOK | {"bots": [None]}, "2 seats"),
        ("play", LOOK | {"record": "hello"}, "line 1"),
        ("play", LOOK | {"action": "step", "step": "26+9 35*3"}, "105 is off the board"),
        ("play", LOOK | {"action": "bot"}, "a person's"),
        ("play", LOOK | {"action": "step", "step": "26+9", "bots": ["greedy", None]}, "greedy's"),
        ("play", LOOK | {"action": "undo"}, "nothing to take back"),
        ("new", NEW | {"rules": "chess"}, "chess"),
        ("new", NEW | {"seats": [{}] * 5}, "seats"),
        ("new", NEW | {"rules": "classic", "seats": [{}, {"bot": "perfect"}]}, "expert"),
        ("new", NEW | {"seats": [{}, {"name": "x" * 25}]}, "seats.1.name"),
    ],
)
def test_a_malformed_request_is_told_the_cause(client, path, body, cause):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == 400
    assert cause in response.text


def test_a_crashing_bot_gets_a_plain_message(client):
    response = client.post("/api/play", json=ticket(ROLLED, ["crasher", None]) | {"action": "bot"})
    assert response.status_code == 424
    assert "RuntimeError: out of ideas" in response.text
    assert "Traceback" not in response.text


GAMES = [
    ROLLED,
    underway([(100, 101), (0, 0)], (1, 5), "100+1"),
    underway([(0, 0), (5, 6), (7, 8)], rules="junior-instant"),
    underway([(20, 90), (0, 0)], (3, 4), "90+3 93+4", rules="junior"),
    underway([(13, 14), (9, 0)], (1, 2), "14+1 15+2", rules="classic"),
    underway([(13, 14), (9, 0)], (1, 2), "14+1 15+2", ["swap"], rules="classic"),
    underway([(7, 8), (9, 0)], (2, 2), "7+2", rules="classic", hands=[["sweep"], ["shift-2"]]),
]
GAMES += [type(ROLLED)(game.state, seed=1) for game in GAMES]

texts = st.text(st.characters(), max_size=30)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
bot_names = st.sampled_from([None, None, "greedy", "expert", "perfect", "crasher"])


@st.composite
def requests(draw):
    """A well-formed request, often with one field replaced or its record damaged."""
    topics = "new open reopen play play play odds hint spaces progress pose answer summary rules"
    path = draw(st.sampled_from(topics.split()))
    game = draw(st.sampled_from(GAMES))
    body = ticket(game, [draw(bot_names) for _ in game.names])
    if path == "new":
        seat = st.fixed_dictionaries({"bot": bot_names, "name": texts})
        body = NEW | {"rules": game.start.rules, "seats": draw(st.lists(seat, max_size=5))}
    elif path == "open":
        body = upload(body["record"])
    elif path == "play":
        body["action"] = draw(st.sampled_from(["look", "chance", "step", "bot", "undo", "skip", "by-hand"]))
        numbers = st.integers(-1, 14) | st.integers()
        told = {"dice": st.tuples(numbers, numbers), "card": texts, "pawn": st.tuples(*[numbers] * 3)}
        body |= draw(st.fixed_dictionaries({"real": st.booleans()}, optional=told))
        body["step"] = draw(st.text("0123456789+-*/ :>ABend", max_size=9) | texts)
    elif path in ("pose", "answer"):
        numbers = st.sampled_from([0, 1, 2, 3, 7, 9, 26, 101])
        body = {"state": str(game.state), "source": draw(numbers), "operand": draw(numbers)}
        body |= {"op": draw(st.sampled_from("+-*/")), "shift": draw(st.booleans())}
        body |= {"answer": draw(texts), "helped": 1} if path == "answer" else {}
    elif path == "summary":
        body = {"sums": [{"fact": draw(texts | st.just("7*8")), "helped": 1}]}
    elif path == "rules":
        body = {"rules": game.start.rules, "blank": draw(texts)}
    damage = draw(st.sampled_from(["none", "field", "record"]))
    if damage == "field":
        body[draw(st.sampled_from(sorted(body)))] = draw(anything)
    elif damage == "record" and "record" in body:
        cut = draw(st.integers(0, len(body["record"])))
        body["record"] = body["record"][:cut] + draw(texts) + body["record"][cut + draw(st.integers(0, 3)) :]
    return path, json.dumps(body).encode()


@settings(max_examples=400, deadline=None, derandomize=True)
@given(requests() | st.tuples(st.just("play"), st.binary(max_size=40)))
def test_any_request_gets_an_answer_or_a_cause_and_never_a_server_error(client, request_):
    path, content = request_
    response = client.post(f"/api/{path}", content=content, headers=JSON)
    if response.status_code == 200:
        assert isinstance(json.loads(response.text), dict)
    else:
        assert response.status_code in (400, 424)
        assert response.text.strip()


@pytest.mark.parametrize("content", [b"[" * 100_000, b'{"data": "\\ud800"}', b"\xff\xfe", b""])
def test_json_that_trips_parsers_is_refused(client, content):
    assert client.post("/api/open", content=content, headers=JSON).status_code == 400
