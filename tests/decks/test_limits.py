"""Media, bad input and links. The calls are the plugin's, without a gateway."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from hermes_ui.demo.samples.swipe import sunset
from tests.support import wait_for
from tests.support.client import Client
from tests.support.machine import CACHE

PNG = sunset(0.1)


@pytest.fixture
def elsewhere():
    """A folder that is neither a space nor temporary."""
    temporary = {Path("/tmp").resolve(), Path(tempfile.gettempdir()).resolve()}
    places = [place.resolve() for place in (CACHE, Path("/var/tmp"), Path.home())]
    folder = Path(tempfile.mkdtemp(dir=next(place for place in places if not temporary & {place, *place.parents})))
    yield folder
    shutil.rmtree(folder)


def put(path, content=PNG):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def publish(server, *sources):
    return server.tool("swipe_publish", title="Media", cards=[{"media": str(source)} for source in sources])


def link_of(made):
    return "/api/swipe/" + made["link"].rpartition("/")[2]


def test_media_comes_only_from_the_allowed_places(bare, elsewhere, tmp_path):
    outside = put(elsewhere / "a.png")
    (bare.workspace / "link.png").symlink_to(outside)
    for refused in (outside, "link.png", os.path.relpath(outside, bare.workspace), put(bare.home / "logs/a.png")):
        assert f"Put the file in {bare.workspace} " in publish(bare, refused)
    os.mkfifo(bare.workspace / "pipe.png")
    assert "not a regular file" in publish(bare, "pipe.png")
    assert "no file" in publish(bare, "missing.png")
    for content in (b"", b"<svg onload='x()'/>", b"KEY=secret"):
        assert publish(bare, put(bare.workspace / "ok.png"), put(bare.workspace / "fake.png", content)).startswith(
            "Card 2: By its first bytes"
        )
    for address in (
        "http://pics.test/a.png",
        "javascript:x()",
        "data:image/png,x",
        "//pics.test/a",
        "https://u@a.test",
    ):
        assert "https" in publish(bare, address)
    os.truncate(put(bare.workspace / "half.png"), 500_000_001)
    assert "at most 1 GB" in publish(bare, "half.png", "half.png")
    (bare.workspace / "half.png").unlink()
    assert bare.get("/api/decks")["decks"] == [] and not list(bare.home.glob("hermes-ui/media/decks/*"))

    bare.patch("/api/settings", {"deck_folders": ["pictures"]}, status=400)
    bare.patch("/api/settings", {"deck_folders": [str(elsewhere)]})
    film, sound = b"\0\0\0\x20ftypisom", b"ID3\x04"
    sources = [outside, put(bare.home / "cache/images/b.html"), put(tmp_path / "c", film), put(tmp_path / "d", sound)]
    deck = "/api/decks/" + publish(bare, *sources, "https://pics.test/e.MP4?size=2")["deck_id"]
    assert [card["kind"] for card in bare.get(deck)["cards"]] == ["image", "image", "video", "audio", "video"]
    outside.unlink()
    assert bare.request("GET", deck + "/media/1").body == PNG
    part = bare.request("GET", deck + "/media/2", headers={"Range": "bytes=1-3"})
    assert (part.status, part.body, part.headers["Content-Type"]) == (206, b"PNG", "image/png")
    for card in ("5", "0", "..%2F..%2Fui.db"):
        bare.get(f"{deck}/media/{card}", status=404)
    bare.delete(deck)
    assert not list(bare.home.glob("hermes-ui/media/decks/*"))


def test_bad_input_is_named_and_changes_nothing(bare):
    first = bare.tool("swipe_publish", title="Names", cards=["Ada", "Bo"])["deck_id"]
    for arguments, words in [
        ({"title": " "}, "`title`"),
        ({"title": 3}, "`title` must be text"),
        ({"cards": []}, "1 to 100"),
        ({"cards": ["x"] * 101}, "1 to 100"),
        ({"cards": ["x", {}]}, "Card 2: It needs"),
        ({"cards": [7]}, "Card 1: It must be"),
        ({"cards": ["x" * 4001]}, "4,000"),
        ({"cards": [{"media": "a\0b"}]}, "NUL"),
        ({"cards": [{"media": "https://a.test/x", "kind": ["film"]}]}, "`kind`"),
        ({"cards": [{"text": "x", "replaces": 1}]}, "`redo_of`"),
        ({"cards": [{"text": "x", "replaces": 3}], "redo_of": first}, "from 1 to 2"),
        ({"redo_of": "nothing"}, "no such deck"),
    ]:
        assert words in bare.tool("swipe_publish", **{"title": "T", "cards": ["x"], **arguments})
    assert "`seconds`" in bare.tool("swipe_wait", seconds="long")
    assert "made no deck" in bare.tool("swipe_results", session="another")
    deck = f"/api/decks/{first}"
    before = bare.get(deck)
    for body in ({}, {"card": 1}, {"verdict": "keep"}, {"card": 1, "verdict": ["keep"]}, {"note": "x" * 2001}):
        bare.patch(deck, body, status=400)
    bare.patch(deck, {"card": 3, "verdict": "keep"}, status=404)
    bare.post(deck + "/finish", status=400)
    assert bare.get(deck) == before and len(bare.get("/api/decks")["decks"]) == 1


def test_a_job_or_a_messaging_chat_does_not_wait(bare):
    for session in (bare.session, bare.hermes.add_session("Run", "Ran", source="cron")):
        bare.tool("swipe_publish", session=session, title="Names", cards=["Ada"])
        assert "cannot wait" in bare.tool("swipe_wait", session=session)["next"]
    assert [deck["from_this_chat"] for deck in bare.tool("swipe_status")["decks"]] == [False, True]
    assert len(bare.get("/api/decks", limit=1, cursor=bare.get("/api/decks", limit=1)["next"])["decks"]) == 1


def test_a_note_is_withdrawn_only_when_its_own_chat_reads_the_results(bare):
    made = bare.tool("swipe_publish", title="Names", cards=["Ada"])
    bare.patch(link_of(made), {"card": 1, "verdict": "keep"})
    bare.post(link_of(made) + "/finish")
    assert "link" not in bare.tool("swipe_status", session="another", deck_id=made["deck_id"])
    assert bare.tool("swipe_results", session="another", deck_id=made["deck_id"])["keep"] == 1
    assert len(list(bare.home.rglob("*.note"))) == 1
    assert bare.tool("swipe_results")["keep"] == 1
    assert not list(bare.home.rglob("*.note"))


def test_a_link_opens_its_deck_alone_until_it_expires(bare):
    other, made = (bare.tool("swipe_publish", title=title, cards=["Ada"]) for title in ("Other", "Mine"))
    stranger, link = Client(bare.port, {"X-Forwarded-For": "192.0.2.1"}), link_of(made)
    reply = stranger.request("GET", link)
    assert (reply.json["title"], reply.json["session_id"], reply.headers["Set-Cookie"]) == ("Mine", None, None)
    stranger.get(f"/api/decks/{made['deck_id']}", status=401)
    stranger.get(f"/api/swipe/{other['deck_id']}", status=403)
    stranger.delete(link, status=405)
    with closing(sqlite3.connect(bare.home / "hermes-ui/ui.db")) as db, stranger.stream(link + "/events") as events:
        assert link.rpartition("/")[2] not in "".join(db.iterdump())
        events.until(left=1)
        with db:
            db.execute("UPDATE deck_links SET expires = expires - 24 * 3600")
        bare.patch(f"/api/decks/{made['deck_id']}", {"card": 1, "verdict": "cut"})
        assert list(events) == []
    assert "expired" in stranger.patch(link, {"note": "Late"}, status=403)["error"]["message"]
    assert stranger.get(link_of(bare.tool("swipe_status", deck_id=made["deck_id"])))["left"] == 0
    assert stranger.get(link_of({"link": bare.tool("swipe").splitlines()[1]}))["title"] == "Mine"
    assert bare.get("/api/devices")["devices"] == []


def test_a_later_change_is_sent_by_itself(bare):
    link = link_of(bare.tool("swipe_publish", title="Names", cards=["Ada", "Bo"]))
    bare.patch(link, {"card": 1, "verdict": "keep"})
    bare.post(link + "/finish")
    bare.patch(link, {"card": 1, "verdict": "cut"})
    bare.patch(link, {"card": 2, "note": "Maybe"})
    wait_for(lambda: not bare.get(link)["unsent"])
    _, change = sorted(bare.home.rglob("*.note"))
    assert change.read_text().splitlines()[2:4] == ['1. Cut (was: kept): "Ada"', '2. Not judged: "Bo", note: "Maybe"']
