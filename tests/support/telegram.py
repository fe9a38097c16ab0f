"""Enough of Telegram's Bot API on loopback for a bot to connect, and to exchange private messages."""

import contextlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from hermes_ui.hermes.env_file import EnvFile


class Telegram(ThreadingHTTPServer):
    """It knows one bot. `sent` has the `(user, text)` of each message from it."""

    TOKEN = "123456789:" + "Ab1-" * 9

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent, self._updates, self._arrived = [], [], threading.Condition()
        self.polled = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def point(self, home):
        """Have a profile's bot come here, and nowhere else."""
        with (home / "config.yaml").open("a") as config:
            config.write(f"platforms:\n  telegram:\n    extra:\n      base_url: {self.url}/bot\n")
        # 0.19 looks up Telegram's addresses unless it is given one. This one is never used, and takes no TCP.
        fallback = {"TELEGRAM_FALLBACK_IPS": "224.0.0.0", "HERMES_TELEGRAM_DISABLE_FALLBACK_IPS": "1"}
        EnvFile(home / ".env").update({"TELEGRAM_PROXY": self.url, **fallback})

    def write(self, user, name, text):
        with self._arrived:
            sender = {"id": user, "is_bot": False, "first_name": name}
            number = len(self._updates) + 1
            self._updates.append({"update_id": number, "message": {**_message(number, user, text), "from": sender}})
            self._arrived.notify_all()

    def result(self, method, fields):
        if method == "getMe":
            return {"id": 123456789, "is_bot": True, "first_name": "Bot", "username": "test_bot"}
        if method == "getUpdates":
            self.polled.set()
            first = max(int(fields.get("offset", 0)) - 1, 0)
            with self._arrived:
                self._arrived.wait_for(lambda: self._updates[first:], 0.5)
                return self._updates[first:]
        if method in ("sendMessage", "editMessageText"):
            self.sent.append((int(fields["chat_id"]), fields["text"]))
            return _message(1000 + len(self.sent), *self.sent[-1])
        return {"url": "", "has_custom_certificate": False, "pending_update_count": 0} if "Info" in method else True

    def close(self):
        self.shutdown()
        self.server_close()


def _message(number, user, text):
    return {"message_id": number, "date": int(time.time()), "chat": {"id": user, "type": "private"}, "text": text}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        bot, method = self.path.split("/")[-2:]
        answer = {"ok": False, "error_code": 401, "description": "Unauthorized"}
        if bot == f"bot{Telegram.TOKEN}":
            answer = {"ok": True, "result": self.server.result(method, fields)}
        with contextlib.suppress(OSError):
            self.send_response(answer.get("error_code", 200))
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass
