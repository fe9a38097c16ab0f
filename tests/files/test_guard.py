"""Every route that touches a file answers to the one guard."""

import io
import os
import zipfile

import pytest

from tests.support.git import git

from .helpers import write

SECRET = b"s3cret-value-0123456789"
READING = ("content", "info", "window", "table", "diff")


def statuses(ui, path):
    """What each way of reading, copying or changing `path` answers."""
    path = str(path)
    answers = [ui.request("GET", f"/api/files/{route}", query={"path": path}) for route in READING]
    answers += [
        ui.request("PUT", "/api/files/content", b"x", query={"path": path}, headers={"If-Match": "*"}),
        ui.request("POST", "/api/previews", json={"path": path}),
    ]
    assert not any(SECRET in answer.body for answer in answers)
    return {answer.status for answer in answers}


def zipped(ui, folder):
    archive = zipfile.ZipFile(io.BytesIO(ui.request("GET", "/api/files/zip", query={"path": folder}).body))
    assert archive.testzip() is None
    return {name: archive.read(name) for name in archive.namelist()}, archive.comment.decode()


def test_links_that_leave_the_space_are_refused_and_those_that_stay_open(ui):
    outside = write(ui.root / "outside" / "plan.txt", SECRET)
    write(ui.workspace / "docs" / "a.txt", "inside")
    for name, target in {"out": outside.parent, "out.txt": outside, "in": "docs", "loop": "loop"}.items():
        (ui.workspace / name).symlink_to(target)
    (ui.workspace / "dangling").symlink_to(outside.with_name("new.txt"))
    sibling = write(ui.root / "hermes-workspace-2" / "a.txt", SECRET)

    for path in ("out/plan.txt", "out.txt", "out/new.txt", "dangling", "../outside/plan.txt", sibling):
        assert statuses(ui, ui.workspace / path) == {403}, path
    out = str(ui.workspace / "out")
    for route in ("files", "files/find", "files/zip", "files/git"):
        ui.get(f"/api/{route}", path=out, status=403)
    ui.post("/api/files", {"folder": out, "name": "x", "kind": "file"}, status=403)
    ui.post("/api/files", {"folder": str(ui.workspace), "name": "out/x", "kind": "folder"}, status=403)
    ui.post("/api/files/move", {"path": str(ui.workspace / "docs"), "folder": out}, status=403)
    ui.post("/api/files/move", {"path": f"{out}/plan.txt", "folder": str(ui.workspace)}, status=403)
    ui.delete("/api/files", path=f"{out}/plan.txt", status=403)
    ui.post("/api/upload", name="x", folder=out, status=403)
    ui.post("/api/upload", name="x", workspace=out, status=403)
    (ui.workspace / "uploads").symlink_to(outside.parent)
    ui.post("/api/upload", name="x", status=403)

    listed = {entry["name"]: entry for entry in ui.get("/api/files")["entries"]}
    assert listed["out.txt"]["closed"] == "outside" and "size" not in listed["out.txt"]
    assert listed["in"]["kind"] == "folder"
    assert ui.request("GET", "/api/files/content", query={"path": ui.workspace / "in/a.txt"}).body == b"inside"
    assert ui.get("/api/files/find", q="plan")["entries"] == []
    files, comment = zipped(ui, ui.workspace)
    assert files == {"hermes-workspace/docs/": b"", "hermes-workspace/docs/a.txt": b"inside"} and "out.txt" in comment

    ui.delete("/api/files", path=out)
    assert os.listdir(outside.parent) == ["plan.txt"] and outside.read_bytes() == SECRET


