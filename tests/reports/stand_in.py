"""A stand-in for Discord on loopback, which checks a request as Discord's documentation says."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cret-T0ken_of-the-hook"
PATH = f"/api/webhooks/123456789/{TOKEN}"
HANG, HANG_UP = "hang", "hang up"


class StandIn(ThreadingHTTPServer):
    """It gives the `answers` in turn, each `(status, body, headers)`, and then takes messages."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.answers, self.requests, self.messages = [], [], []
        self.hanging, self.released = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    @property
    def text(self):
        return "\n".join(self.messages)

    def wait_for(self, words):
        deadline = time.monotonic() + 90
        while words not in self.text:
            assert time.monotonic() < deadline, self.text
            time.sleep(0.02)


class _Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({"at": time.monotonic(), "query": parse_qs(url.query), **body})
        answer = server.answers.pop(0) if server.answers else self._objection(url.path, body)
        if answer == HANG:
            server.hanging.set()
            server.released.wait(90)
        elif answer != HANG_UP:
            status, said, headers = answer or (200, {"id": "1"}, {})
            if status == 200:
                server.messages.append(body["content"])
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((said if isinstance(said, str) else json.dumps(said)).encode())

    def _objection(self, path, body):
        if not re.fullmatch(r"DiscordBot \(https://\S+, [0-9.]+\)", self.headers["User-Agent"]):
            return 403, "error code: 1010", {}
        if path != PATH.replace("/api/", "/api/v10/"):
            return 404, {"message": "Unknown Webhook", "code": 10015}, {}
        if self.headers["Content-Type"] != "application/json" or not body["content"].strip():
            return 400, {"message": "Cannot send an empty message", "code": 50006}, {}
        if len(body["content"]) > 2_000:
            return 400, {"message": "Invalid Form Body", "code": 50035}, {}
        return None

    def log_message(self, *_):
        pass
