"""A line to our own server that can be cut at a chosen word."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

COMMIT = b"COMMIT\0"


class Relay(socketserver.ThreadingTCPServer):
    """Cuts the line once, at the message in which a client says `word` for the `nth` time.

    With `delivered`, the server gets that message and only its answer is lost. With `for_good`,
    no later connection gets through either.
    """

    def __init__(self, server, word, nth, *, delivered, for_good=False):
        super().__init__(("127.0.0.1", 0), _Line)
        self.port, self.word, self.left = server.port, word, nth
        self.delivered, self.for_good = delivered, for_good

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, url):
        return url.replace(f":{self.port}/", f":{self.server_address[1]}/")


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        if relay.for_good and relay.left <= 0:
            return
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.port)) as server:
            for end in client, server:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while message := (speaker := select.select([client, server], [], [])[0][0]).recv(2**16):
                if speaker is client and relay.word in message:
                    relay.left -= 1
                    if relay.left == 0:
                        server.sendall(message if relay.delivered else b"")
                        return
                (server if speaker is client else client).sendall(message)