def test_credentials_stay_closed_when_home_itself_is_a_space(ui):
    names = (
        *(".env", "auth.json", "config.yaml.bak", "state.db", "logs/agent.log", "cron/jobs.json", "new-thing/token"),
        *("hermes-ui/bridge/link.json", "profiles/luna/.env", "profiles/luna/hermes-ui/bridge/link.json"),
        *("../.ssh/work_key", "../.aws/credentials", "../.codex/auth.json", "../app/.env.local", "../app/id_rsa"),
    )
    closed = [write(ui.home / name, SECRET) for name in names]
    closed.append(write(ui.root / "dotfiles" / "hermes.yaml", b"model: {api_key: %b}" % SECRET))
    (ui.home / "config.yaml").symlink_to(closed[-1])
    (ui.workspace / "soft.png").symlink_to(ui.home / "auth.json")
    os.link(ui.home / ".env", ui.workspace / "hard.txt")
    closed += [ui.home / "config.yaml", ui.workspace / "soft.png", ui.workspace / "hard.txt"]
    opened = [write(ui.root / name, "fine") for name in ("app/.env.example", "app/en/auth.json", "app/config.yaml")]
    opened += [write(ui.home / name, "fine") for name in ("SOUL.md", "profiles/luna/skills/a/SKILL.md")]
    git(ui.root, "init")
    ui.post("/api/spaces", {"path": "~"})

    for path in closed:
        assert statuses(ui, path) == {403}, path
        ui.post("/api/files/allow", {"path": str(path)}, status=403)
        ui.post("/api/files/move", {"path": str(path), "name": "plain.txt"}, status=403)
    for holder in (ui.home, ui.home / "cron", ui.home / "profiles/luna", ui.root / "dotfiles", ui.root / ".codex"):
        ui.post("/api/files/move", {"path": str(holder), "folder": str(ui.workspace)}, status=403)
        ui.delete("/api/files", path=holder, status=403)
    for folder in (ui.root / ".ssh", ui.home / "hermes-ui", ui.home / "logs"):
        ui.post("/api/spaces", {"path": str(folder)}, status=403)
        ui.get("/api/spaces/folders", path=folder, status=403)
    ui.post("/api/upload", name="authorized_keys", folder=ui.root / ".ssh", status=403)
    ui.post("/api/upload", name=".env", folder=ui.home / "profiles/luna", status=403)

    files, _ = zipped(ui, ui.root)
    assert sorted(data for data in files.values() if data) == [b"fine"] * len(opened)
    assert ui.get("/api/files/find", path=ui.root, q="id_rsa")["entries"] == []


def test_a_space_inside_the_hermes_home_opens_only_itself(ui):
    note, other = write(ui.home / "projects/a.txt", "fine"), write(ui.home / "other/a.txt", SECRET)
    ui.post("/api/spaces", {"path": str(note.parent)})
    ui.post("/api/spaces", {"path": str(ui.home)})
    assert ui.get("/api/files/window", path=note)["text"] == "fine"
    assert statuses(ui, other) == {403}


@pytest.mark.parametrize("cache", ["image_cache", "cache/audio", "profiles/luna/cache/images"])
def test_hermes_media_can_be_read_and_not_written(ui, cache):
    write(ui.home / "profiles/luna/SOUL.md", "Luna")
    file = write(ui.home / cache / "a.png", "picture")
    assert ui.request("GET", "/api/files/content", query={"path": file}).body == b"picture"
    ui.put("/api/files/content", {}, path=file, headers={"If-Match": "*"}, status=403)
    (file.parent / "b.png").symlink_to(write(ui.home / ".env", SECRET))
    assert statuses(ui, file.parent / "b.png") == {403}


def test_consent_opens_one_file_for_reading(ui):
    report, neighbour = write(ui.root / "reports/a.txt", "report"), write(ui.root / "reports/b.txt", SECRET)
    assert ui.get("/api/files/info", path=report, status=403)["error"]["code"] == "outside"
    ui.post("/api/files/allow", {"path": str(report.parent)}, status=400)
    ui.post("/api/files/allow", {"path": "~/reports/a.txt"})
    assert ui.get("/api/files/info", path=report)["writable"] is False
    ui.put("/api/files/content", {}, path=report, headers={"If-Match": "*"}, status=403)
    assert statuses(ui, neighbour) == {403}
    report.unlink()
    report.symlink_to(neighbour)
    assert statuses(ui, report) == {403}
