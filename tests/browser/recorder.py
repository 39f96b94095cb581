"""A proxy in front of a test's site that keeps every response, whole, for the test to read afterwards."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx

_OWN_HEADERS = {"connection", "content-encoding", "content-length", "transfer-encoding"}


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # A bare request, which brings none of the client's remembered cookies.
        request = httpx.Request(
            self.command, self.server.target + self.path, headers=self.headers.items(), content=body
        )
        response = self.server.client.send(request)
        self.server.responses.append(response)
        self.send_response_only(response.status_code)
        for name, value in response.headers.multi_items():
            if name not in _OWN_HEADERS:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(response.content)))
        self.end_headers()
        self.wfile.write(response.content)

    do_GET = do_POST = do_PUT = do_DELETE = relay


@contextmanager
def recording(site):
    """Yields the `url` to visit in place of the site's, and the `responses` so far."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Relay) as server, httpx.Client(trust_env=False) as client:
        server.target, server.client, server.responses = site.url, client, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", responses=server.responses)
        finally:
            server.shutdown()
