"""Hostile text, put wherever a user, a model or a file can put text, stays text in the page, exports and headers."""

import json
import random
import re
import sqlite3
import subprocess
from contextlib import closing, suppress
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

from hermes_ui.sessions.inert import inert
from tests.support import REPO, tool_rows, wait_for
from tests.support.client import Client


def tag(place):
    """Fit for a file's name too."""
    return f"<img src=x onerror=pwn({place})>"


def hostile(place):
    far = "http://far.test:9"
    return f"\"'>{tag(place)}</title></pre><script>pwn()</script> [a](javascript:pwn()) ![b]({far}/b) {{name}} $&"


ACTIVE = """() => [...document.querySelectorAll("[onerror], [src*='far.test'], [href^='javascript' i], script")]
    .filter((one) => !one.matches("script") || one.text == "pwn()").map((one) => one.outerHTML)"""
TEXTS = "() => document.body.textContent + [...document.querySelectorAll('input, textarea')].map((one) => one.value)"
TABLE = f'name,sum\n{tag("cell")},-5\n=1+1,"=HYPERLINK(""a"",""b"")"\n@SUM(A1),-2+3|x!y'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def fill(server):
    """Gives each screen's address, and the places that it shows."""
    home = server.home
    work = tool_rows("terminal", {"command": hostile("argument")}, hostile("result"))
    reply = {
        "role": "assistant",
        "content": f"{hostile('reply')}\n\n```csv\n{TABLE}\n```",
        "reasoning": hostile("reasoning"),
    }
    title = f'{tag("title")}"\r\nX-Pwned: 1'
    server.chat_id = chat = server.hermes.add_session(hostile("prompt"), *work, reply, title=title)
    server.patch(f"/api/sessions/{chat}", {"folder": tag("folder")})
    server.file = write(server.workspace / f'{tag("file")}";.md', hostile("content"))
    server.patch("/api/spaces/1", {"name": tag("space")})
    write(home / "logs/agent.log", f"2027-01-01 00:00:00,000 ERROR [{chat}] agent.x: {hostile('log')}\n")
    front = f"---\nname: {json.dumps(tag('skill'))}\ndescription: {json.dumps(hostile('skill'))}\n---\n"
    write(home / "skills/a/SKILL.md", front + hostile("instructions"))
    write(home / "memories/MEMORY.md", hostile("memory"))
    write(home / "profiles/luna/SOUL.md", f"Role: {hostile('role')}")
    job = {"id": "a" * 12, "name": hostile("job"), "prompt": hostile("job"), "next_run_at": "2090-01-01T09:00:00+00:00"}
    write(home / "cron/jobs.json", json.dumps({"jobs": [{**job, "schedule": {"kind": "interval", "minutes": 60}}]}))
    write(
        home / f"cron/output/{job['id']}/2027-01-01_00-00-00.md", f"# Cron Job: a\n\n## Response\n\n{hostile('answer')}"
    )
    servers = {hostile("server"): {"command": hostile("server"), "enabled": False}}
    server.hermes.configure({})
    write(home / "config.yaml", f"{(home / 'config.yaml').read_text()}mcp_servers: {json.dumps(servers)}\n")
    with closing(sqlite3.connect(home / "hermes-ui/ui.db", timeout=60)) as db, db:
        db.execute("UPDATE teams SET name = ?, goal = ?", (hostile("team"), hostile("goal")))
    server.post("/api/devices", {"name": tag("device")})
    server.post("/api/plugin", {"decks": True})
    wait_for((link := home / "hermes-ui/bridge/link.json").exists)
    plugin = Client(server.port, {"Authorization": f"Bearer {json.loads(link.read_text())['token']}"})
    call = {"session_id": chat, "arguments": {"title": hostile("deck"), "cards": [{"text": hostile("card")}]}}
    deck = plugin.post("/api/plugin/tools/swipe_publish", call, agent="default")["result"]
    [skill] = server.get("/api/skills")["skills"]
    return {
        f"chat/{chat}": "prompt reply reasoning argument result title folder",
        "files": "file space",
        f"files?file={quote(str(server.file))}": "content",
        "spaces": "space",
        "health": "",
        f"skills/{skill['id']}": "skill instructions",
        "memory": "memory",
        f"cron/{job['id']}": "job answer",
        "agents": "role",
        "teams": "team goal",
        "mcp": "server",
        "jobs": "title",
        "tasks": "",
        "decks": "deck",
        "settings/remote": "device",
        "terminal/logs": "log",
        deck["link"].partition("#/")[2]: "deck card",
    }


