"""A real HTTP server on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    body: object = ""
    status: int = 200
    headers: tuple = ()
    pause: float = 0  # seconds before each byte


class Request(NamedTuple):
    path: str
    authorization: str | None
    body: dict


def choice(content, finish_reason="stop", **fields):
    message = {"role": "assistant", "content": content, **fields}
    return Reply({"choices": [{"message": message, "finish_reason": finish_reason}]})


def failure(message, status=400, **fields):
    return Reply({"error": {"message": message, **fields}}, status)


def completion(answer):
    content = answer if isinstance(answer, str | None) else json.dumps({"keyphrases": answer})
    return Reply({"choices": [{"message": {"role": "assistant", "content": content}}]})


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.headers = []  # of each request
        self.closing = threading.Event()

    def answers(self, *replies):
        """Each is a Reply, or a function from the request's body to one. The last is repeated."""
        self.replies = list(replies)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(Request(self.path, self.headers["Authorization"], body))
        server.headers.append(self.headers)
        reply = server.replies.pop(0) if server.replies[1:] else server.replies[0]
        with suppress(ConnectionError):
            self.send(reply(body) if callable(reply) else reply)

    def send(self, reply):
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for header in [("Content-Length", len(content)), *reply.headers]:
            self.send_header(*header)
        self.end_headers()
        for piece in [bytes([byte]) for byte in content] if reply.pause else [content]:
            self.server.closing.wait(reply.pause)
            self.wfile.write(piece)

    def log_message(self, *arguments):
        pass
