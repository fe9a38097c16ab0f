"""Listing, finding, creating, moving, the trash, zip and git."""

import errno
import io
import os
import subprocess
import sys
import zipfile

import pytest

from hermes_ui.errors import Conflict
from hermes_ui.store import relocate
from tests.support import REPO, wait_for
from tests.support.git import commit, git

from .helpers import write


def names(listing):
    return [entry["name"] for entry in listing["entries"]]


def test_a_listing_is_in_human_order_and_its_pages_miss_nothing(ui):
    for name in ("b10.txt", "B2.txt", "a.png", "zoo/x", ".git/HEAD"):
        write(ui.workspace / name, "12345")
    top = ui.get("/api/files", path=ui.workspace)
    assert [(entry["name"], entry["kind"], entry.get("size")) for entry in top["entries"]] == [
        ("zoo", "folder", None),
        ("a.png", "image", 5),
        ("B2.txt", "file", 5),
        ("b10.txt", "file", 5),
    ]
    for number in range(2100):
        (ui.workspace / "zoo" / f"f{number}").touch()
    seen, cursor = [], "0"
    while cursor:
        page = ui.get("/api/files", path=ui.workspace / "zoo", cursor=cursor)
        seen, cursor = seen + names(page), page["next"]
    assert seen == [f"f{number}" for number in range(2100)] + ["x"]
    assert [crumb["name"] for crumb in page["crumbs"]] == ["Workspace", "zoo"]
    ui.get("/api/files", path=ui.workspace / "a.png", status=400)
    ui.get("/api/files", path=ui.workspace / "absent", status=404)


def test_find_ranks_names_first_and_ignores_case_and_unicode_form(ui):
    for name in ("plan/notes.md", "a/b/Plan.md", "old-plan.txt", "node_modules/plan.js", "re\u0301sume\u0301.pdf"):
        write(ui.workspace / name)

    def found(q):
        return [entry["relative"] for entry in ui.get("/api/files/find", q=q)["entries"]]

    assert found("PLAN") == ["plan", "a/b/Plan.md", "old-plan.txt", "plan/notes.md"]
    assert found("plan notes") == ["plan/notes.md"]
    assert found("résumé") == ["re\u0301sume\u0301.pdf"]
    assert ui.get("/api/files/find", q="plan", limit=1)["more"] is True


def test_creating_and_moving_replace_nothing(ui):
    space = str(ui.workspace)
    kept = write(ui.workspace / "kept.txt", "kept")
    made = ui.post("/api/files", {"folder": space, "name": "a/b/new.txt", "kind": "file"})["path"]
    for name, status in {"kept.txt": 409, "a": 409, "../x": 400, "/x": 400, " ": 400, "kept.txt/x": 409}.items():
        ui.post("/api/files", {"folder": space, "name": name, "kind": "file"}, status=status)
    ui.post("/api/files/move", {"path": made, "folder": space, "name": "kept.txt"}, status=409)
    ui.post("/api/files/move", {"path": made, "name": "../x"}, status=400)
    ui.post("/api/files/move", {"path": f"{space}/a", "folder": f"{space}/a/b"}, status=400)
    ui.post("/api/files/move", {"path": space, "name": "other"}, status=403)
    assert kept.read_text() == "kept"

    moved = ui.post("/api/files/move", {"path": made, "folder": space, "name": "-新 name.txt"})
    assert sorted(os.listdir(space)) == ["-新 name.txt", "a", "kept.txt"]
    assert ui.post("/api/files/move", {"path": moved["path"], **moved["from"]})["path"] == made


def test_the_trash_outlasts_a_restart_restores_beside_a_newcomer_and_forgets_after_30_days(ui):
    script = write(ui.workspace / "tools/run.sh", "old")
    script.chmod(0o750)
    first = ui.delete("/api/files", path=script)["id"]
    second = ui.delete("/api/files", path=script.parent)["id"]
    ui.delete("/api/files", path=ui.workspace, status=403)
    assert os.listdir(ui.workspace) == []
    ui.sql("UPDATE file_trash SET deleted = deleted - 86400 * 365")  # or the clock is a year ahead
    ui.kill()
    (ui.home / "hermes-ui/trash/ages.json").write_text(f'{{"{first}": {29 * 86400}, "{second}": {31 * 86400}}}')
    ui.start()
    wait_for(lambda: [item["name"] for item in ui.get("/api/files/trash")["items"]] == ["run.sh"])

    write(script, "new")
    restored = script.with_name("run (2).sh")
    assert ui.post(f"/api/files/trash/{first}/restore")["path"] == str(restored)
    assert (script.read_text(), restored.read_text(), restored.stat().st_mode & 0o777) == ("new", "old", 0o750)
    ui.post(f"/api/files/trash/{first}/restore", status=404)
    ui.delete("/api/files", path=script)
    ui.delete("/api/files/trash")
    assert os.listdir(ui.home / "hermes-ui/trash/files") == []


