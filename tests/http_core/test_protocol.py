import contextlib
import gzip
import hashlib
import json
import random

import pytest

from hermes_ui.http.body import BLOCK
from hermes_ui.http.handler import MAX_HEAD
from hermes_ui.http.reply import to_json

GET = b"GET /text HTTP/1.1\r\nHost: localhost\r\n\r\n"
CHUNKED = b"POST /digest HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize("body", [b"x" * 10, GET, b"x" * 5_000_000, [b"one", b"two"]], ids=len)
def test_a_request_after_a_refused_body_is_answered(site, body):
    with contextlib.closing(site.connect()) as connection:
        connection.request("POST", "/refuse", body)
        refusal = connection.getresponse()
        assert (refusal.status, refusal.headers["Connection"]) == (403, "close")
        assert json.load(refusal) == {"error": "No."}
        connection.request("GET", "/text")
        assert connection.getresponse().read() == b"word "


def test_an_unread_body_is_never_taken_for_a_request(site):
    replies = site.exchange(b"POST /refuse HTTP/1.1\r\nContent-Length: %d\r\n\r\n%b" % (len(GET), GET))
    assert replies.count(b"HTTP/1.1 ") == 1


def test_one_connection_carries_many_requests(site):
    post = b"POST /digest HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi\r\n"
    replies = site.exchange(GET + post + CHUNKED + b"2\r\nhi\r\n0\r\nTrailer: x\r\n\r\n" + GET)
    assert replies.count(b"HTTP/1.1 200") == 4
    assert replies.count(hashlib.sha256(b"hi").hexdigest().encode()) == 2


def test_a_chunked_body_is_read_whole_however_it_is_cut(site):
    generator = random.Random(1)
    for _ in range(40):
        pieces = [bytes(generator.choices(b"\r\n0a;\xff", k=generator.randint(1, 3000))) for _ in range(8)]
        assert site.request("POST", "/digest", pieces).json["sha256"] == hashlib.sha256(b"".join(pieces)).hexdigest()


@pytest.mark.parametrize("chunked", [False, True])
def test_the_size_limit_is_exact(site, chunked):
    for size, status in ((1_000_000, 200), (1_000_001, 413)):
        body = b"x" * size
        assert site.request("POST", "/digest", [body[:9], body[9:]] if chunked else body).status == status


def test_an_oversized_body_is_refused_before_it_is_sent(site):
    connection = site.socket(b"POST /digest HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n")
    assert connection.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "request_bytes",
    [
        CHUNKED + b"zz\r\nhi\r\n0\r\n\r\n",
        CHUNKED + b"-2\r\nhi\r\n0\r\n\r\n",
        CHUNKED + b"2\r\nhello\r\n0\r\n\r\n",
        CHUNKED + b"2\r\nhi\r\n",
        b"POST /digest HTTP/1.1\r\nContent-Length: 5\r\n\r\nhi",
        b"POST /digest HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        b"POST /digest HTTP/1.1\r\nContent-Length: 2\r\nContent-Length: 3\r\n\r\nhi",
        b"POST /digest HTTP/1.1\r\nContent-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        b"POST /digest HTTP/1.1\r\nContent-Length : 2\r\n\r\nhi",
        b"GET /text HTTP/1.1\r\nno colon\r\nOrigin: http://elsewhere.test\r\n\r\n",
        b"GET /text HTTP/1.1\r\nA: b\r\n folded\r\n\r\n",
        b"GET /text\r\n\r\n",
        b"GET /text HTTP/2.0\r\n\r\n",
        b"\x16\x03\x01\x02\x00\n",
    ],
)
def test_a_malformed_request_gets_one_400_in_json(site, request_bytes):
    head, _, body = site.exchange(request_bytes).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 400") and b"Connection: close" in head and b"nosniff" in head
    assert json.loads(body)["error"]


def test_heads_have_a_limit(site):
    assert site.request("GET", "/text", headers={"Cookie": "x" * (MAX_HEAD - 200)}).status == 200
    assert site.request("GET", "/text", headers={"A": "x" * 40_000, "B": "x" * 40_000}).status == 431
    assert site.request("GET", "/text?" + "x" * MAX_HEAD).status == 431
    assert site.request("GET", "/text", headers={f"H{number}": "x" for number in range(200)}).status == 431


def test_a_header_value_cannot_start_another_header(site):
    reply = site.request("GET", "/header", query={"name": "a\r\nSet-Cookie: b=c\nX: y"})
    assert reply.headers["X-Name"] == "a Set-Cookie: b=c X: y"


@pytest.mark.parametrize(
    ("accepted", "words", "packed"),
    [
        ("gzip, br", 50_000, True),
        ("gzip;q=0.5", 500, True),
        ("gzip;q=0, br", 500, False),
        ("", 500, False),
        ("gzip", 1, False),
    ],
)
def test_gzip_only_where_it_is_wanted_and_pays(site, accepted, words, packed):
    reply = site.request("GET", "/text", headers={"Accept-Encoding": accepted}, query={"words": words})
    assert reply.headers["Content-Encoding"] == ("gzip" if packed else None)
    assert (gzip.decompress(reply.body) if packed else reply.body) == b"word " * words


@pytest.mark.parametrize("accepted", ["gzip", ""])
def test_long_json_is_the_same_as_short(site, accepted):
    data = {"args": {"lines": [1, None, ""]}, "result": f'{"x" * (BLOCK - 3)}"备份🙂\udc80\n' * 2}
    reply = site.request("POST", "/echo", json.dumps(data).encode(), headers={"Accept-Encoding": accepted})
    assert reply.headers["Content-Encoding"] == (accepted or None)
    assert (gzip.decompress(reply.body) if accepted else reply.body) == to_json(data)


@pytest.mark.parametrize(("known", "status"), [('"one"', 304), ('W/"one"', 304), ('"a", "one"', 304), ('"two"', 200)])
def test_etags(site, known, status):
    reply = site.request("GET", "/text", headers={"If-None-Match": known})
    assert (reply.status, reply.body) == (status, b"word " if status == 200 else b"")


def test_head_has_the_length_and_no_body(site):
    reply = site.exchange(b"HEAD /file HTTP/1.1\r\n\r\n")
    assert b"Content-Length: 1024" in reply and reply.endswith(b"\r\n\r\n")


def test_ranges(site):
    part = site.request("GET", "/file", headers={"Range": "bytes=250-259"})
    assert (part.status, part.headers["Content-Range"]) == (206, "bytes 250-259/1024")
    assert part.body == site.file.read_bytes()[250:260]
    assert site.request("GET", "/file", headers={"Range": "bytes=1024-"}).status == 416
    assert site.request("GET", "/file", headers={"Range": "bytes=0-9", "If-Range": '"old"'}).status == 200
    assert site.request("GET", "/file", headers={"If-None-Match": part.headers["ETag"]}).status == 304


def test_a_stream_to_an_http_1_0_proxy_is_not_chunked(site):
    with site.socket(b"GET /ticks HTTP/1.0\r\n\r\n").makefile("rb") as reply:
        head = b"".join(iter(reply.readline, b"\r\n"))
        assert b"chunked" not in head and b"X-Accel-Buffering: no" in head
        assert reply.readline() == b'data: {"type":"open"}\n'
