import contextlib
import re
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for

KEY = "sk-or-v1-" + "0123456789abcdef" * 2


def line(second, text, level="INFO"):
    return f"2027-01-03 01:37:{second:02},119 {level} agent.loop: {text}"


@pytest.fixture
def server(make_server):
    server = make_server()
    (server.home / "logs").mkdir()
    return server


def write(server, name, *lines, end="\n"):
    with open(server.home / f"logs/{name}.log", "ab") as file:
        file.write(("\n".join(lines) + end).encode())


def test_logs_are_merged_by_time_and_filtered(server):
    failure = [line(3, "It broke", "ERROR"), "  File x.py", "ValueError: Größe"]
    write(server, "agent", line(1, "same"), line(1, "same"), line(2, "up"), *failure, line(4, "slow", "WARNING"))
    write(server, "gateway", line(2, "up") + "\r")
    write(server, "errors", *failure)
    write(server, "agent", '2027-01-03 01:37:05,119 INFO aiohttp.access: ::1 [x] "GET /p/pip/v1/models HTTP/1.1" 200 9')
    merged = server.get("/api/logs", name="all", q="2027-01-03 01:37")
    assert merged["lines"] == [line(1, "same"), line(1, "same"), line(2, "up"), *failure, line(4, "slow", "WARNING")]
    assert merged["sources"] == ["agent", "agent", "gateway", "errors", "errors", "errors", "agent"]
    assert server.get("/api/logs", name="agent", level="warning")["levels"] == ["error"] * 3 + ["warning"]
    assert server.get("/api/logs", name="agent", q="GRÖßE")["lines"] == failure
    assert server.get("/api/logs", name="agent", limit=1)["lines"] == [line(4, "slow", "WARNING")]
    assert "listens on port" in "".join(server.get("/api/logs", name="ui")["lines"])


def test_a_shared_gateways_records_go_to_the_agent_that_they_name_or_to_none(server):
    homes = {"default": server.home, "luna": server.home / "profiles/luna"}
    for agent, home in homes.items():
        home.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(home / "state.db")) as db, db:
            db.execute("CREATE TABLE sessions AS SELECT ? AS id", (f"chat_of_{agent}",))
    records = {
        "default": [
            "[chat_of_default] agent.turn_context: turn: msg='session=chat_of_luna (profile: luna)'",
            "agent.loop: Turn ended: session=chat_of_default",
        ],
        "luna": [
            "[chat_of_luna] tools.terminal_tool: ran",
            'aiohttp.access: 127.0.0.1 [x] "POST /p/luna/v1/runs HTTP/1.1" 202',
            "gateway.run: ✓ telegram connected (profile: luna)",
            "gateway.run: Profile 'luna' took over session=chat_of_default",
        ],
        "shared": [
            "run_agent: client created model=secret-model",
            "[chat_of_luna] gateway.run: on a thread that Luna used before",
            "gateway.run: inbound message: msg='(profile: luna) session=chat_of_luna'",
            "[chat_deleted] agent.loop: API call",
        ],
    }
    lines = {owner: [f"2027-01-03 01:37:01,119 INFO {text}" for text in records[owner]] for owner in records}
    write(server, "agent", *(text for owned in lines.values() for text in owned))
    for agent in homes:
        assert server.get("/api/logs", agent=agent, q="01:37:01,119")["lines"] == lines[agent]
        assert server.get("/api/logs", agent=agent, name="shared")["lines"] == lines["shared"]

    errors = {owner: owned[0].replace(" INFO ", " ERROR ") for owner, owned in lines.items()}
    write(server, "errors", *errors.values())
    for agent in homes:
        assert server.get("/api/health", agent=agent)["errors"] == [errors[agent], errors["shared"]]


def test_only_the_listed_files_are_shown(server):
    assert server.get("/api/logs", name="agent")["lines"] == []
    write(server, "other", line(1, "private"))
    for name in ("other", "../.env", "agent.log"):
        assert "gateway" in server.get("/api/logs", name=name, status=400)["error"]["message"]
    server.get("/api/logs/stream", level="loud", status=400)
    (server.home / "logs/agent.log").symlink_to("other.log")
    server.get("/api/logs", name="agent", status=403)
    assert server.stream("/api/logs/stream", name="agent").finish().types == ["error"]


def test_secrets_are_removed_also_when_split_or_searched_for(server):
    (server.home / ".env").write_text("ODD_API_KEY=plain-words-nobody-guesses\n")
    write(server, "agent", line(1, f"with {KEY} and plain-words-\x1b[1mnobody-guesses"))
    assert server.get("/api/logs", name="agent")["lines"] == [line(1, "with [redacted] and [redacted]")]
    assert server.get("/api/logs", name="agent", q="plain-words-no")["lines"] == []
    write(server, "agent", line(2, "half plain-words"), end="")
    with server.stream("/api/logs/stream", name="agent") as stream:
        assert len(stream.until("last")["lines"]) == 1
        write(server, "agent", "-nobody-guesses")
        assert stream.until("added")["lines"] == [line(2, "half [redacted]")]


