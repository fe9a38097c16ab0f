import random
import re
from html import escape
from html.parser import HTMLParser
from urllib.parse import quote

import pytest

from hermes_ui.sessions.markdown import to_html
from tests.support import tool_rows

HOSTILE = "<script>alert(1)</script> [go](javascript:alert(1)) ![x](https://example.invalid/c.png)"
TAGS = {
    "p",
    "br",
    "pre",
    "code",
    "hr",
    "blockquote",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "th",
    "td",
    "a",
    "strong",
    "em",
    "i",
    "del",
}


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_each_format_has_the_whole_chat(offline, make_server):
    result = "```\n" + "<long> line\n" * 30_000 + "the end"
    rows = [HOSTILE, *tool_rows("terminal", {"command": "cat 备份"}, result), "```py\ncut off"]
    chat = offline.add_session(*rows, *(f"Message {n}" for n in range(600)), title="季度 <b>plan</b>/2")
    server = make_server(offline)

    def export(kind):
        reply = server.request("GET", f"/api/sessions/{chat}/export", query={"format": kind})
        assert reply.headers["Content-Disposition"].endswith(quote(f"季度-b-plan-b-2.{kind}"))
        return reply

    messages = export("json").json["messages"]
    assert (len(messages), messages[1]["parts"][0]["result"]) == (602, result)
    markdown = export("md").text
    assert markdown.startswith("# 季度 \\<b\\>plan\\</b\\>/2\n")
    assert f"````\n{result}\n````" in markdown
    assert "cut off\n```\n\n## You" in markdown
    assert markdown.endswith("Message 599\n")
    html = export("html").text
    elements = Elements(html).found
    assert [tag for tag, _ in elements].count("article") == 602
    assert not {"script", "img", "b", "link"} & {tag for tag, _ in elements}
    assert [attributes["href"] for tag, attributes in elements if tag == "a"] == ["https://example.invalid/c.png"]
    assert f"<pre><code>{escape(result)}</code></pre>" in html
    server.get(f"/api/sessions/{chat}/export", format="pdf", status=400)
    server.get("/api/sessions/nope/export", status=404)


@pytest.mark.generation("0.22")
def test_labels_are_in_the_language_asked_for_and_what_was_said_stays(offline, make_server):
    call, _ = tool_rows("{state}", {"command": "ls"}, "")
    chat = offline.add_session("You", {**call, "reasoning": "Notice"}, title="Failed")
    server = make_server(offline)

    def export(kind, **query):
        return server.request("GET", f"/api/sessions/{chat}/export", query={"format": kind, **query})

    def labels(**query):
        return re.findall(r"(?m)^(?:#+ |\*|> )?(.+?)(?: · .*|\*)?$", export("md", **query).text)[:7]

    assert labels() == ["Failed", "You", "You", "Hermes", "Reasoning", "Notice", "Tool: {state} (unknown)"]
    assert labels(language="zh") == ["Failed", "你", "You", "Hermes", "推理过程", "Notice", "工具：{state}（未知）"]
    html = export("html", language="zh").text
    assert '<html lang="zh">' in html and "<summary>推理过程</summary>" in html
    assert export("json", language="zh").json == export("json").json
    refused = export("md", language="../zh")
    assert (refused.status, refused.json["error"]["message"]) == (
        400,
        "`language` must be one of these languages: en, zh.",
    )


@pytest.mark.generation("0.22")
def test_the_web_page_holds_its_images(server):
    png = (server.request("GET", "/app/icon-180.png")).body
    path = server.request("POST", "/api/upload", png, query={"name": "logo.png"}).json["path"]
    chat = server.chat("See this", attachments=[path]).session_id
    html = server.request("GET", f"/api/sessions/{chat}/export?format=html").text
    (image,) = [attributes for tag, attributes in Elements(html).found if tag == "img"]
    assert (image["alt"], image["src"][:27]) == ("logo.png", "data:image/png;base64,iVBOR")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("请看**「设置」**页面", "<p>请看<strong>「设置」</strong>页面</p>"),
        ("a_b_c, 2 * 3 * 4, `a*b*<`, *em*", "<p>a_b_c, 2 * 3 * 4, <code>a*b*&lt;</code>, <em>em</em></p>"),
        ("````\n```\nin\n```\n````", "<pre><code>```\nin\n```</code></pre>"),
        ("# Hi\r\none\r\ntwo", "<h3>Hi</h3>\n<p>one<br>two</p>"),
        (
            "3. a\n   - [x] b\n\n4. c",
            '<ol start="3"><li><p>a</p>\n<ul><li><p>☑ b</p></li></ul></li><li><p>c</p></li></ol>',
        ),
        ("> q\n\n---", "<blockquote><p>q</p></blockquote>\n<hr>"),
        ("|a|\n|-:|\n|1\\|2|", '<table><tr><th align="right">a</th></tr><tr><td align="right">1|2</td></tr></table>'),
        (
            "See https://a.test/x_y_z.",
            '<p>See <a href="https://a.test/x_y_z" rel="noreferrer">https://a.test/x_y_z</a>.</p>',
        ),
    ],
)
def test_markdown(text, html):
    assert to_html(text).replace(' dir="auto"', "") == html


def test_no_text_becomes_markup_of_its_own():
    chance = random.Random(5)
    pieces = [
        *"*_`[]()<>\"'|#\\\n -",
        "**",
        "```",
        "> ",
        "1. ",
        "<img src=x>",
        "https://a.test/",
        "javascript:",
        " on=x",
        "](",
    ]
    for text in [*("".join(chance.choices(pieces, k=40)) for _ in range(1500)), ">" * 5000, "- " * 5000 + "x"]:
        for tag, attributes in Elements(to_html(text)).found:
            assert tag in TAGS | {"h3", "h4", "h5", "h6"}
            assert set(attributes) <= {"dir", "align", "start", "href", "rel"}
            assert attributes.get("href", "https://").startswith("https://")
