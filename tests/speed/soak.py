"""Ten chats stream to five browsers for a long time, while tabs come and go and readers stall."""

import contextlib
import itertools
import json
import random
import re
import socket
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from hermes_ui.launch import TRIM_SECONDS
from tests.support import Text

from . import footprint, pages

CHATS, BROWSERS = 10, 5
WORDS, PACE = 120, 0.15
"""Of one reply, and the seconds between them."""
WARM_UP = 60
"""Seconds in which everything is used once and the bounded buffers fill. The figures to come back to follow it."""
SPELL = 50
"""Seconds for which a reader stalls, and then none does. The server gives up on it after 30."""
REST = 35 + TRIM_SECONDS
"""Seconds after which the server has closed every connection that is not in use, and then given back free memory."""
GAUGES = [
    ("server memory", "{:.1f} MiB", 2.5),  # Holes in the allocators' pages, and Python's table of interned strings.
    ("server threads", "{}", 0),
    ("server descriptors", "{}", 0),
    ("a page's heap, its data", "{:.2f} MB", 0.2),  # The chats that it keeps ready are longer by then.
    ("a page's heap, its compiled code", "{:.2f} MB", 1),  # V8 optimises a function once it has run often.
    ("a page's nodes", "{:,}", 2 * CHATS),  # Each chat may have its mark of an unread reply.
    ("a page's listeners", "{:,}", 2),
]
"""What must come back to where it began, and how much each may gain."""
_REPLY = " ".join(f"word{number}x" for number in range(WORDS))
_ARTICLES = f"() => [...{pages.TRANSCRIPT}?.querySelectorAll('article') ?? []].map((article) => article.textContent)"


class Talkers:
    """Each chat takes turn after turn, read by a client that notes how late each word is."""

    def __init__(self, server, model):
        self.chats = [server.chat("Hello").session_id for _ in range(CHATS)]
        self.turns = dict.fromkeys(self.chats, 0)
        self.broken = []
        self.lags = {False: [], True: []}
        """By whether a reader was stalled meanwhile."""
        self.stalled = False
        self._server, self._model, self._began = server, model, {}
        model.script("Soak", self._reply)

    def _reply(self, request):
        self._model.requests.clear()
        self._began[request.prompt] = time.monotonic()
        return Text(_REPLY, pace=PACE)

    @contextlib.contextmanager
    def talking(self):
        enough = threading.Event()
        with ThreadPoolExecutor(CHATS) as pool:
            talks = [pool.submit(self._talk, chat, enough) for chat in self.chats]
            try:
                yield
            finally:
                enough.set()
        for talk in talks:
            talk.result()

    def _talk(self, chat, enough):
        enough.wait(self.chats.index(chat) * WORDS * PACE / CHATS)
        while not enough.is_set():
            self.turns[chat] += 1
            prompt = f"Soak {chat} {self.turns[chat]}"
            with self._server.send(prompt, session_id=chat) as stream:
                for event in stream:
                    if event["type"] == "token" and (numbers := _numbers(event["text"])):
                        self.lags[self.stalled].append(time.monotonic() - self._began[prompt] - numbers[0] * PACE)
            if (stream.seen.text, stream.seen.types[-1]) != (_REPLY, "done"):
                self.broken.append(f"streamed, {prompt}")

    def check_stored(self):
        for chat, turns in self.turns.items():
            messages = self._server.get(f"/api/sessions/{chat}/export", format="json")["messages"]
            texts = [part["text"] for message in messages[2:] for part in message["parts"] if part["kind"] == "text"]
            if texts != [text for turn in range(turns) for text in (f"Soak {chat} {turn + 1}", _REPLY)]:
                self.broken.append(f"stored, {chat}")


class Browser:
    """One tab stays open throughout and moves from chat to chat. A second is closed and opened again."""

    def __init__(self, context, server, talkers):
        self.looks = 0
        self._context, self._server, self._talkers = context, server, talkers
        self._lasting, self._passing = server.open(context.new_page(), "chat"), None
        context.on("weberror", lambda event: talkers.broken.append(f"thrown, {event.error.message}"))

    def move(self, chance):
        chat = f"chat/{chance.choice(self._talkers.chats)}"
        self._look(self._lasting)
        if chance.random() < 0.5:
            pages.go(self._lasting, chat)
        elif self._passing:
            self.close_tab()
        else:
            self._passing = self._server.open(self._context.new_page(), chat)

    def close_tab(self):
        if self._passing:
            self._look(self._passing)
            self._passing.close()
            self._passing = None

    def _look(self, page, running=True):
        """Every reply on the page has all its words in order. One that is running has its first ones."""
        replies = [numbers for numbers in map(_numbers, page.evaluate(_ARTICLES)) if numbers]
        for reply in replies:
            self.looks += 1
            if reply != list(range(len(reply) if running and reply is replies[-1] else WORDS)):
                self._talkers.broken.append(f"shown, {page.url}: {reply}")

    def leave(self):
        self._look(self._lasting, running=False)
        pages.go(self._lasting, "chat")

    def holdings(self):
        """What the lasting tab holds after a collection: megabytes of data and of compiled code, nodes, listeners."""
        session, chunks = self._context.new_cdp_session(self._lasting), []
        session.on("HeapProfiler.addHeapSnapshotChunk", lambda event: chunks.append(event["chunk"]))
        session.send("HeapProfiler.collectGarbage")
        session.send("HeapProfiler.takeHeapSnapshot")
        counters = session.send("Memory.getDOMCounters")
        session.detach()
        sizes = _megabytes_by_type(json.loads("".join(chunks)))
        del sizes["native"]  # the DOM, and the debugger's own record of every request
        code = sizes.pop("code")
        return sum(sizes.values()), code, counters["nodes"], counters["jsEventListeners"]


