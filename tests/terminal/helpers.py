import base64
import re
import time

from tests.support import TIMEOUT


class Tty:
    def __init__(self, server, **fields):
        self.server = server
        self.id = server.post("/api/terminals", {"kind": "shell", **fields})["id"]
        self.path = f"/api/terminals/{self.id}"
        self.seq, self.offset, self.text, self.events = 0, 0, "", []

    def send(self, data, seq, **query):
        return self.server.request("POST", self.path + "/input", data, query={"writer": "w", "seq": seq, **query})

    def type(self, data, **query):
        self.seq += 1
        assert self.send(data, self.seq, **query).status == 200

    def expect(self, pattern):
        deadline = time.monotonic() + TIMEOUT
        while not re.search(pattern, self.text):
            with self.server.stream(self.path + "/output", offset=self.offset) as stream:
                for event in stream:
                    assert event["type"] == "output" and time.monotonic() < deadline, self.text[-2000:]
                    self.events.append(event)
                    self.offset = event["offset"]
                    self.text = self.text[-200_000:] + base64.b64decode(event["data"]).decode(errors="replace")
                    if re.search(pattern, self.text):
                        break
        return re.search(pattern, self.text)
