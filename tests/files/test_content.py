"""Reading, saving and uploading bytes."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

from tests.support import wait_for


def read(ui, path, **headers):
    return ui.request("GET", "/api/files/content", query={"path": path}, headers=headers)


def save(ui, path, body, etag=None):
    return ui.request("PUT", "/api/files/content", body, query={"path": path}, headers=etag and {"If-Match": etag})


def upload(ui, name, body, **query):
    return ui.request("POST", "/api/upload", body, query={"name": name, **query})


def test_a_save_keeps_the_link_and_the_mode(ui):
    target, link = ui.workspace / "run.sh", ui.workspace / "link.sh"
    target.write_bytes(b"\xef\xbb\xbfone\r\n\xff")
    target.chmod(0o750)
    link.symlink_to(target)
    opened = read(ui, link)
    assert opened.body == b"\xef\xbb\xbfone\r\n\xff"
    saved = save(ui, link, b"two\r\n", opened.headers["ETag"])
    assert saved.headers["ETag"] == read(ui, link).headers["ETag"] != opened.headers["ETag"]
    assert link.is_symlink() and target.read_bytes() == b"two\r\n" and target.stat().st_mode & 0o777 == 0o750


def test_a_save_never_replaces_what_the_user_has_not_seen(ui):
    file = ui.workspace / "notes.md"
    etag = save(ui, file, b"mine").headers["ETag"]
    before = file.stat()
    file.write_bytes(b"hers")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert save(ui, file, b"late", etag).status == 412
    assert save(ui, file, b"blind").status == 428
    assert file.read_bytes() == b"hers"

    etag = read(ui, file).headers["ETag"]
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda n: save(ui, file, b"%d" % n, etag).status, range(6)))
    assert sorted(statuses) == [200] + [412] * 5
    assert file.read_bytes() == b"%d" % statuses.index(200)

    file.unlink()
    assert save(ui, file, b"late", etag).status == 412
    assert list(ui.workspace.iterdir()) == []


def test_a_range_of_a_huge_file_and_what_is_not_a_file(ui):
    with open(ui.workspace / "film.mp4", "wb") as file:
        file.seek(2**30)
        file.write(b"end")
    tail = read(ui, ui.workspace / "film.mp4", Range="bytes=-3")
    assert (tail.status, tail.body, tail.headers["Content-Type"]) == (206, b"end", "video/mp4")
    (ui.workspace / "empty").touch()
    empty = read(ui, ui.workspace / "empty", Range="bytes=0-0")
    assert (empty.status, empty.headers["Content-Length"]) == (200, "0")
    os.mkfifo(ui.workspace / "pipe")
    assert [read(ui, path).status for path in (ui.workspace / "pipe", ui.workspace, "relative.txt")] == [400] * 3
    assert read(ui, ui.workspace / "absent").status == 404


def test_uploads_keep_their_name_and_never_overwrite(ui):
    name = "季度 résumé 🙂.txt"
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(lambda n: upload(ui, name, b"%d" % n).json["path"], range(4)))
    assert [read(ui, path).body for path in paths] == [b"0", b"1", b"2", b"3"]
    assert set(os.listdir(ui.workspace / "uploads")) == {name, *(f"季度 résumé 🙂 ({n}).txt" for n in (2, 3, 4))}
    saved = ui.request("GET", "/api/files/content", query={"path": ui.workspace / "uploads" / name, "download": 1})
    assert unquote(saved.headers["Content-Disposition"].partition("filename*=UTF-8''")[2]) == name
    assert saved.body == (ui.workspace / "uploads" / name).read_bytes()

    longest = "é" * 125 + ".txt"
    assert [upload(ui, longest, b"").status for _ in range(2)] == [200, 200]
    chunked = upload(ui, "a.tar.gz", iter([b"ab", b"cd"]), folder=ui.workspace / "new" / "deep").json
    assert (chunked["path"], chunked["size"]) == (str(ui.workspace / "new/deep/a.tar.gz"), 4)
    assert [upload(ui, bad, b"x").status for bad in ("../x", "a/b", "..", "a\nb", "x" * 256)] == [400] * 5


def test_an_upload_that_breaks_off_leaves_nothing(ui):
    uploads = ui.workspace / "uploads"
    with socket.create_connection(("127.0.0.1", ui.port)) as client:
        client.sendall(b"POST /api/upload?name=a.bin HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nhalf")
        wait_for(lambda: uploads.exists() and os.listdir(uploads))
    wait_for(lambda: not os.listdir(uploads))
