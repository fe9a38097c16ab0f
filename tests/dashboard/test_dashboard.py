import time

import pytest
from playwright.sync_api import expect

from hermes_ui.demo.samples import Sample, ops
from tests.support import Gate, Tool, Usage, screenshot, tool_rows, wait_for

DAY = 86400


def test_the_figures_add_up(make_hermes, make_server, generation):
    own = make_hermes(generation, {"model": {"api_key": "hush-hush"}, "timezone": "Asia/Tokyo"}, start=False)
    server = make_server(own)
    assert server.get("/api/dashboard/usage")["totals"]["sessions"] == 0
    first = 1_700_000_000
    second = first + 23 * 3600  # the clocks went forward
    call = tool_rows("terminal", {"command": "ls"}, "ok")
    priced = {"input_tokens": 100, "cache_read_tokens": 50, "estimated_cost_usd": 0.5, "cost_status": "estimated"}
    with own.state() as state:
        state.session(["Too", "early"], started_at=first - 1, input_tokens=10**6)
        state.session(["a", *call, "b"], id="a", started_at=second - 1, **priced)
        state.session(["c", *call, "d"], id="b", started_at=second, source="cron", output_tokens=30)
        # A compaction retires the rows and copies some of them.
        state.db.execute("UPDATE messages SET active = 0, compacted = 1 WHERE session_id = 'b'")
        state.append("b", [*call, "d"], at=second + 1)
        state.db.executemany(
            "INSERT INTO session_model_usage (session_id, model, task, input_tokens, estimated_cost_usd, cost_status) "
            "VALUES ('a', ?, ?, ?, ?, 'estimated')",
            [("big", "", 100, 0.25), ("small", "compression", 7, 0.125)],
        )

    usage = server.get("/api/dashboard/usage", days=f"{first},{second}")
    spent = {"input": 157, "output": 30, "cost": 0.625, "unpriced": 30}
    assert usage["totals"] == {"sessions": 2, "messages": 8, "tool_calls": 2, **spent}
    assert [(day["input"], day["output"], day["cost"]) for day in usage["days"]] == [(157, 0, 0.625), (0, 30, None)]
    assert [(one["name"], one["input"]) for one in usage["models"]] == [("big", 100), ("scripted-a", 50), ("small", 7)]
    assert [(one["name"], one["cost"]) for one in usage["sources"]] == [("cli", 0.625), ("cron", None)]
    assert usage["tools"] == [{"name": "terminal", "count": 2}]

    with own.state() as state:
        state.append("a", ["more", *tool_rows("read_file", {}, "ok")])
    [active, *recent] = server.get("/api/monitor")["sessions"]
    assert (active["id"], active["active"], active["messages"], active["tool_calls"]) == ("a", True, 7, 2)
    assert [(one["title"], one["active"]) for one in recent] == [("c", False), ("Too", False)]
    assert [one["id"] for one in server.get("/api/monitor", source="cron")["sessions"]] == ["b"]
    assert server.get("/api/monitor", limit=1)["more"]

    setup = server.get("/api/dashboard/setup")
    assert (setup["config"]["timezone"], setup["started"]) == ("Asia/Tokyo", None)
    assert "hush" not in str(setup)
    server.get("/api/dashboard/usage", days="yesterday", status=400)
    server.get("/api/dashboard/usage", days=",".join(["1"] * 400), status=400)


def test_a_real_turn_is_counted(server, hermes):
    gate = Gate()
    hermes.model.script("count me", Usage(1000, 10), Tool("terminal", command="true"), gate, Usage(2000, 20), "Done.")
    stream = server.send("count me")
    gate.wait()

    def session():
        return next(one for one in server.get("/api/monitor")["sessions"] if one["id"] == stream.session_id)

    assert (session()["active"], session()["source"]) == (True, "web")
    gate.release()
    stream.finish()
    wait_for(lambda: session()["input"] >= 3000)
    ended = session()
    assert (ended["active"], ended["messages"], ended["tool_calls"], ended["cost"]) == (False, 4, 1, None)
    setup = wait_for(lambda: (found := server.get("/api/dashboard/setup"))["toolsets"] and found["started"] and found)
    assert "terminal" in setup["toolsets"]
    assert setup["version"].startswith(hermes.generation)
    assert 0 < time.time() - setup["started"] < DAY


def test_the_screens(make_hermes, make_server, page, phone):
    own = make_hermes(start=False)
    server = make_server(own)
    server.open(page, "dashboard")
    expect(page.get_by_text("No sessions in this period")).to_be_visible()
    own.add_session("Hello", "Hi")
    ops.add(Sample(own))
    expect(page.locator(".stat").first).to_have_text("Sessions50")
    expect(page.get_by_role("region", name="By model")).to_contain_text("scripted-b")
    screenshot(page, "dashboard")
    page.get_by_role("button", name="Cost").click()
    page.get_by_role("button", name="7 days").click()
    expect(page.get_by_role("region", name="Cost by day").get_by_role("img")).to_have_count(7)

    server.open(page, "jobs")
    own.add_session("Still working", title="From Telegram", source="telegram")
    expect(page.get_by_role("region", name="Active")).to_contain_text("From Telegram")
    screenshot(page, "jobs")
    page.get_by_role("combobox", name="Origin").select_option("cron")
    expect(page.get_by_role("region", name="Active")).to_have_count(0)

    for route, text in (("dashboard", "Tokens by day"), ("jobs", "From Telegram")):
        server.open(phone, route)
        expect(phone.get_by_role("main").get_by_text(text)).to_be_visible()
        screenshot(phone, route)


@pytest.mark.generation("0.22")
def test_the_status_bar(server, hermes, page):
    server.patch("/api/settings", {"repository": "javascript:alert(1)"}, status=400)
    server.patch("/api/settings", {"repository": "https://example.test/me/ui.git"})
    chat = server.chat(hermes.model.script("fill up", Usage(60_000), "Full.")).session_id
    server.open(page, f"chat/{chat}")
    bar = page.locator(".status-bar")
    for text in ("Connected", "scripted-a", "Steer", "30% context", "Hermes 0.22"):
        expect(bar).to_contain_text(text)
    counts = server.get("/api/status")
    hermes.add_session("One", "more")
    expect(bar).to_contain_text(f"{counts['chats'] + 1:,} chats")
    expect(bar).to_contain_text(f"{counts['memories']} memor")

    page.evaluate("() => { window.open = (url) => { window.opened = url } }")
    bar.get_by_role("button", name="Feedback").click()
    screenshot(page, "status-bar")
    page.get_by_role("menuitem", name="Report a bug").click()
    assert page.evaluate("window.opened").startswith("https://example.test/me/ui/issues/new?template=bug.yml")
