import contextlib
import io
import sqlite3
import zipfile
from pathlib import Path

from tests.support.jobs import finished


def rows(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_the_download_restores_and_holds_no_credential(make_hermes, make_server, generation, tmp_path):
    own = make_hermes(generation, {"model": {"api_key": "hush-config"}}, start=False)
    own.add_session("Remember this", "I will")
    private = ["auth.json", "mcp-tokens/a.json", "skills/a/.env", "profiles/luna/.env", "logs/x.log", "new-kind.json"]
    private.append("workspace/deploy/id_ed25519")
    for name in [*private, "skills/a/SKILL.md", "profiles/luna/memories/MEMORY.md"]:
        (own.home / name).parent.mkdir(parents=True, exist_ok=True)
        (own.home / name).write_text('{"note": "hush"}' if name in private else "Mine 🙂")
    server = make_server(own)
    server.patch("/api/settings", {"repository": "https://example.test/a/b"})
    server.sql("INSERT INTO access VALUES ('note', 'hush-table')")

    job = finished(server, server.post("/api/backups"))
    assert job["state"] == "done", job
    [backup] = server.get("/api/backups")["backups"]
    complete = Path(backup["path"])
    assert complete.stat().st_mode & 0o777 == 0o600
    with zipfile.ZipFile(complete) as archive:
        assert own.key.encode() in archive.read(".env")
        assert rows(archive.extract("hermes-ui/ui.db", tmp_path), "SELECT 1 FROM settings WHERE name = 'repository'")
    assert server.request("GET", "/api/files/content", query={"path": str(complete)}).status == 403
    server.get(f"/api/backups/{complete.name}", status=404)

    download = server.request("GET", f"/api/backups/{backup['name']}").body
    with zipfile.ZipFile(io.BytesIO(download)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
        assert b"scripted-a" in archive.read("config.masked.yaml")
    assert b"hush" not in everything
    assert own.key.encode() not in everything

    (tmp_path / "download.zip").write_bytes(download)
    fresh = make_hermes(generation, start=False)
    config = (fresh.home / "config.yaml").read_text()
    # Beside an install in the usual place, `hermes import` leaves the machine's services alone.
    (fresh.root / ".hermes").mkdir()
    (fresh.root / ".hermes/config.yaml").touch()
    fresh.run("import", "--force", str(tmp_path / "download.zip"))
    assert rows(fresh.home / "state.db", "SELECT content FROM messages ORDER BY id") == [
        ("Remember this",),
        ("I will",),
    ]
    assert (fresh.home / "profiles/luna/memories/MEMORY.md").read_text() == "Mine 🙂"
    assert (fresh.home / "config.yaml").read_text() == config
    assert make_server(fresh).get("/api/settings")["repository"] == "https://example.test/a/b"
