"""A reverse proxy on loopback, such as a tunnel's near end."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

from tests.web.hosting import LOOPBACK


class Proxy(socketserver.ThreadingTCPServer):
    """It passes each request on to the port `behind`, under that port's own name unless it `keeps_host`."""

    daemon_threads = True
    behind: int

    def __init__(self, *, keeps_host):
        super().__init__((LOOPBACK, 0), _Relay)
        self.keeps_host, self.url = keeps_host, f"http://{LOOPBACK}:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Relay(socketserver.StreamRequestHandler):
    def handle(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n")) if self.rfile.peek(1) else b""
        if not self.server.keeps_host:
            head = re.sub(rb"(?mi)^host: [^\r]*", f"Host: {LOOPBACK}:{self.server.behind}".encode(), head)
        head = re.sub(rb"(?mi)^connection: keep-alive", b"Connection: close", head)
        with socket.create_connection((LOOPBACK, self.server.behind)) as upstream:
            upstream.sendall(head + b"X-Forwarded-For: 192.0.2.7\r\n\r\n")
            threading.Thread(target=_pump, args=[self.rfile.read1, upstream], daemon=True).start()
            _pump(upstream.recv, self.request)


def _pump(read, destination):
    with suppress(OSError, ValueError):
        while data := read(65536):
            destination.sendall(data)
        destination.shutdown(socket.SHUT_RDWR)
