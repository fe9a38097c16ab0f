"""What a preview's token opens."""

import posixpath
import time
from types import SimpleNamespace

import pytest

from hermes_ui.artifacts.helper import with_helper
from hermes_ui.artifacts.previews import LIFETIME, Preview, Previews
from hermes_ui.errors import Forbidden

from .helpers import write


def open_preview(ui, **fields):
    """A function that fetches a name beside the page, as the sandbox would: with no origin and no cookie."""
    folder = posixpath.dirname(ui.post("/api/previews", {"base": f"{ui.url}/", **fields})["url"])
    headers = {"Origin": "null", "Sec-Fetch-Site": "cross-site"}
    return lambda name, method="GET": ui.request(method, f"{folder}/{name}", headers=headers)


def test_a_token_reads_one_folder_without_its_dotfiles(ui):
    site = ui.root / "site"
    page = write(site / "www/a page#1.html", "<!doctype html><p>page")
    for name in ("www/js/app.js", "www/docs/index.html", "www/.notes", "www/.hid/x.js", "www/id_rsa", "above.txt"):
        write(site / name, "content")
    (site / "www/up.txt").symlink_to(site / "above.txt")
    (site / "www/notes.txt").symlink_to(".notes")
    space = ui.post("/api/spaces", {"path": str(site)})
    fetch = open_preview(ui, path=str(page))

    shown = fetch("a%20page%231.html")
    assert shown.text.startswith("<!doctype html><script>") and shown.text.endswith("<p>page")
    policy = shown.headers["Content-Security-Policy"]
    assert (
        policy.startswith(f"sandbox allow-scripts allow-forms; default-src {ui.url}/preview/")
        and "https:" not in policy
    )
    assert (fetch("js/app.js").body, fetch("js/app.js").headers["Access-Control-Allow-Origin"]) == (b"content", "*")
    assert fetch("docs/").text.endswith("content")
    refused = (".notes", ".hid/x.js", "id_rsa", "../above.txt", "%2e%2e%2fabove.txt", "up.txt", "notes.txt")
    assert [fetch(name).status for name in (*refused, str(site / "above.txt"))] == [403] * 8
    assert (fetch("absent.js").status, fetch("js/app.js", "PUT").status) == (404, 405)
    assert ui.request("GET", "/preview/made-up/js/app.js").status == 403

    ui.delete(f"/api/spaces/{space['id']}")
    assert fetch("js/app.js").status == 403


def test_in_home_and_where_things_land_it_reads_the_one_file(ui):
    for folder in (ui.root, ui.root / "Downloads", ui.home / "cache/documents"):
        page, _ = write(folder / "page.html", "page"), write(folder / "diary.txt", "private")
        ui.post("/api/files/allow", {"path": str(page)})
        fetch = open_preview(ui, path=str(page))
        assert (fetch("page.html").status, fetch("diary.txt").status) == (200, 403), folder
    ui.post("/api/spaces", {"path": "~/Downloads"})
    assert open_preview(ui, path="~/Downloads/page.html")("diary.txt").status == 200


def test_a_block_of_a_reply_and_a_base_that_is_no_address(ui):
    drawing = open_preview(ui, kind="svg", code="\n<svg><g/></svg>", base="http://x/; script-src *")("index.svg")
    assert drawing.text == '<svg xmlns="http://www.w3.org/2000/svg"><g/></svg>'
    assert drawing.headers["Content-Type"] == "image/svg+xml" and "*" not in drawing.headers["Content-Security-Policy"]
    ui.post("/api/previews", {"kind": "js", "code": ""}, status=400)


def test_a_token_expires(monkeypatch):
    previews, now = Previews(None), time.time()
    previews.add("token", Preview(b"page", "index.html", False, ""))
    assert previews.get("token").source == b"page"
    monkeypatch.setattr("hermes_ui.clock.time", SimpleNamespace(time=lambda: now + LIFETIME + 60))
    with pytest.raises(Forbidden):
        previews.get("token")


@pytest.mark.parametrize("opening", [b"", b"\xef\xbb\xbf<!DOCTYPE html>", b"\r\n<!-- by Hermes -->\n<!doctype html>"])
def test_the_helper_follows_the_doctype(opening):
    assert with_helper(opening + b"<p>page").startswith(opening + b"<script>")
