"""A reply's parts, from rows that real models cause."""

import json
import sqlite3
import subprocess
from contextlib import closing

from hermes_ui.chat.parts import SHOWN, ReplyParts, shown_part, tool_part
from hermes_ui.hermes.rows import Call, Row, delegation_words, read_row


def test_a_background_result_reads_as_headings_and_answers():
    stored = (
        "[ASYNC DELEGATION BATCH COMPLETE]\nAct on these.\n\n"
        "--- ✓ TASK 1/2: look up trains (fast)  (status=completed, api_calls=1, 0.14s) ---\nTrains cost 32.\n"
        "Full live transcript: /tmp/one.log\n\n"
        "--- ✗ TASK 2/2: look up buses  (status=failed) ---\n(failed: no route)"
    )
    assert delegation_words(stored) == (
        "#### ✓ look up trains (fast)\nTrains cost 32.\n\n#### ✗ look up buses\n(failed: no route)"
    )
    assert delegation_words("Act on this.\n--- RESULT ---\nDone.") == "Done."


def test_calls_that_share_an_id_stay_apart():
    reply = ReplyParts()
    for commands in (["a"], ["b", "c"]):
        reply.add(Row(1, "assistant", 0, "", calls=[Call("call_0", "terminal", {"command": c}) for c in commands]))
        for command in commands:
            reply.add(Row(2, "tool", 0, command.upper(), call_id="call_0"))
    assert [(part["args"]["command"], part["result"]) for part in reply.parts] == [("a", "A"), ("b", "B"), ("c", "C")]
    assert len({part["call_id"] for part in reply.parts}) == 3


def test_long_arguments_inside_lists_are_cut_for_the_page():
    part = shown_part(tool_part("write_files", "call_1", {"files": [{"text": "x" * 5_000_000}]}))
    assert (part["clipped"], len(part["args"]["files"][0]["text"])) == (True, SHOWN)


def test_what_hermes_says_in_the_users_name_opens_no_turn():
    def opens_turn(text):
        with closing(sqlite3.connect(":memory:")) as db:
            db.row_factory = sqlite3.Row
            stored = db.execute("SELECT 1 AS id, 'user' AS role, 0 AS timestamp, ? AS content", (text,)).fetchone()
        return read_row(stored).opens_turn

    assert not opens_turn("You've reached the maximum number of tool-calling iterations allowed. Please provide ...")
    assert not opens_turn("[System: Your previous response was truncated by the output length limit. Continue ...]")
    assert not opens_turn("[System: You are a Hermes kanban worker. A plain-text reply is NOT a ...]")
    assert opens_turn("[System: Ubuntu 24.04] Why does this fail?")


def test_a_background_result_that_0_19_stores_as_the_users_is_a_notice(make_hermes, make_server):
    own = make_hermes("0.19", start=False)
    chat = own.add_session("Build it", "Started.")
    code = """import json; from tools.process_registry import format_process_notification as told
print(json.dumps([told({"type": kind, "command": "make"}) for kind in ("completion", "async_delegation")]))"""
    done = subprocess.run([own.cli.with_name("python"), "-c", code], env=own.env, capture_output=True, check=True)
    process, delegation = json.loads(done.stdout)
    with own.state() as state:
        state.append(chat, [process, "It built.", delegation, "So did that."])
    roles = [message["role"] for message in make_server(own).get(f"/api/sessions/{chat}/messages")["messages"]]
    assert roles == ["user", "assistant", "notice", "assistant", "notice", "assistant"]