def test_hostile_text_stays_text(lived_in, make_context):
    server = lived_in(DRILL_SEALED=None)
    screens = fill(server)
    # Without the content security policy, which is the second line of defence.
    page = make_context(bypass_csp=True, extra_http_headers=server.headers).new_page()
    pwned = []
    page.expose_function("pwn", lambda *place: pwned.append(place))
    page.route(re.compile(r"far\.test|/x$"), lambda route: (pwned.append(route.request.url), route.abort()))

    def check(places):
        def missing():
            for fold in page.locator("article [aria-expanded=false]:not([aria-haspopup])").all()[:1]:
                fold.click()
            shown = page.evaluate(TEXTS)
            return [place for place in places if tag(place) not in shown]

        with suppress(AssertionError):
            wait_for(lambda: not missing())
        assert (missing(), page.evaluate(ACTIVE), pwned) == ([], [], []), page.url

    for screen, places in screens.items():
        server.open(page, screen)
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        if screen.endswith("logs"):
            page.get_by_role("button", name="Agent", exact=True).click()
        check(places.split())

    page.goto("about:blank")
    server.open(page, f"chat/{server.chat_id}").get_by_role("article").get_by_role("button", name="Preview").click()
    expect(page.get_by_role("cell", name=tag("cell"))).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download", exact=True).click()
    assert saved.value.path().read_text() == re.sub(r"(=1|=H|@|-2)", r"'\1", TABLE)

    def download(path, /, **query):
        reply = server.request("GET", path, query=query)
        header = reply.headers["Content-Disposition"]
        named = re.fullmatch(r"""attachment; filename="[\w. -]+"; filename\*=UTF-8''([\w%.~-]+)""", header, re.ASCII)
        assert named and "X-Pwned" not in reply.headers, header
        return reply, unquote(named[1])

    assert download("/api/files/content", path=server.file, download=1)[1] == server.file.name
    export = f"/api/sessions/{server.chat_id}/export"
    assert download(export, format="json")[0].json["messages"][0]["parts"][0]["text"] == hostile("prompt")
    page.goto("about:blank")
    html = re.sub("<meta http-equiv[^>]*>", "", download(export, format="html")[0].text)
    for document in (html, *rendered([download(export, format="md")[0].text])):
        page.set_content(document)
        check(screens[f"chat/{server.chat_id}"].split()[:-1])


def rendered(texts):
    """As a viewer would that lets HTML through."""
    code = 'import { marked } from "marked"; import { readFileSync } from "fs";'
    code += "console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((text) => marked(text))))"
    command = ["node", "--input-type=module", "-e", code]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts).encode(), cwd=REPO / "hermes_ui/web"))


def test_no_text_is_active_in_exported_markdown():
    chance = random.Random(1)
    marks = [*'`|\\\n *[]()!"<\t', "\n", "\n", "``", "```", "~~~", "    ", "- ", "> ", "\n|a|\n|-|\n", "http://a.test/"]
    marks += ["<x>", "<x>", "![a](http://a.test/)", "[a](x:y)", "\n[a]: x:y\n", "[a]", "<x:y>"]
    texts = ["".join(chance.choices(marks, k=12)) for _ in range(3000)]
    for text, html in zip(texts, rendered([f"{inert(text)}\n\n# End" for text in texts])):
        assert not re.search('<x|<img|href="(?!http|mailto)', html) and html.endswith("<h1>End</h1>\n"), (text, html)


@pytest.mark.parametrize(
    "text",
    [
        "Use `<div>` or ``a`b``, **bold**, a < b, [site](https://a.test/x_(y)) and 请看`<设置>`",
        "1. Run:\n\n   ```html\n   <p>![a](b)</p>\n   ```\n2. Done",
        "| a | b |\n|---|---|\n| `x` | ~~y~~ |",
    ],
)
def test_ordinary_markdown_is_exported_as_it_is(text):
    assert inert(text) == text
