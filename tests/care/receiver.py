"""A web server on loopback that stands for a notification service and a heartbeat monitor."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

SECRET = "hush-hush"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(self.server.visits, self.path)

    def do_POST(self):
        self._answer(self.server.messages, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _answer(self, received, item):
        status = self.server.status
        (received if status == 200 else self.server.refused).append(item)
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.status, server.messages, server.visits, server.refused = 200, [], [], []
        server.phone = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        server.heartbeat = f"http://127.0.0.1:{server.server_port}/{SECRET}"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
