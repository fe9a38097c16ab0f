"""The Markdown renderer, on its own in Chromium."""

import random

import pytest
from playwright.sync_api import expect


def show(parts, text, streaming=False):
    parts.evaluate("([text, streaming]) => { show(null); show(text, streaming) }", [text, streaming])
    return parts.locator("#a .md")


@pytest.mark.parametrize(
    "text",
    [
        "about $3-$8 each, or R$ 20 and R$ 45",
        "between $5 and $10, or 5$ and 6$",
        "It costs $5/month or $50/year (US$4, CA$6)",
        "价格是$5，或者$10，或者20$",
        "Set $HOME and $PATH, then $HOME_DIR/$USER or ${A}${B}",
        "from ~5 to ~10 minutes, 20~25 or 30~35",
        "edit __init__.py and snake_case_name",
        "2*3*4 and x**2 + y**2",
        "List<String> and a < b > c & d, AT&T; <div>text</div>",
        "<!-- a comment -->",
        "<script>alert(1)</script>",
    ],
)
def test_ordinary_text_stays_as_typed(parts, text):
    view = show(parts, text)
    assert view.text_content() == text
    assert view.locator("p *").count() == 0


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("about $3-$8 each, or R$ 20 and R$ 45, beside $x^2$", ["x^2"]),
        (r"$a_1$ and $b_1$, $2x$, $n$, $2 + 2$ or \(a*b*c\)", ["a_1", "b_1", "2x", "n", "2 + 2", "a*b*c"]),
        ("So:\n$$\na\n- b\n=\nc\n$$\nand \\[ e^x \\] but not \\[1\\]", ["a\n- b\n=\nc", "e^x"]),
        ("`$x$` and\n\n```\n$y$\n```", []),
    ],
)
def test_only_maths_is_maths(parts, text, formulas):
    found = "text => { show(null); return [...show(text).querySelectorAll('.maths')].map(one => one.textContent) }"
    assert parts.evaluate(found, text) == formulas


def test_a_longer_fence_holds_a_shorter_one(parts):
    view = show(parts, "````md\n```js\nlet a\n```\n````")
    assert view.locator("pre").all_text_contents() == ["```js\nlet a\n```"]


@pytest.mark.parametrize(
    ("language", "code", "coloured"),
    [
        ("HTML", "<script>return</script>", "return"),
        ("console", "$ if true", "if"),
        ("rs", "fn main() {}", "fn"),
    ],
)
def test_code_is_coloured_under_any_name_and_inside_other_code(parts, language, code, coloured):
    view = show(parts, f"```{language}\n{code}\n```")
    expect(view.locator(".hl-keyword").get_by_text(coloured, exact=True)).to_be_visible()
    assert view.locator("pre").text_content() == code


def test_cjk_bold_and_links(parts):
    view = show(parts, "请看**「设置」**页面：https://example.invalid/a，然后")
    assert view.locator("strong").text_content() == "「设置」"
    assert view.text_content() == "请看「设置」页面：https://example.invalid/a，然后"
    assert view.locator("a").get_attribute("href") == "https://example.invalid/a"


def test_each_paragraph_has_its_own_direction(parts):
    view = show(parts, "`ls -la` اكتب الأمر\n\nThen English.\n\n- عنصر\n\n```\nمرحبا = 1\n```")
    directions = view.locator(".md-group > p, ul, code").evaluate_all(
        "all => all.map(e => getComputedStyle(e).direction)"
    )
    assert directions == ["rtl", "ltr", "ltr", "rtl", "ltr"]


def test_tables_tasks_references_and_entities(parts):
    text = (
        "|a|b|\n|-|-:|\n|1<br>2|`x`|\n\n- [x] done\n\n- [ ] open\n\n[Docs][1] &amp; &copy;\n\n[1]: https://a.invalid/"
    )
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n")):
        view = show(parts, saved)
        assert view.locator("td").all_inner_texts() == ["1\n2", "x"]
        assert view.locator("li").all_text_contents() == ["done", "open"]
        assert [box.is_checked() for box in view.get_by_role("checkbox").all()] == [True, False]
        assert view.locator(".md-group > p").first.text_content() == "Docs & ©"
        assert view.get_by_role("link", name="Docs").get_attribute("href") == "https://a.invalid/"


