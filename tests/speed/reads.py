"""A call of each route that reads what a home already has. `api` is the stopwatch, and `server` is not timed."""

from datetime import date

from tests.support import wait_for

from . import untuned
from .home import RARE_CHINESE, RARE_WORD, ChineseProse, Prose

_PLAIN = """
    / /hermes-ui.html /hermes-ui.js /vendor/locales/first/zh
    /vendor/fonts.js /health /manifest.webmanifest /app/worker.js /api/settings /api/gateway
    /api/status /api/login /api/access /api/devices /api/tailscale /api/chat/models /api/chat/personalities
    /api/plugin /api/alerts /api/spaces /api/spaces/folders /api/files/trash /api/terminals /api/skill-trash
    /api/memory /api/memory/memory /api/memory/memory/history /api/mcp
    /api/tasks /api/dashboard/usage /api/monitor /api/providers /api/config/text
    /api/config/approvals /api/backups /api/about /api/setup /api/agents /api/agents/default/soul /api/messaging
    /api/containers /api/channels /api/teams /api/decks /api/browser /api/browser/extension.zip
"""


def read_all(api, server, options):
    api.first_event("/api/events")
    api.get("/api/sessions")
    api.by_detour("api/sessions")
    for path in _PLAIN.split():
        api.raw(path)
    # Each of these has the gateway list its toolsets. The first time, it answers nothing else meanwhile.
    for path in ("/api/health", "/api/dashboard/setup", "/api/mcp/toolsets", "/api/mcp/web-extract"):
        api.raw(path)
    wait_for(lambda: not server.get("/api/mcp/toolsets")["pending"])
    api("the editor").raw("/vendor/editor.js")
    _search(api, options)
    for chat, case in {"long": "", **(untuned.CHATS if options.untuned else {})}.items():
        _chat(api(case), chat)
    _files(api, server.workspace)
    _logs(api)
    _skills(api)
    _jobs(api)
    if options.untuned:
        everyone = ",".join(agent["name"] for agent in server.get("/api/agents", brief=1)["agents"])
        api("all agents").get("/api/tasks", agents=everyone)
        api("all agents").get("/api/cron/calendar", first=date.today().replace(day=1), days=42, agents=everyone)


def _search(api, options):
    words = {"a rare word": RARE_WORD, "a common word": Prose(options.seed).vocabulary[8]}
    if options.untuned:
        words["two rare Chinese characters"] = RARE_CHINESE
        words["one rare Chinese character"] = RARE_CHINESE[1]
        words["one common Chinese character"] = ChineseProse(options.seed).vocabulary[0]
        words["three Chinese characters"] = f"只{RARE_CHINESE}"
    for case, word in words.items():
        assert api(case).get("/api/sessions", q=word, limit=20)["sessions"]


def _chat(api, chat):
    page = api.get(f"/api/sessions/{chat}/messages")
    api.get(f"/api/sessions/{chat}")
    api.get("/api/chat/state", session_id=chat)
    calls = [part["call_id"] for message in page["messages"] for part in message["parts"] if part["kind"] == "tool"]
    api.get(f"/api/sessions/{chat}/tools/{calls[-1]}")
    for artifact in api.get("/api/artifacts", session_id=chat)["artifacts"]:
        if not artifact["path"]:
            api.get(f"/api/artifacts/{artifact['id']}", session_id=chat)
    api.raw(f"/api/sessions/{chat}/export", format="html")
    api.post("/api/session/health", {"session_id": chat})


def _files(api, space):
    api.get("/api/files", path=space)
    api("a full page").get("/api/files", path=space / "inbox")
    api.get("/api/files/find", path=space, q="file-499")
    api.get("/api/files/info", path=space / "file-0.py")
    api.raw("/api/files/content", path=space / "file-0.py")
    api.get("/api/files/window", path=space / "build.log", page=20)
    api.get("/api/files/table", path=space / "figures.csv")
    api.get("/api/files/git", path=space / "project-0")
    api.get("/api/files/diff", path=space / "project-0/part-5/file-50.py")
    api.raw("/api/files/zip", path=space / "project-0/part-0")


def _logs(api):
    api.get("/api/logs", name="all")
    api("a word that is in none").get("/api/logs", name="agent", q=RARE_WORD)
    api.first_event("/api/logs/stream", name="agent")


def _skills(api):
    api.get("/api/skills")
    api.get("/api/skills/skill-7")
    api.raw("/api/skills/skill-7/files/SKILL.md")


def _jobs(api):
    job = next(job["id"] for job in api.get("/api/cron")["jobs"] if job["name"] == "Job 0")
    output = api.get(f"/api/cron/{job}/runs")["runs"][0]["output"]
    api.get(f"/api/cron/{job}/output/{output}")
    api.get("/api/cron/calendar", first=date.today().replace(day=1), days=42)
