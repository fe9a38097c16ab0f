"""The crash drill: a user sends, steers, stops, edits and approves, while everything else is killed at random.

DRILL_TURNS=200 makes it the long run, and DRILL_SEED picks another. A seed fixes the dice but not the timing.
"""

import http.client
import itertools
import os
import random
import threading
import time
from collections import Counter
from contextlib import suppress

import pytest

from tests.chat.helpers import messages
from tests.drills.ledger import ChatRecord, calls, said, spoken
from tests.drills.reader import Reader
from tests.drills.window import Window
from tests.support import Parallel, Text, Tool, wait_for
from tests.support.restoring import restoring

TURNS = int(os.environ.get("DRILL_TURNS", 8))
SEED = os.environ.get("DRILL_SEED", "1")
TURNS_PER_GATEWAY = 25


class Drill:
    def __init__(self, hermes, server, window):
        self.hermes, self.server, self.window = hermes, server, window
        self.random = random.Random(SEED)
        self.numbers = itertools.count(1)
        self.name = f"drill-{os.urandom(4).hex()}"
        self.folder = server.root / self.name
        self.folder.mkdir()
        self.effects = self.folder / "effects"
        self.effects.touch()
        self.chats = [ChatRecord(f"{self.name}-{letter}", f"{self.name}-{letter}") for letter in "abc"]
        self.doomed, self.approved = set(), set()
        self.over = threading.Event()
        self.did = Counter()

    def message(self):
        """A new message, and the model's script for it."""
        number = next(self.numbers)
        first, last = (Text(" ".join(f"r{number}{c}" for c in word), pace=0.06) for word in ("abcde", "vwxyz"))
        work = Tool("terminal", command=f"sleep 0.2; echo t{number}a >> {self.effects}")
        risks = []
        for name in (f"t{number}b", f"t{number}c"):
            self.doomed.add(name)
            (self.folder / name).mkdir()
            risks.append(Tool("terminal", command=f"rm -rf {self.folder / name}"))
        steps = self.random.choice([[last], [first, work, last], [first, risks[0], last], [Parallel(*risks), last]])
        return self.hermes.model.script(f"m{number}", *steps)

    def run_of(self, chat):
        return chat.sends and self.server.get(f"/api/sessions/{chat.id}/messages", limit=1)["run"]

    def queue_of(self, chat):
        return self.server.get("/api/chat/state", session_id=chat.id)["queue"] if chat.sends else []

    def wait(self, condition):
        """Approvals are answered meanwhile, or nothing would move."""

        def look():
            for chat in self.chats:
                self.approve(chat)
            time.sleep(0.1)
            return condition()

        if not condition():
            wait_for(look, 180)

    def at_rest(self, chat):
        return not self.run_of(chat) and not self.queue_of(chat) and not self.run_of(chat)

    def send(self, chat, **fields):
        """One in four is cut by the server's death, and sent again as the page would."""
        self.wait(lambda: len(self.queue_of(chat)) < 2)
        name = self.message()
        body = {"message": name, "session_id": chat.id, "request_id": self.name + name, **fields}
        if self.random.random() < 0.25:
            killer = threading.Timer(self.random.uniform(0, 0.06), self.server.kill)
            killer.start()
            with suppress(OSError, http.client.HTTPException):
                self.server.post("/api/chat/start", body)
            killer.join()
            self.server.start()
            self.did["cut send"] += 1
        return self.accepted(chat, name, self.server.post("/api/chat/start", body)["stream_id"])

    def type(self, chat):
        """In the browser, which stays on that chat through whatever comes next."""
        if not chat.sends:
            return False
        self.wait(lambda: len(self.queue_of(chat)) < 2)
        self.window.show(chat)
        name = self.message()
        return self.accepted(chat, name, self.window.send(name))

    def accepted(self, chat, name, stream_id):
        chat.sends.append(name)
        chat.readers[name] = Reader(self.server, stream_id, name, self.over)
        return True

    def check(self, chat):
        """For a chat at rest: the model was sent its transcript, and the page shows that."""
        transcript = chat.check(self.server, self.hermes.model)
        if self.window.record is chat:
            self.window.check(transcript)
            self.did["look"] += 1
        return transcript

    def kill_browser(self, chat):
        """Just after its message was accepted. A new one joins the reply wherever that has got to."""
        if not self.type(chat):
            return False
        time.sleep(self.random.uniform(0, 0.5))
        self.window.kill()
        self.window.show(chat)
        return True

    def steer(self, chat):
        """The newest reply, which may be over."""
        newest = messages(self.server, chat.id, limit=1) if chat.sends else []
        for reply in newest:
            chat.steers.append(self.hermes.model.script(f"s{next(self.numbers)}", "Noted."))
            self.server.post("/api/chat/steer", {"stream_id": reply["id"].partition("-")[0], "text": chat.steers[-1]})
        return bool(newest)

    def stop(self, chat):
        run = self.run_of(chat)
        return run and self.server.post("/api/chat/cancel", {"stream_id": run["stream_id"]})["stopping"]

    def approve(self, chat):
        run = self.run_of(chat)
        if not run or not run["approvals"]:
            return False
        card, choice = run["approvals"][0], self.random.choice(["once", "deny"])
        body = {"stream_id": run["stream_id"], "approval_id": card["approval_id"], "choice": choice}
        response = self.server.request("POST", "/api/chat/approve", json=body)
        assert response.status in (200, 409, 503), response.text
        if choice == "once" and response.status != 409:
            self.approved |= calls(card["command"])
        self.did["answer"] += response.status == 200
        return response.status == 200

    def edit_queued(self, chat):
        waiting = [turn for turn in self.queue_of(chat) if turn["text"] in chat.sends]
        if not waiting:
            return False
        old, new = waiting[-1]["text"], self.message()
        response = self.server.request("PATCH", f"/api/chat/queue/{waiting[-1]['id']}", json={"text": new})
        assert response.status in (200, 409), response.text
        if response.status == 200:
            chat.sends[chat.sends.index(old)], chat.readers[new] = new, chat.readers.pop(old)
        return response.status == 200

    def edit(self, chat):
        """Replace one of the last messages, which leaves the rest on another branch."""
        if not chat.sends:
            return False
        self.wait(lambda: self.at_rest(chat))
        transcript = self.check(chat)
        index = self.random.choice(range(0, len(transcript), 2)[-3:])
        kept = spoken(transcript[:index])
        chat.sends, chat.steers = ([word for word in kept if word[0] == kind] for kind in "ms")
        self.send(chat, replace=transcript[index]["id"])
        ways = messages(self.server, chat.id, limit=5000)[index].get("siblings")
        if ways and ways["branches"][ways["index"]] not in (chat.head, *chat.left):
            chat.left[chat.head], chat.head = spoken(transcript), ways["branches"][ways["index"]]
        return True

    def kill_server(self, chat):
        self.server.restart()
        return True

    def kill_gateway(self):
        """With replies under way, and with a message sent while it is down."""
        for chat in self.chats:
            self.send(chat)
        time.sleep(self.random.uniform(0, 1))
        self.hermes.kill()
        if not (self.hermes.home / "state.db-journal").exists():  # cut in mid-write, it is unreadable until the start
            chat = min(self.chats, key=lambda chat: len(self.queue_of(chat)))
            if len(self.queue_of(chat)) < 2:
                self.send(chat)
        if self.random.random() < 0.5:
            self.server.restart()
        self.hermes.start()
        self.did["kill_gateway"] += 1

    def turns(self):
        return (
            sum(self.did[action] for action in ("send", "type", "edit", "kill_browser")) + 3 * self.did["kill_gateway"]
        )

    def play(self):
        deck = [self.send] * 3 + [self.type, self.kill_browser] + [self.steer] * 2 + [self.approve] * 2
        deck += [self.stop, self.edit_queued, self.edit, self.kill_server]
        self.send(self.chats[0])
        while self.turns() < TURNS:
            for action in self.random.sample(deck, len(deck)):
                if self.turns() >= min(TURNS, TURNS_PER_GATEWAY) * (self.did["kill_gateway"] + 0.5):
                    self.kill_gateway()
                if any(action(chat) for chat in self.random.sample(self.chats, len(self.chats))):
                    self.did[action.__name__] += 1
                time.sleep(self.random.uniform(0, 0.2))
        self.wait(lambda: all(map(self.at_rest, self.chats)))


@pytest.fixture
def impatient(hermes):
    """Approvals time out soon. On 0.19 those of a run whose id was lost can end in no other way."""
    config = hermes.home / "config.yaml"
    with restoring(hermes):
        config.write_text(config.read_text().replace("approvals:\n", "approvals:\n  timeout: 4\n"))
        yield


def test_no_message_is_lost_doubled_or_moved(hermes, impatient, server, playwright):
    drill = Drill(hermes, server, Window(playwright, server))
    try:
        drill.play()
        print(dict(drill.did))
        for chat in sorted(drill.chats, key=lambda chat: chat is not drill.window.record):
            drill.window.show(chat)
            drill.check(chat)
            chat.check_other_branches(server)
    finally:
        drill.over.set()
        drill.window.kill()
    effects = drill.effects.read_text().split()
    assert len(set(effects)) == len(effects), "A command ran twice"
    assert {name for name in drill.doomed if not (drill.folder / name).exists()} <= drill.approved
    assert any(said(request.prompt) for request in hermes.model.requests)
    assert all(drill.did[action] for action in ("steer", "edit", "kill_browser", "kill_server", "kill_gateway"))
