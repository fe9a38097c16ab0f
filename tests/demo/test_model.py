"""The scripted model, as both real gateways see it."""

import itertools
import random
import uuid

from tests.support import Fail, Gate, Parallel, Think, Tool, Usage, free_port, tool_rows


def run(hermes, prompt):
    started = hermes.api.post("/v1/runs", {"input": prompt, "session_id": uuid.uuid4().hex})
    return hermes.api.stream(f"/v1/runs/{started['run_id']}/events")


def test_a_script_runs_through_tools_and_a_gate(hermes):
    gate = Gate()
    todos = [{"id": "1", "content": "Plan", "status": "pending"}]
    prompt = hermes.model.script(
        "work",
        Think("Two tools."),
        Usage(1000, 10),
        Parallel(Tool("terminal", command="echo $((6 * 7))"), Tool("todo", todos=todos)),
        "Held here",
        gate,
        Usage(2000, 10),
        " and done.",
    )
    with run(hermes, prompt) as stream:
        gate.wait()
        stream.until("message.delta")
        gate.release()
        end = stream.until("run.completed")
    assert end["output"] == "Held here and done."
    assert end["usage"]["input_tokens"] == 3000
    assert [event["error"] for event in stream.seen.of("tool.completed")] == [False, False]
    command, todo = hermes.model.sent(prompt)[1].texts("tool")
    assert "42" in command
    assert "Plan" in todo


def test_an_unscripted_prompt_is_echoed(hermes):
    hermes.model.script("hi", "Only for the whole word.")
    with run(hermes, "this") as stream:
        assert stream.until("run.completed")["output"] == "Echo: this"


def test_an_error_reaches_hermes(hermes):
    with run(hermes, hermes.model.script("refuse", Fail(401, "Bad key"))) as stream:
        assert "Bad key" in stream.until("run.failed")["error"]


def test_the_cli_continues_a_seeded_session(hermes):
    session = hermes.add_session("List them", *tool_rows("terminal", {"command": "ls"}, {"output": "a.txt"}), "One.")
    assert hermes.cli_turn("And now?", session) == session
    assert "a.txt" in hermes.model.sent("And now?")[0].texts("tool")[0]
    assert [row["role"] for row in hermes.rows(session)] == [
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
        "assistant",
    ]


def test_only_loopback_names_resolve(hermes, page):
    page.goto(f"{hermes.model.url}/models".replace("127.0.0.1", "box.test"))
    assert "scripted-a" in page.content()
    assert page.evaluate("isSecureContext") is False


def test_a_server_on_an_empty_home_never_dials_the_default_gateway(make_server):
    server = make_server()
    assert f":{server.env['API_SERVER_PORT']} does not answer" in server.chat("Anyone there?")[-1]["message"]


def test_a_free_port_is_not_given_out_again_before_its_owner_listens(monkeypatch):
    first = free_port()
    draws = itertools.chain([first], itertools.count(20000))
    monkeypatch.setattr(random.SystemRandom, "randrange", lambda *_: next(draws))
    assert free_port() != first