def test_a_move_to_another_disk_is_whole_or_nothing(tmp_path, monkeypatch):
    rename = os.rename

    def within_one_folder(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        rename(source, target)

    monkeypatch.setattr(os, "rename", within_one_folder)
    source, disk = write(tmp_path / "project/a.txt", "a").parent, tmp_path / "disk"
    disk.mkdir()
    (source / "link").symlink_to("a.txt")
    os.mkfifo(source / "pipe")
    with pytest.raises(Conflict):
        relocate(source, disk / "project")
    assert os.listdir(disk) == [] and len(os.listdir(source)) == 3
    (source / "pipe").unlink()
    relocate(source, disk / "project")
    assert not source.exists() and os.readlink(disk / "project/link") == "a.txt"


def test_a_zip_has_odd_names_old_dates_and_empty_folders(ui):
    folder, data = ui.workspace / "季度", os.urandom(700_000)
    os.utime(write(folder / "é 🙂.bin", data), (0, 0))
    write(folder / os.fsdecode(b"latin-\xe9.txt"), "x")
    (folder / "empty").mkdir()
    os.mkfifo(folder / "pipe")
    archive = zipfile.ZipFile(io.BytesIO(ui.request("GET", "/api/files/zip", query={"path": folder}).body))
    assert archive.namelist() == ["季度/empty/", "季度/latin-\ufffd.txt", "季度/é 🙂.bin"]
    assert archive.read("季度/é 🙂.bin") == data
    assert len(names(ui.get("/api/files", path=folder))) == 4


def test_the_parts_of_a_large_text_add_up_to_it(ui):
    text = "".join(f"ligne {number} é🙂\n" for number in range(20_000)) + "x" * 300_000 + "\nend"
    file = write(ui.workspace / "big.log", text)
    pages = ui.get("/api/files/window", path=file)["pages"]
    assert pages > 3
    assert "".join(ui.get("/api/files/window", path=file, page=page)["text"] for page in range(pages)) == text


def test_git_marks_and_differences_leave_credentials_out(ui):
    assert ui.get("/api/files/git")["branch"] is None
    for name in ("src/é *.py", "src/é other.py", "gone.txt", ".env", "conf/.env"):
        write(ui.workspace / name, "KEY=hidden\n" if name.endswith(".env") else "one\n")
    commit(ui.workspace)
    git(ui.workspace, "checkout", "-b", "feature/x")
    git(ui.workspace, "rm", "-r", "conf", "gone.txt")
    for name in ("src/é *.py", "src/é other.py", ".env", "conf", "-new.txt"):
        write(ui.workspace / name, f"two in {name}\n")
    git(ui.workspace, "add", "conf")

    status = ui.get("/api/files/git")
    assert status["branch"] == "feature/x"
    assert {change["relative"]: change["state"] for change in status["changes"]} == {
        "src/é *.py": "modified",
        "src/é other.py": "modified",
        "gone.txt": "deleted",
        "conf": "new",
        "-new.txt": "new",
    }
    assert len(ui.get("/api/files/git", path=ui.workspace / "src")["changes"]) == 2

    def diff(name):
        return ui.get("/api/files/diff", path=ui.workspace / name)["diff"]

    assert diff("src/é *.py").endswith("-one\n+two in src/é *.py\n") and "other" not in diff("src/é *.py")
    assert diff("gone.txt").endswith("-one\n") and diff("-new.txt").endswith("+two in -new.txt\n")
    assert "hidden" not in diff("conf")
    (ui.workspace / "conf").unlink()
    assert "hidden" not in diff("conf")
    ui.get("/api/files/diff", path=ui.workspace, status=400)
    ui.get("/api/files/diff", path=ui.workspace / ".env", status=403)


def test_looking_at_a_repository_runs_none_of_its_programs(ui):
    write(ui.workspace / ".gitattributes", "*.txt filter=mark diff=mark\n")
    file, mark = write(ui.workspace / "a.txt", "one\n"), ui.root / "ran"
    commit(ui.workspace)
    for setting in ("core.fsmonitor", "filter.mark.clean", "diff.mark.textconv", "diff.external"):
        git(ui.workspace, "config", setting, f"touch {mark}; true")
    git(ui.workspace, "config", "filter.mark.required", "true")
    write(file, "two\n")
    assert ui.get("/api/files/git")["changes"][0]["state"] == "modified"
    assert ui.get("/api/files/diff", path=file)["diff"].endswith("+two\n")
    assert not mark.exists()
    git(ui.workspace, "status")
    assert mark.exists()


def test_erasing_opens_read_only_folders_and_follows_no_link(tmp_path):
    kept = write(tmp_path / "kept/a.txt", "a")
    inner = write(tmp_path / "cache/module/a.go", "a").parent
    (inner / "link").symlink_to(kept.parent)
    for folder in (inner, inner.parent, kept.parent):
        folder.chmod(0o555)
    # Root is refused nothing, unless it gives that right up.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    code = f"import pathlib, hermes_ui.store as store; store.erase(pathlib.Path({str(inner.parent)!r}))"
    subprocess.run([*plain, sys.executable, "-c", code], cwd=REPO, check=True)
    assert (inner.parent.exists(), kept.exists(), kept.parent.stat().st_mode & 0o777) == (False, True, 0o555)
