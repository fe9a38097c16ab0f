"""What the model is really sent for each kind of file."""

import base64
import re
from pathlib import Path

import pytest

from tests.support import Gate, wait_for
from tests.support.documents import pdf, png


def attach(server, name, data, **fields):
    path = server.request("POST", "/api/upload", data, query={"name": name}).json["path"]
    return server.post("/api/attachments", {"path": path, "uploaded": True, **fields})["path"]


def images(request):
    content = request.messages[-1]["content"]
    return [] if isinstance(content, str) else [part["image_url"]["url"] for part in content if "image_url" in part]


def test_documents_arrive_as_text_and_stay_in_the_history(server, hermes):
    files = {
        "季度 résumé 🙂.csv": "\ufeffname;cost\r\nGröße;4\r\n".encode(),
        "notes.md": b"```\nfenced\n```\n",
        "letter.rtf": rb"{\rtf1\ansi{\fonttbl{\f0 Arial;}}Dear {\b caf\'e9}\par}",
        "clip.mp4": b"\0\0\0\x18ftypmp42 never shown",
        "old.txt": "Größe never shown".encode("latin-1"),
    }
    paths = [attach(server, name, data) for name, data in files.items()]
    paths.append(attach(server, "paper.pdf", pdf("x"), text="The paper's words."))
    chat = server.chat("Read these", attachments=paths).session_id
    prompt = hermes.model.sent("Read these")[-1].prompt
    assert f"{paths[0]} (text/csv, 25 bytes)]\n```\nname;cost\nGröße;4\n```" in prompt
    assert "````\n```\nfenced\n```\n````" in prompt
    assert "```\nDear café\n```" in prompt
    assert f"{paths[3]} (video/mp4, 24 bytes)" in prompt
    assert "The paper's words." in prompt
    assert "never shown" not in prompt

    Path(paths[0]).unlink()
    server.chat("And the cost?", session_id=chat)
    assert "Größe;4" in hermes.model.sent("And the cost?")[-1].text
    server.restart()
    first = server.get(f"/api/sessions/{chat}/messages")["messages"][0]
    assert first["parts"][0] == {"kind": "text", "text": "Read these"}
    assert first["parts"][4] == {
        "kind": "attachment",
        "path": paths[3],
        "name": "clip.mp4",
        "type": "video/mp4",
        "size": 24,
    }
    server.chat("Once more", session_id=chat, replace=first["id"])
    assert "Größe;4" in hermes.model.sent("Once more")[-1].prompt


def test_a_vision_model_gets_the_image_and_a_long_text_says_where_it_was_cut(server, seeing):
    rows = "".join(f"row {number}\n" for number in range(50_000))
    paths = [attach(server, "long.log", rows), attach(server, "misnamed.jpg", png()), attach(server, "b.txt", "short")]
    server.chat(seeing.model.script("Look", "Seen"), attachments=paths)
    request = seeing.model.sent("Look")[-1]
    assert images(request) == ["data:image/png;base64," + base64.b64encode(png()).decode()]
    shown = int(re.search(rf"first (\d+) characters follow: read the rest from {paths[0]}\]", request.prompt)[1])
    assert 110_000 < shown <= 120_000
    assert f"```\n{rows[:shown]}\n```" in request.prompt
    assert "```\nshort\n```" in request.prompt


def test_any_other_model_gets_a_description_from_the_chosen_helper(server, hermes):
    config = hermes.home / "config.yaml"
    before = config.read_bytes()
    try:
        server.put("/api/models/vision", {"provider": "custom", "model": "scripted-b"})
        server.chat("Describe", attachments=[attach(server, "a.png", png(color=(1, 2, 3)))])
    finally:
        config.write_bytes(before)
    request = hermes.model.sent("Describe")[-1]
    assert not images(request)
    assert "A scripted description of the image." in request.prompt
    assert [side.body["model"] for side in hermes.model.side_requests if images(side)] == ["scripted-b"]


@pytest.mark.generation("0.22")
def test_an_image_that_goes_while_its_message_waits_is_reported(server, seeing):
    gate, path = Gate(), attach(server, "a.png", png())
    seeing.model.script("Hold on", gate, "Done")
    running = server.send("Hold on")
    gate.wait()
    waiting = server.post(
        "/api/chat/start", {"message": "Late", "session_id": running.session_id, "attachments": [path]}
    )
    server.delete("/api/attachments", path=path)
    Path(path).unlink()  # it is still there, since it was sent
    gate.release()
    running.finish()
    server.stream("/api/chat/stream", stream_id=waiting["stream_id"]).finish()
    assert "was removed or replaced" in seeing.model.sent("Late")[-1].prompt


@pytest.mark.generation("0.22")
def test_a_deleted_chat_takes_the_uploads_that_no_other_has(server, hermes):
    own, shared = attach(server, "own.txt", "a"), attach(server, "shared.txt", "b")
    chat = server.chat("Both", attachments=[own, shared]).session_id
    server.chat("One", attachments=[shared])
    server.delete(f"/api/sessions/{chat}")
    server.stop()
    assert Path(own).exists()
    with hermes.state() as state:  # an hour passes, and with it the time for Undo
        state.db.execute("UPDATE messages SET timestamp = timestamp - 3600 WHERE session_id = ?", (chat,))
    server.sql("UPDATE chat_marks SET deleted_at = deleted_at - 3600")
    server.start()
    wait_for(lambda: server.request("GET", f"/api/sessions/{chat}/messages").status == 404)
    assert not Path(own).exists()
    assert Path(shared).exists()


def test_what_may_not_be_attached_is_refused_before_anything_is_sent(make_server):
    server = make_server()
    large = attach(server, "large.png", png() + bytes(6_000_000))
    (server.home / ".env").write_text("KEY=1")
    (server.root / "outside.txt").write_text("x")
    (server.workspace / "link.txt").symlink_to(server.home / ".env")
    refused = {server.home / ".env": 403, server.workspace / "link.txt": 403, server.root / "outside.txt": 403}
    refused.update({server.workspace / "missing": 404, server.workspace: 400})
    for path, status in refused.items():
        server.post("/api/attachments", {"path": str(path)}, status=status)
        server.post("/api/chat/start", {"message": "x", "attachments": [str(path)]}, status=status)
    assert (
        "6 MB"
        in server.post("/api/chat/start", {"message": "", "attachments": [large]}, status=413)["error"]["message"]
    )
    assert server.get("/api/sessions")["sessions"] == []


def test_only_an_unchanged_upload_goes_with_its_chip(make_server):
    server = make_server()
    upload, edited, own = attach(server, "a.txt", "a"), attach(server, "b.txt", "b"), server.workspace / "own.txt"
    Path(edited).write_text("the agent's work")
    own.write_text("mine")
    reused = attach(server, "c.txt", "c")
    for from_files in (own, reused):
        server.post("/api/attachments", {"path": str(from_files)})
    for path in (upload, edited, own, reused):
        server.delete("/api/attachments", path=str(path))
    assert [Path(path).exists() for path in (upload, edited, own, reused)] == [False, True, True, True]


def test_a_gigabyte_streams_to_the_workspace(make_server):
    server = make_server()
    status = Path(f"/proc/{server.process.pid}/status")

    def peak():
        return int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) * 1024

    before = peak()
    path = Path(attach(server, "film.mov", (bytes(2**20) for _ in range(1024))))
    size = path.stat().st_size
    path.unlink()
    assert (path.parent, size) == (server.workspace / "uploads", 2**30)
    assert peak() - before < 20_000_000
