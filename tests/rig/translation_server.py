"""A local stand-in for LibreTranslate, with its documented requests, errors and limit."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

LIMIT = 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200, {"charLimit": LIMIT})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        if self.path != "/translate" or len(request["q"]) > LIMIT:
            self._answer(400, {"error": "Too long"})
        else:
            self._answer(*self.server.answer(request["q"]))

    def _answer(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(content.encode() if isinstance(content, str) else json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def translation_server(answer=lambda text: (200, {"translatedText": text.upper()})):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.requests, server.address = answer, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