def _megabytes_by_type(heap):
    meta, sizes = heap["snapshot"]["meta"], Counter()
    fields = meta["node_fields"]
    for kind, size in zip(*(heap["nodes"][fields.index(name) :: len(fields)] for name in ("type", "self_size"))):
        sizes[meta["node_types"][0][kind]] += size / 1e6
    return sizes


def _read_gauges(server, browsers):
    """In the order of `GAUGES`. Those of a page are the highest among the browsers."""
    of_pages = map(max, zip(*(browser.holdings() for browser in browsers)))
    return [footprint.mebibytes(server), footprint.threads(server), len(footprint.descriptors(server)), *of_pages]


def _numbers(text):
    return [int(number) for number in re.findall(r"word(\d+)x", text)]


def _stalled_reader(server):
    """It asks for every event and reads none. Its buffers are small, so the server's writes soon block."""
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    reader.connect(("127.0.0.1", server.port))
    reader.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    return reader


def _was_dropped(reader):
    """Whether the server had given up on it, which shows that its writes did block."""
    with reader:
        reader.send(b"\n")  # A closed end answers with a reset.
        time.sleep(0.5)
        return bool(reader.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))


def _run(seconds, server, talkers, browsers, chance):
    """Gives, for each reader that stalled, whether the server dropped it."""
    dropped, end, turn = [], time.monotonic() + seconds, itertools.cycle(browsers)
    with talkers.talking():
        for talkers.stalled in itertools.cycle((True, False)):
            reader, until = talkers.stalled and _stalled_reader(server), min(end, time.monotonic() + SPELL)
            while time.monotonic() < until:
                next(turn).move(chance)
                time.sleep(1.5)
            if reader:
                dropped.append(_was_dropped(reader))
            if until == end:
                break
        talkers.stalled = False
    time.sleep(1)
    for browser in browsers:
        browser.close_tab()
        browser.leave()
    time.sleep(REST)
    return dropped


def soak(bench):
    """10 chats streaming to 5 browsers for --minutes, with tabs opening and closing"""
    chance = random.Random(bench.options.seed)
    with bench.server() as server, contextlib.ExitStack() as stack:
        talkers = Talkers(server, bench.hermes.model)
        browsers = [Browser(stack.enter_context(pages.device(bench.browser)), server, talkers) for _ in range(BROWSERS)]
        _run(WARM_UP, server, talkers, browsers, chance)
        before, talkers.lags = _read_gauges(server, browsers), {False: [], True: []}
        dropped = _run(bench.options.minutes * 60, server, talkers, browsers, chance)
        after, peak = _read_gauges(server, browsers), footprint.mebibytes(server, "VmHWM")
        talkers.check_stored()

    looks = sum(browser.looks for browser in browsers)
    counted = f"{len(talkers.broken)} of {sum(talkers.turns.values())}, seen {looks:,} times in a page"
    bench.report(
        f"Soak of {bench.options.minutes:g} minutes: broken replies",
        counted,
        "",
        "0",
        bool(looks) and not talkers.broken,
    )
    bench.details += [f"- Broken: {fault}" for fault in talkers.broken[:20]]
    for (name, form, gain), began, ended in zip(GAUGES, before, after):
        baseline = f"{form.format(began)}, at the start"
        target = f"at most {form.format(gain)} more" if gain else "no more"
        bench.report(f"Soak: {name}", form.format(ended), baseline, target, ended <= began + gain)
    bench.report("Soak: server memory at its peak", f"{peak:.1f} MiB", "", "at most 60 MiB", peak <= 60)
    bench.report("Soak: stalled readers dropped", f"{sum(dropped)} of {len(dropped)}", "", "at least 1", any(dropped))
    beside, alone = (statistics.median(talkers.lags[stalled]) * 1000 for stalled in (True, False))
    bench.compare("Soak: a word's delay beside a stalled reader", beside, alone, "with none", at_most=1.5)
