"""Compression, and the choices that a chat makes for its own turns."""

from itertools import groupby

import pytest

from tests.chat.helpers import converse, messages, sent, shown, words
from tests.support import Tool, Usage, tool_rows

FILLER = " word" * 12_000
ROUTES = {"platforms": {"api_server": {"extra": {"model_routes": {"quick": {"model": "scripted-b"}}}}}}


@pytest.fixture
def tuned(shared_hermes, generation):
    """Gives a running Hermes of this file's own, after changing its settings."""

    def get(in_place=True):
        hermes = shared_hermes(generation, "tuned", lambda made: made.configure(ROUTES))
        hermes.configure({**ROUTES, "compression": {"protect_last_n": 2, "protect_first_n": 1, "in_place": in_place}})
        hermes.model.reset()
        return hermes

    return get


@pytest.mark.parametrize("way", ["in place", "rotation", "branch"])
def test_compression_keeps_every_message_readable_once(tuned, make_server, way):
    hermes = tuned(in_place=way != "rotation")
    server = make_server(hermes)
    hermes.model.fallback = ["Fine."]
    hermes.model.script("tooled", Tool("terminal", command="echo early"), "Fine.")
    prompts = [f"q{number}{FILLER}" for number in range(5)]
    chat = converse(server, *prompts, "tooled")
    expected = [text for prompt in prompts for text in (prompt, "Fine.")] + ["tooled", "terminal|Fine."]
    if way == "branch":
        server.chat("", session_id=chat, replace=messages(server, chat)[-2]["id"])

    hermes.model.script("big", Usage(190_000), Tool("terminal", command="echo late"), Usage(9000), "After.")
    events = server.chat("big", session_id=chat)
    assert "compressed" in events.types
    assert [part["kind"] for part in events.reply["parts"]] == ["tool", "notice", "text"]
    assert server.get("/api/chat/state", session_id=chat)["context"]["tokens"] == 9020
    server.restart()
    converse(server, "more", session_id=chat)

    now = shown(server, chat)
    assert now[:-3] == [*expected, "big"]
    assert now[-2:] == ["more", "Fine."]
    history = sent(hermes, "more")
    assert sum("[CONTEXT COMPACTION" in text for text in history) == 1
    assert sum(text.startswith("q") for text in history) < len(prompts)
    assert history[-2].endswith("After.")
    health = server.post("/api/session/health", {"session_id": chat})
    # Without the copies: two rows for each plain turn, four for each with a tool, and the summary.
    assert health["hermes_messages"] == (0 if way == "branch" else 2 * len(prompts)) + 4 + 4 + 1 + 2
    assert 2 < health["context_messages"] <= len(hermes.model.sent("more")[0].messages)
    if way == "rotation":
        with hermes.state() as state:
            [(tip,)] = state.db.execute("SELECT id FROM sessions WHERE parent_session_id = ?", (chat,))
        assert server.get(f"/api/sessions/{tip}/messages")["session_id"] == chat

    server.chat("instead", session_id=chat, replace=messages(server, chat)[-2]["id"])
    assert sum("[CONTEXT COMPACTION" in text for text in sent(hermes, "instead")) == 1
    assert [words(message) for message in messages(server, chat)][:-2] == now[:-2]


def test_a_choice_applies_to_its_own_chat_alone(tuned, make_server):
    hermes = tuned()
    server = make_server(hermes, env={"HERMES_UI_MODELS": "extra-1, scripted-a", "HERMES_MODELS": "extra-1"})
    config = (hermes.home / "config.yaml").read_bytes()
    ids = [model["id"] for model in server.get("/api/chat/models")["models"]]
    assert ids[:2] == ["scripted-a", "quick"]
    assert (len(set(ids)), "extra-1" in ids) == (len(ids), hermes.generation == "0.22")
    assert server.get("/api/chat/models", q="quik")["suggestion"] == "quick"

    chat = converse(server, "first")
    server.patch("/api/settings", {"base_system_prompt": "Mind the gap."})
    server.patch("/api/chat/state", {"session_id": chat, "model": "quick", "personality": "pirate"})
    assert server.chat("second", session_id=chat).reply["stats"]["model"] == "scripted-b"
    assert server.chat("other chat").reply["stats"]["model"] == "scripted-a"
    chosen, other = hermes.model.sent("second")[0], hermes.model.sent("other chat")[0]
    assert (chosen.body["model"], other.body["model"]) == ("scripted-b", "scripted-a")
    assert sent(hermes, "second") == ["first", "Echo: first", "second"]
    assert ("pirate" in chosen.system, "pirate" in other.system, "Mind the gap." in other.system) == (True, False, True)

    if hermes.generation == "0.19":
        refusal = server.patch("/api/chat/state", {"session_id": chat, "model": "quik"}, status=409)["error"]["message"]
        assert "needs Hermes 0.22" in refusal
        assert "Did you mean the model quick?" in refusal
    else:
        server.chat("third", session_id=chat, model="typed-id", reasoning_effort="high")
        body = hermes.model.sent("third")[0].body
        assert (body["model"], body["reasoning_effort"]) == ("typed-id", "high")
    server.patch("/api/chat/state", {"session_id": chat, "model": None})
    assert server.chat("back", session_id=chat).reply["stats"]["model"] == "scripted-a"
    assert (hermes.home / "config.yaml").read_bytes() == config


@pytest.mark.generation("0.19")
def test_a_history_that_is_read_in_blocks_reaches_the_model_whole(hermes, server):
    rows = [row for n in range(90) for row in (f"Ask {n}", *tool_rows("terminal", {"command": "ls"}, f"r{n}"), f"A{n}")]
    chat = hermes.add_session(*rows)
    server.chat("After the long one", session_id=chat)
    sent = hermes.model.sent("After the long one")[0]
    assert sent.texts("user") == [*(f"Ask {n}" for n in range(90)), "After the long one"]
    endings = [text.partition("Result: ")[2] for text in sent.texts("assistant")]
    assert endings == [f"r{n}\n[End of receipt]\n\nA{n}" for n in range(90)]


def test_health_counts_a_long_chat_block_by_block(make_hermes, make_server):
    own = make_hermes(start=False)
    own.add_session(*["Ask", *tool_rows("terminal", {"command": "ls"}, "a"), "Answer", "Unanswered"] * 80, id="long")
    health = make_server(own).post("/api/session/health", {"session_id": "long"})
    assert (health["hermes_messages"], health["history"]) == (400, "supplied")
    with own.state() as state:
        roles = [role == "user" for (role,) in state.db.execute("SELECT role FROM messages ORDER BY id")]
    assert health["context_messages"] == len(list(groupby(roles))) > 100
