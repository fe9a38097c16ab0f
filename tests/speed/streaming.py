"""The first word, the cost of a long reply, and the cost of doing nothing."""

import itertools
import statistics
import time

from tests.support import Text

from . import pages
from .bench import medians, ms
from .home import Prose

WORDS = 4000
_POINTER = (700, 800)
"""Where the mouse rests, on both pages. A browser looks at what is under it after every layout."""
PLAIN_PAGE = """(words, into = document.body, box = document.scrollingElement) => new Promise((resolve) => {
  let paragraph, count = 0;
  const timer = setInterval(() => {
    for (const word of words.slice(count, count + 20)) {
      if (count++ % 50 === 0) into.appendChild(document.createElement("p")).append((paragraph = new Text()));
      paragraph.appendData(`${word} `);
    }
    box.scrollTo(0, box.scrollHeight);
    if (count === words.length) resolve(clearInterval(timer));
  }, 50);
})"""
# A copy of the page has its look and none of its script.
STILL_COPY = """() => {
  root.replaceWith(root.cloneNode(true));
  document.querySelector("[aria-label=Message]").focus();
}"""
IN_THE_COPY = f"""(words) => ({PLAIN_PAGE})(
  words, document.querySelector(".chat-last .md-group"), document.querySelector(".chat-scroller"))"""
# Counts a reply's updates from its first word (changes under 10 ms apart are one), and notes every task over 50 ms.
_WATCH = f"""() => {{
  const seen = (window.seen = {{ updates: [], tasks: [] }});
  new MutationObserver(() => {{
    if (!seen.updates.length && !document.querySelector(".chat-streamed .md, body > p")) return;
    if (performance.now() - (seen.updates.at(-1) ?? 0) > 10) seen.updates.push(performance.now());
  }}).observe({pages.TRANSCRIPT} ?? document.body, {{ childList: true, subtree: true, characterData: true }});
  new PerformanceObserver((list) => seen.tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({{ type: "longtask" }});
}}"""


def _open_chat(context, server):
    """A page on a chat that has had one turn."""
    page = context.new_page()
    chat = server.chat("Hello").session_id
    pages.load_until(page, f"{server.url}/#/chat/{chat}", pages.shows(pages.TRANSCRIPT, "Echo: Hello"))
    page.wait_for_timeout(pages.LATE_LOADS_MS)
    return page, chat


def _composer(page, text):
    composer = page.get_by_role("textbox", name="Message")
    composer.fill(text)
    return composer


def first_word(bench):
    """from sending to the first word, in later turns"""
    hermes, numbers = bench.hermes, itertools.count()

    def bare():
        began = time.perf_counter()
        run = hermes.api.post("/v1/runs", {"input": "Ping", "session_id": "bare"})["run_id"]
        with hermes.api.stream(f"/v1/runs/{run}/events") as events:
            events.until("message.delta")
            took = (time.perf_counter() - began) * 1000
            events.until("run.completed")
        time.sleep(0.2)
        return took

    with bench.server() as server:
        chat = server.chat("Hello").session_id

        def relayed():
            began = time.perf_counter()
            events = server.send("Ping", session_id=chat)
            events.until("token")
            took = (time.perf_counter() - began) * 1000
            events.finish()
            time.sleep(0.2)
            return took

        medians(2, relayed, bare)
        ours, baseline = medians(bench.repeats * 3, relayed, bare)
        bench.compare("First word, by HTTP", ours, baseline, "bare gateway", at_most=1.4)

        with pages.device(bench.browser) as context:
            page, _ = _open_chat(context, server)

            def painted():
                word = f"Pong{next(numbers)}x"
                composer = _composer(page, hermes.model.script("Ping", word))
                took = pages.act_until(page, lambda: composer.press("Enter"), pages.shows(pages.TRANSCRIPT, word))
                page.wait_for_timeout(500)
                return took

            ours, baseline = medians(bench.repeats, painted, bare)
            bench.report("Enter to first word painted", ms(ours), f"{ms(baseline)}, bare gateway", "guide: 40 ms over")


def _plain_cpu(bench):
    with pages.device(bench.browser) as context:
        page, words = context.new_page(), Prose(bench.options.seed).words(WORDS)
        page.mouse.move(*_POINTER)
        page.evaluate(_WATCH)
        return pages.cpu_of(page, lambda: page.evaluate(PLAIN_PAGE, words))


def _floor_cpu(bench, server):
    with pages.device(bench.browser) as context:
        page, words = _open_chat(context, server)[0], Prose(bench.options.seed).words(WORDS)
        page.evaluate(STILL_COPY)
        page.mouse.move(*_POINTER)
        page.evaluate(_WATCH)
        return pages.cpu_of(page, lambda: page.evaluate(IN_THE_COPY, words))


