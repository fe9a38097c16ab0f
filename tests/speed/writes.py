"""A call of each route that changes something, and of those that read what it made. Each step cleans up after itself.

`api` is the stopwatch, and `server` is not timed.
"""

import json

from hermes_ui.demo.samples.swipe import sunset
from tests.support import Gate, Tool
from tests.support.jobs import finished

LEFT_OUT = {
    "They need a service outside": """
        GET /api/skill-hub, POST /api/skill-hub, POST /api/tailscale, POST /api/alerts/test, POST /api/update/check,
        POST /api/providers/{id}/sign-in, PUT /api/providers/{id}, PUT /api/messaging/{id},
        DELETE /api/messaging/{id}, POST /api/messaging/{id}/pairing, POST /api/containers/up,
        POST /api/containers/down""",
    "They install, update or restart a program": """
        POST /api/gateway/start, POST /api/gateway/restart, POST /api/restart/gateway, POST /api/restart/ui,
        POST /api/update/ui, POST /api/update/hermes, POST /api/setup/install, POST /api/setup/migrate,
        POST /api/setup/reply, POST /api/plugin, DELETE /api/plugin, DELETE /api/config/approvals/{id},
        POST /api/agents, POST /api/agents/{name}/gateway, POST /api/starter-team""",
    "They would make everybody sign in": "PUT /api/access/password",
    "They need a browser with the extension": """
        POST /api/extension/poll, POST /api/extension/commands/{id}, POST /api/extension/commands/{id}/answer""",
}


def _turns(api, server, hermes):
    def start(prompt, *steps, **fields):
        return api.post("/api/chat/start", {"message": hermes.model.script(prompt, *steps), **fields})

    def finish(run):
        server.stream("/api/chat/stream", stream_id=run["stream_id"]).finish()

    run = start("Tidy up", Tool("terminal", command=f"rm -rf {server.workspace}/nothing"), "Left.", gate := Gate())
    chat, turn = {"session_id": run["session_id"]}, {"stream_id": run["stream_id"]}
    api.first_event("/api/chat/stream", **turn)
    api.get("/api/chat/stream/status", **turn)
    with server.stream("/api/chat/stream", **turn) as events:
        asked = events.until("approval")
    queued = f"/api/chat/queue/{start('Next', 'Yes.', **chat)['stream_id']}"
    api.patch(queued, {"text": "Later"})
    api.delete(queued)
    api.post("/api/chat/approve", {**turn, "approval_id": asked["approval_id"], "choice": "deny"})
    gate.wait()
    api.post("/api/chat/pause", turn)
    gate.release()
    finish(run)
    run = api.post("/api/chat/resume", {**chat, "text": hermes.model.script("Go on", "Going.", gate := Gate())})
    gate.wait()
    api.post("/api/chat/steer", {"stream_id": run["stream_id"], "text": "Faster"})
    api.post("/api/chat/cancel", {"stream_id": run["stream_id"]})
    gate.release()
    finish(run)
    api.post("/api/alerts/none/seen")
    api.delete(f"/api/sessions/{chat['session_id']}")


def _branches(api, server, hermes):
    chat = {"session_id": "chat-3"}
    first = server.get("/api/sessions/chat-3/messages")["messages"][1]["id"]
    api.post("/api/chat/fork", {**chat, "message_id": first})
    api.post("/api/chat/branch", {**chat, "branch": "chat-3"})
    aside = api.post("/api/chat/aside", {**chat, "message": "Why?"})
    server.stream("/api/chat/stream", stream_id=aside["stream_id"]).finish()
    api.patch("/api/chat/state", {**chat, "reasoning_effort": None})


def _chat_list(api, server, hermes):
    api.patch("/api/sessions/chat-5", {"folder": "Work"})
    api.patch("/api/folders", {"folder": "Work", "name": ""})
    api.patch("/api/sessions", {"ids": ["chat-5", "chat-6"], "unread": False})
    api("after a change").get("/api/sessions")


def _files(api, server, hermes):
    space = str(server.workspace)
    made = api.post("/api/files", {"folder": space, "name": "new.html", "kind": "file"})["path"]
    version = {"If-Match": server.request("GET", "/api/files/content", query={"path": made}).headers["ETag"]}
    api.raw("/api/files/content", "PUT", "<h1>New</h1>", version, path=made)
    api.raw("/" + api.post("/api/previews", {"path": made})["url"])
    moved = api.post("/api/files/move", {"path": made, "name": "moved.html"})["path"]
    api.post(f"/api/files/trash/{api.delete('/api/files', path=moved)['id']}/restore")
    server.delete("/api/files", path=moved)
    api.delete("/api/files/trash")
    uploaded = api.raw("/api/upload", "POST", b"x" * 100_000, name="notes.txt", workspace=space).json["path"]
    api.post("/api/attachments", {"path": uploaded, "uploaded": True})
    api.delete("/api/attachments", path=uploaded)
    api.raw("/api/files/table", "POST", "name,count\n" + "a,1\n" * 500)
    api.post("/api/files/allow", {"path": f"{space}/file-0.py"})
    added = api.post("/api/spaces", {"path": f"{space}/project-1"})
    api.post("/api/spaces/choose", {"text": added["name"]})
    api.patch(f"/api/spaces/{added['id']}", {"name": "One"})
    api.delete(f"/api/spaces/{added['id']}")


def _terminal(api, server, hermes):
    terminal = f"/api/terminals/{api.post('/api/terminals', {'kind': 'shell'})['id']}"
    api.raw(f"{terminal}/input", "POST", "true\n", writer="bench", seq=1)
    api.first_event(f"{terminal}/output")
    api.delete(terminal)