def test_it_follows_creation_rotation_and_truncation(server):
    log = server.home / "logs/agent.log"
    with server.stream("/api/logs/stream", name="agent") as stream:

        def read_to(text):
            lines = []
            while not lines or not lines[-1].endswith(text):
                lines += stream.until("added")["lines"]
            return lines

        assert stream.until("last")["lines"] == []
        write(server, "agent", line(1, "first"))
        assert read_to("first") == [line(1, "first")]
        write(server, "agent", line(2, "last of the old file"))
        log.rename(log.with_name("agent.log.1"))
        write(server, "agent", line(3, "first of the new file"))
        assert read_to("new file") == [line(2, "last of the old file"), line(3, "first of the new file")]
        log.write_text(line(4, "cut") + "\n")
        assert read_to("cut") == [line(4, "cut")]


def test_only_the_end_of_a_huge_log_is_read(server):
    write(server, "agent", line(1, "needle at the start"))
    with open(server.home / "logs/agent.log", "ab") as file:
        file.truncate(2**30)
    write(server, "agent", "", line(2, "needle"), *(line(3, f"hay {n}") for n in range(20_000)))
    assert server.get("/api/logs", name="agent")["lines"] == [line(3, f"hay {n}") for n in range(19_500, 20_000)]
    assert server.get("/api/logs", name="agent", q="needle")["lines"] == [line(2, "needle")]
    several_blocks = server.get("/api/logs", name="agent", limit=5000)["lines"]
    assert several_blocks == [line(3, f"hay {n}") for n in range(15_000, 20_000)]


@pytest.mark.parametrize("length", [70_000, 300_000, 900_000])
def test_a_very_long_line_is_shown_cut_between_its_neighbours(server, length):
    lines = [line(1, "before"), line(2, "long " * (length // 5)), line(3, "after")]
    write(server, "agent", *lines)
    assert server.get("/api/logs", name="agent")["lines"] == [lines[0], lines[1][:4000] + "…", lines[2]]


@pytest.mark.parametrize("after", [60_000, 130_000])
def test_a_key_deep_in_a_long_record_is_hidden_whole(server, after):
    key = ["-----BEGIN PRIVATE KEY-----", *["c2VjcmV0" * 8] * 40, "-----END PRIVATE KEY-----"]
    filler = ["." * 99] * (after // 100)
    write(server, "agent", line(1, "before"), line(2, "dump"), *filler, *key, *filler)
    shown = server.get("/api/logs", name="agent", limit=5000)["lines"]
    assert shown == [line(1, "before"), line(2, "dump"), *filler, "[redacted]", *filler]


def test_the_logs_of_a_real_gateway_are_understood(hermes, make_server):
    server = make_server(hermes)
    chat = server.chat("Hello").session_id
    found = wait_for(lambda: server.get("/api/logs", name="agent", q=chat)["lines"])
    assert re.match(r"[\d-]{10} [\d:,]{12} [A-Z]+ ", found[0])
    assert "gateway" in server.get("/api/logs", name="all", limit=5000)["sources"]


def test_the_logs_on_the_page(server, page, phone):
    write(server, "agent", *(line(1, f"API call #{n}: model=scripted-a in=1658 out=10") for n in range(200)))
    write(server, "agent", line(2, "<img src=x onerror=alert(1)> is slow", "WARNING"), line(3, KEY, "ERROR"))
    server.open(page, "terminal/logs")
    lines = page.get_by_role("region", name="Log lines")
    page.get_by_role("button", name="Agent", exact=True).click()
    expect(page.get_by_text("202 lines")).to_be_visible()
    expect(lines.get_by_text("[redacted]")).to_be_in_viewport()
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    screenshot(page, "logs")

    page.get_by_role("button", name="Pause").click()
    write(server, "agent", line(4, "while paused"))
    assert server.get("/api/logs", name="agent", q="paused")["lines"]
    expect(page.get_by_text("Paused", exact=True)).to_be_visible()
    expect(lines).not_to_contain_text("while paused")
    page.get_by_role("button", name="Resume").click()
    expect(lines.get_by_text("while paused")).to_be_in_viewport()

    page.get_by_label("Level").select_option("warning")
    expect(page.get_by_text("2 lines", exact=False).filter(has_not_text="202")).to_be_visible()
    page.get_by_label("Search the log").fill("slow")
    expect(lines).to_have_text("01:37:02 WARNING agent.loop: <img src=x onerror=alert(1)> is slow")

    server.kill()
    expect(page.get_by_text("Not connected")).to_be_visible()
    write(server, "agent", line(5, "slow again", "ERROR"))
    server.start()
    expect(lines).to_contain_text("slow again")

    page.get_by_label("Search the log").fill("")
    page.get_by_label("Level").select_option("debug")
    page.get_by_role("link", name="Files").first.click()
    page.keyboard.type("gl")
    expect(page.get_by_role("tabpanel", name="Logs")).to_contain_text("slow again")
    screenshot(page, "logs-panel")
    expect(server.open(phone, "terminal/logs").get_by_text("slow again")).to_be_visible()
    screenshot(phone, "logs")
