"""A static host on loopback that can be slow, and can fail in the ways that hosts and lines do."""

import gzip
import mimetypes
import threading
import time
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_CHUNK = 16_000


@cache
def _compressed(content):
    return gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    """`faults` maps patterns of paths to "missing", "cut", "held", or a function of the bytes."""

    daemon_threads = True

    def __init__(self, folder, megabits):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.megabits = folder, megabits
        self.address = f"http://127.0.0.1:{self.server_port}"
        # The paths that were asked for, and every request whole, with its headers.
        self.faults, self.asked, self.heard = {}, [], []
        self.released = threading.Event()
        self._line, self._free_at = threading.Lock(), 0.0

    def carry(self, size):
        """Waits while these bytes cross the one line that all connections share."""
        if self.megabits:
            with self._line:
                start = max(self._free_at, time.monotonic() - 0.02)
                until = self._free_at = start + 8 * size / (self.megabits * 1e6)
            time.sleep(max(until - time.monotonic(), 0))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def parse_request(self):
        understood = super().parse_request()
        self.server.heard.append(f"{self.requestline}\n{self.headers if understood else ''}")
        return understood

    def do_GET(self):
        host, (_, _, name, query, _) = self.server, urlsplit(self.path)
        host.asked.append(name)
        path = host.folder / name.lstrip("/")
        if path.is_dir() and not name.endswith("/"):
            return self._answer(301, b"", Location=f"{name}/?{query}".removesuffix("?"))
        path = path / "index.html" if path.is_dir() else path
        fault = next((how for which, how in host.faults.items() if fnmatch(name, which)), None)
        if fault == "missing" or not path.is_file():
            return self._answer(404, b"")
        if fault == "held":
            host.released.wait(120)
        content = fault(path.read_bytes()) if callable(fault) else path.read_bytes()
        headers = {"Content-Type": mimetypes.guess_type(path)[0] or "application/octet-stream"}
        headers["Cache-Control"] = "no-store" if fault else "max-age=600"
        # As real hosts do. Only on a slow line does it matter.
        if host.megabits and path.suffix not in (".bin", ".zip", ".whl", ".woff2"):
            content, headers["Content-Encoding"] = _compressed(content), "gzip"
        self._answer(200, content, cut=fault == "cut", **headers)

    def _answer(self, status, content, cut=False, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.close_connection |= cut
        for start in range(0, len(content) // (1 + cut), _CHUNK):
            self.server.carry(len(chunk := content[start : start + _CHUNK]))
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, megabits=None):
    with Host(folder, megabits) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