def report_floor(bench, floor, plain):
    bench.report("The same in a still copy", f"{ms(floor)} ({floor / plain:.2f}x)", f"{ms(plain)}, plain page")


def long_reply(seed):
    """The plain page's words in paragraphs of 50, of which every eighth is a code block."""
    words, blocks = Prose(seed).words(WORDS), []
    for start in range(0, WORDS, 50):
        lines = [" ".join(words[at : at + 10]) for at in range(start, start + 50, 10)]
        blocks.append("```python\n" + "\n".join(lines) + "\n```" if start % 400 == 350 else " ".join(lines))
    return "\n\n".join(blocks)


def _watch_reply(bench, server, reply, measure=pages.cpu_of):
    """Stream `reply` for 10 seconds: its `measure`, the updates a second, and the longest task if over 50 ms."""
    words = max(1, len(reply.split()) // WORDS)
    prompt = bench.hermes.model.script(
        "Write at length", Text(reply, pace=10 * words / len(reply.split()), words=words), "\n\nThe end."
    )
    with pages.device(bench.browser) as context, server.stream() as events:
        page, _ = _open_chat(context, server)
        _composer(page, prompt)
        page.mouse.move(*_POINTER)
        page.evaluate(_WATCH)

        def work():
            page.keyboard.press("Enter")
            while "The end." not in str(events.until("done")):
                pass
            page.wait_for_timeout(300)

        measured = measure(page, work)
        assert page.evaluate(pages.shows(pages.TRANSCRIPT, "The end."))
        seen = page.evaluate("window.seen")
        rate = (len(seen["updates"]) - 1) * 1000 / (seen["updates"][-1] - seen["updates"][0])
        return measured, rate, max(seen["tasks"], default=0)


def _report_smoothness(bench, server, reply, rate, by_the_clock):
    bench.report("Updates a second meanwhile", f"{rate:.1f}", "", "20 or more", rate >= 20)
    longest = _watch_reply(bench, server, reply, pages.longest_task_of)[0]
    bench.report("Longest task meanwhile: CPU", ms(longest), "", "at most 50 ms", longest <= 50)
    bench.report("The same by the clock", ms(by_the_clock) if by_the_clock else "under 50 ms")


def stream(bench):
    """the page's CPU for a reply of 4,000 words in 10 seconds"""
    reply = long_reply(bench.options.seed)
    with bench.server() as server:
        runs = [
            (*_watch_reply(bench, server, reply), _plain_cpu(bench), _floor_cpu(bench, server))
            for _ in range(bench.repeats)
        ]
        cpu, rate, longest, plain, floor = map(statistics.median_high, zip(*runs))
        bench.compare("CPU for 4,000 words in 10 s", cpu, plain, "plain page", at_most=2)
        report_floor(bench, floor, plain)
        _report_smoothness(bench, server, reply, rate, longest)


def one_block(bench):
    """the same for a reply that is one 3,000-line code block, or one 500-row table"""
    prose = Prose(bench.options.seed)
    code = "".join("{} = {}({!r}, {})\n".format(*prose.words(3), line) for line in range(3000))
    rows = "".join("| {} | **{}** | {} {} | `{}` |\n".format(row, *prose.words(4)) for row in range(500))
    replies = {
        "3,000 lines of code": f"```python\n{code}```",
        "a table of 500 rows": f"| No. | Name | Note | Key |\n|--:|---|---|---|\n{rows}",
    }
    with bench.server() as server:
        for name, reply in replies.items():
            runs = [_watch_reply(bench, server, reply) for _ in range(min(bench.repeats, 3))]
            cpu, rate, longest = map(statistics.median_high, zip(*runs))
            bench.report(f"CPU for {name} in 10 s", ms(cpu))
            _report_smoothness(bench, server, reply, rate, longest)


def idle(bench):
    """the CPU and requests of a tab left alone for 30 seconds"""
    plain, requests = _plain_cpu(bench), []
    with bench.server() as server, pages.device(bench.browser) as context:
        page, _ = _open_chat(context, server)
        page.wait_for_timeout(12_000)  # The chat's automatic title is a real change, and comes first.
        page.on("request", lambda request: requests.append(request.url.replace(server.url, "")))
        cpu = pages.cpu_of(page, lambda: page.wait_for_timeout(30_000))
    bench.report("Idle tab, 30 s: CPU", ms(cpu), f"{ms(plain)}, plain page", "under 1/7", cpu < plain / 7)
    bench.report(
        "Idle tab, 30 s: requests", " ".join([str(len(requests)), *sorted({*requests})]), "", "0", not requests
    )