def _memory(api, server, hermes):
    api.patch("/api/memory/memory", {"before": "", "after": "Likes tea."})
    api.post(f"/api/memory/memory/history/{server.get('/api/memory/memory/history')['changes'][0]['id']}/undo")
    stored = server.request("GET", "/api/memory/memory")
    api.raw("/api/memory/memory", "PUT", stored.body, {"If-Match": stored.headers["ETag"]})
    api.put("/api/agents/default/soul", server.get("/api/agents/default/soul"))


def _devices(api, server, hermes):
    api.delete(f"/api/devices/{api.post('/api/devices', {'name': 'Script'})['id']}")
    api.post("/api/login", {"code": api.post("/api/access/links")["url"].rpartition("/")[2]})
    api.post("/api/remember")
    api.bearing(server.post("/api/devices", {"name": "Script"})["token"]).post("/api/logout")
    api.delete("/api/devices")


def _decks(api, server, hermes):
    api.patch("/api/settings", {"decks": True})
    picture = server.workspace / "sunset.png"
    picture.write_bytes(sunset(0.5))
    plugin = api.bearing(json.loads((server.home / "hermes-ui/bridge/link.json").read_text())["token"])
    plugin.post("/api/plugin/events", {"events": []}, agent="default")
    cards = [{"text": f"Card {number}", "media": str(picture)} for number in range(20)]
    call = {"session_id": "chat-1", "arguments": {"title": "Skies", "cards": cards}}
    made = plugin.post("/api/plugin/tools/swipe_publish", call, agent="default")["result"]
    own, linked = f"/api/decks/{made['deck_id']}", f"/api/swipe/{made['link'].rpartition('/')[2]}"
    api.first_event(f"{linked}/events")
    for deck in (own, linked):
        api.get(deck)
        api.raw(f"{deck}/media/1")
        api.patch(deck, {"card": 1, "verdict": "keep"})
        api.post(f"{deck}/finish")
    api.delete(own)
    server.patch("/api/settings", {"decks": False})


def _shared_browser(api, server, hermes):
    server.patch("/api/settings", {"browser": True})
    asked = api.post("/api/extension/pair")
    api.post("/api/browser/pair", {"code": asked["code"]})
    extension = api.bearing(asked["token"])
    extension.post("/api/extension/hello")
    api.post("/api/browser/off")
    extension.post("/api/extension/off", {"session": "one"})
    extension.post("/api/extension/unpair")
    server.patch("/api/settings", {"browser": False})


def _skills(api, server, hermes):
    skill = {"name": "brew", "description": "Make tea.", "instructions": "Boil water."}
    path = f"/api/skills/{api.post('/api/skills', skill)['id']}"
    api.patch(path, {"enabled": True})
    api.raw(f"{path}/files/references/leaves.md", "PUT", "Green.")
    api.post(f"/api/skill-trash/{api.delete(f'{path}/files/references/leaves.md')['trashed']}/restore")
    api.delete(f"/api/skill-trash/{api.delete(path)['trashed']}")


def _jobs(api, server, hermes):
    api.get("/api/cron-preview", schedule="0 9 1 1 *")
    job = f"/api/cron/{api.post('/api/cron', {'name': 'New', 'schedule': '0 9 1 1 *', 'prompt': 'Greet.'})['id']}"
    api.patch(job, {"name": "New Year"})
    api.post(f"{job}/pause")
    api.post(f"{job}/resume")
    running = api.post(f"{job}/run")
    api.get(f"/api/jobs/{running['job']}")
    api.post(f"/api/jobs/{running['job']}/cancel")
    finished(server, running)
    api.delete(job)


def _configuration(api, server, hermes):
    before = server.request("GET", "/api/config/text").body
    api.put("/api/config/approvals", {"mode": "manual"})
    api.post("/api/health/summary-url")
    api.post("/api/mcp", {"name": "none", "command": "true"})
    api.post("/api/mcp/none/test")
    api.patch("/api/mcp/none", {"enabled": False})
    api.delete("/api/mcp/none")
    provider = api.post("/api/providers", {"name": "Local", "url": hermes.model.url})["id"]
    model = {"model": api.get(f"/api/provider-models/{provider}")["models"][0]}
    api.post(f"/api/providers/{provider}/test", model)
    api.put("/api/models/vision", {"provider": "auto", "model": ""})
    api.delete(f"/api/providers/{provider}")
    api.raw("/api/config/text", "PUT", before, {"If-Match": server.request("GET", "/api/config/text").headers["ETag"]})
    api.post("/api/containers")


def _teams(api, server, hermes):
    server.post("/api/agents", {"name": "second"})
    members = {"members": ["default", "second"]}
    channel = api.post("/api/channels", {"name": "talk", **members})["id"]
    api.get(f"/api/channels/{channel}")
    api.patch(f"/api/channels/{channel}", members)
    server.delete(f"/api/sessions/{channel}")
    team = api.post("/api/teams", {"name": "Crew", "goal": "Ship.", "manager": "default", **members})["id"]
    api.post(f"/api/teams/{team}/channel")
    api.delete(f"/api/teams/{team}")
    api.delete("/api/agents/second")


def _backup(api, server, hermes):
    finished(server, api.post("/api/backups"))
    backup = f"/api/backups/{server.get('/api/backups')['backups'][0]['name']}"
    api("its first megabyte").raw(backup, headers={"Range": "bytes=0-999999"})


QUICK = (_chat_list, _files, _terminal, _memory, _devices, _decks)
SLOW = (_shared_browser, _branches, _turns, _skills, _jobs, _configuration, _teams, _backup)
"""They wait for Hermes, or have a rate limit, so each is taken once."""