def test_media_tags_name_whole_paths(parts):
    view = show(parts, 'Here: MEDIA:/tmp/my notes_v1.2.txt. And MEDIA:"/tmp/b c" `MEDIA:/tmp/no.txt`')
    assert view.locator(".media-name").evaluate_all("all => all.map(one => one.title)") == [
        "/tmp/my notes_v1.2.txt",
        "/tmp/b c",
    ]


HOSTILE = """<img src=x onerror=alert(1)> <svg onload=alert(1)> <iframe src="https://a.invalid"></iframe>

[a](javascript:alert(1)) [b](JaVa&#x53;cript:alert(1)) <javascript:alert(1)> [c](data:text/html,x) [d][e] [f](api/x)

![g](https://a.invalid/c.png?d=private) ![h](//a.invalid/c.png) ![i](data:image/svg+xml;base64,AA==) ![j](api/x)

[e]: vbscript:x
"""


def test_hostile_text_makes_nothing_active_at_any_point_of_its_stream(parts):
    active = """text => [...text].flatMap((_, at) => [true, false].flatMap(streaming =>
        [...show(text.slice(0, at + 1), streaming).querySelectorAll('img, iframe, [onload], [onerror], a')]
        .filter(one => !/^https:/.test(one.href)).map(one => one.outerHTML)))"""
    assert parts.evaluate(active, HOSTILE) == []
    assert parts.get_by_role("button", name="Load image from a.invalid").count() == 2


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Some **bol", "Some bol"),
        ("Some **bold*", "Some bold"),
        ("Some **", "Some"),
        ("Some **a `co", "Some a co"),
        ("Run `", "Run"),
        ("2 * 3 and *.py", "2 * 3 and *.py"),
        ("See [the docs](https://a.inv", "See the docs"),
        ("Look ![alt](https://a.inv", "Look"),
        ("File MEDIA:/tmp/a.p", "File"),
        ("Title\n-", "Title"),
        ("Table:\n| a | b |\n|--", "Table:"),
        ("```\ncode\n``", "code"),
    ],
)
def test_half_written_marks_do_not_show(parts, text, shown):
    view = show(parts, text, streaming=True)
    assert view.text_content() == shown
    assert view.locator("h1, h2").count() == 0


PIECES = [
    *["Plain words here.", "**bold** and *it*", "# Heading", "Setext\n===", "---", "> quote\n> more", "    indented"],
    *["- a\n- b", "1. one\n   - sub", "2. two", "  continued text of an item", "- [ ] task", "* star", "\t- tab"],
    *["```\ncode\n\nmore\n```", "```", "~~~\nx\n~~~", "| a | b |\n|---|---|\n| 1 | 2 |", "| 3 | 4 |", "<div>"],
    *["[ref] link", "[ref]: https://a.invalid/", "$$", " "],
]


def test_streamed_text_ends_the_same_as_text_shown_at_once(parts):
    rng = random.Random(1)
    texts = [
        "".join(rng.choice(PIECES) + rng.choice(["\n", "\n\n", "\n\n", "\n\n\n"]) for _ in range(8)) for _ in range(200)
    ]
    differing = """texts => texts.filter((text, index) => {
        show(null); show(null, false, 'b');
        for (let at = 1; at < text.length; at += 1 + index % 7) show(text.slice(0, at), true);
        return !show(text).firstChild.isEqualNode(show(text, false, 'b').firstChild);
    })"""
    assert parts.evaluate(differing, texts) == []
    parts.evaluate("show(null, false, 'b')")


def test_words_that_skip_the_render_look_the_same_at_every_step(parts):
    rng = random.Random(2)
    words = ["plain", "words,", "and more.", "is it?", "你好，世界", "it's 42", "  "] * 4
    words += ["**bold", "end**", "*lean", "`code", "end`", "[label", "](https://a.invalid/x)", "(www", ".a.invalid"]
    words += ["www.a.invalid", "me@a.invalid", "&amp;", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n## ", "\n```\n"]
    words += ["so: this", "MEDIA:", '"said"', "“a” — 5%", "\n\n    ", "\n\n2024", "\n===", "\n\n[a]: b", "\u3000", "\t"]
    words += ["\n\nA new paragraph", "\n\n\n新的一段话，很长很长", "\n\nNo"] * 3
    texts = [" ".join(rng.choices(words, k=40)).replace(" \n", rng.choice([" \n", "\n"])) for _ in range(60)]
    texts.append("One of many paragraphs.\n\n" * 30)
    compare = """texts => {
        const differing = [];
        let [skipped, paragraphs] = [0, 0];
        const blocks = (box) => [...box.querySelectorAll('.md-group > *')].map((block) => block.outerHTML);
        const view = document.getElementById('a');
        for (const [index, text] of texts.entries()) {
          show(null); show(null, false, 'b');
          for (let at = 1; at <= text.length; at += 1 + index % 7) {
            const before = blocks(view).length, direct = grow(text.slice(0, at));
            skipped += direct;
            paragraphs += direct && blocks(view).length > before;
            const rendered = blocks(show(text.slice(0, at), true, 'b'));
            if (`${blocks(view)}` !== `${rendered}`) differing.push(text.slice(0, at));
          }
          for (const end of [text, index % 2 ? `# Another\\n\\n${text}` : text.slice(0, 90)]) {
            if (`${blocks(show(end))}` !== `${blocks(show(end, false, 'b'))}`) differing.push(end);
          }
        }
        show(null, false, 'b');
        return [differing.slice(0, 5), skipped, paragraphs];
    }"""
    differing, skipped, paragraphs = parts.evaluate(compare, texts)
    assert not differing, differing
    assert skipped > 1000
    assert paragraphs > 20


def test_a_finished_paragraph_that_skipped_the_render_is_not_written_again(parts):
    text = "The first paragraph.\n\nThe second paragraph.\n\nThe third"
    view = show(parts, text[:12], streaming=True)
    assert parts.evaluate("text => grow(text)", text)
    second = view.locator("p").nth(1).element_handle()
    parts.evaluate("text => void show(text)", text + " is **bold**.")
    assert view.locator("p").all_inner_texts() == [*text.split("\n\n")[:2], "The third is bold."]
    assert second.evaluate("paragraph => paragraph.isConnected")


@pytest.mark.parametrize(
    ("start", "more"),
    [
        ("Paragraph.\n\n" * 300 + "Last", " word"),
        ("```python\n" + "x = f(1)  # note\n" * 3000 + "y", " = 2\nz"),
        ("|a|b|\n|-|-|\n" + "|**1**|2|\n" * 500 + "|3|", "4|\n|5|"),
    ],
    ids=["paragraphs", "code", "table"],
)
def test_growth_touches_only_the_end(parts, start, more):
    view = show(parts, start, streaming=True)
    if "python" in start:
        expect(view.locator(".hl-comment")).to_have_count(3000)
    changes = """text => {
        const observer = new MutationObserver(() => {});
        observer.observe(document.getElementById('a'), {subtree: true, childList: true, characterData: true});
        show(text, true);
        return observer.takeRecords().length;
    }"""
    assert 0 < parts.evaluate(changes, start + more) < 6


def test_a_selection_survives_in_the_growing_paragraph(parts):
    view = show(parts, "First.\n\nPick these words and", streaming=True)
    view.locator("p").last.evaluate("p => getSelection().setBaseAndExtent(p.firstChild, 5, p.firstChild, 16)")
    for streaming, more in [(True, " more"), (True, " more **bold"), (False, " more **bold**\n\nEnd.")]:
        parts.evaluate(
            "([text, on]) => on ? grow(text) : show(text)", ["First.\n\nPick these words and" + more, streaming]
        )
        assert parts.evaluate("getSelection().toString()") == "these words"
