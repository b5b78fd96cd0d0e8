"""A loopback HTTP server that serves files from a dict, keeps a log, and misbehaves on request."""

import hashlib
import re
import socket
import ssl
import struct
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Literal, Self
from urllib.parse import unquote, urlsplit

from tests.rig.tools import require


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes = b""
    status: int | None = None

    @property
    def path(self) -> str:
        return re.sub(r"/(\.?/)+", "/", unquote(urlsplit(self.target).path))


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    manner: Literal["whole", "reset", "silent", "cut", "stall", "trickle", "no-length"] = "whole"
    delay: float = 0


Fault = Callable[[Reply], Reply]
"""Turns the reply that the server would have sent into the one that it sends."""


def status(code: int, headers: dict[str, str] | None = None) -> Fault:
    return lambda reply: Reply(code, headers=headers or {})


def body(content: bytes) -> Fault:
    return lambda reply: Reply(200, content)


def delivered(manner: str) -> Fault:
    return lambda reply: replace(reply, manner=manner)


def after(seconds: float) -> Fault:
    return lambda reply: replace(reply, delay=seconds)


LOGIN_PAGE = body(b"<!DOCTYPE html>\n<html><body><form>Please sign in</form></body></html>\n")


def self_signed(folder: Path) -> tuple[ssl.SSLContext, Path, Path]:
    """A context for a Server on 127.0.0.1, with the files of its certificate and its key."""
    certificate, key = folder / "ca.pem", folder / "key.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=tests -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([require("openssl"), *request.split(), "-out", certificate, "-keyout", key], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate, key


class Server:
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.files: dict[str, bytes] = {}
        self.requests: list[Request] = []
        self.bytes_sent = 0
        self.handlers: set[_Handler] = set()
        """One for each connection that is open."""
        self.takes_ranges = False
        self.stopping = threading.Event()
        self._faults: list[list] = []
        self._lock = threading.Lock()
        self._httpd = _Httpd(("127.0.0.1", 0), _Handler)
        self._httpd.owner = self
        if tls:
            self._httpd.socket = tls.wrap_socket(self._httpd.socket, server_side=True)
        self.host = f"127.0.0.1:{self._httpd.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._httpd.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self._httpd.shutdown()
        self._httpd.server_close()
        for handler in list(self.handlers):
            with suppress(OSError):
                handler.connection.shutdown(socket.SHUT_RDWR)

    def fail(self, path_pattern: str, fault: Fault, times: int | None = None) -> None:
        """Spoil the next `times` replies for paths that the pattern finds, or all of them."""
        self._faults.append([re.compile(path_pattern), fault, times])

    def mend(self) -> None:
        self._faults.clear()

    def asked_for(self, path_pattern: str, method: str = "GET") -> list[Request]:
        return [r for r in self.requests if r.method == method and re.search(path_pattern, r.path)]

    def answer(self, request: Request) -> Reply:
        if (content := self.files.get(request.path)) is None:
            return Reply(404)
        etag = f'"{hashlib.sha256(content).hexdigest()}"'
        if request.headers["If-None-Match"] == etag:
            return Reply(304)
        span = re.fullmatch(r"bytes=(\d+)-(\d*)", request.headers["Range"] or "")
        if span and self.takes_ranges and request.headers["If-Range"] in (None, etag):
            start, part = int(span[1]), content[int(span[1]) : int(span[2] or len(content)) + 1]
            covers = f"bytes {start}-{start + len(part) - 1}/{len(content)}"
            return Reply(206, part, {"ETag": etag, "Content-Range": covers}) if part else Reply(416)
        return Reply(200, content, {"ETag": etag})

    def reply_to(self, request: Request) -> Reply:
        with self._lock:
            self.requests.append(request)
            reply = self.answer(request)
            for rule in self._faults:
                pattern, fault, times = rule
                if times != 0 and pattern.search(request.path):
                    rule[2] = times and times - 1
                    reply = fault(reply)
                    break
            request.status = reply.status
            self.bytes_sent += len(reply.body) if request.method != "HEAD" else 0
            return reply


class _Httpd(ThreadingHTTPServer):
    request_queue_size = 128
    owner: Server


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.owner.handlers.add(self)
        with suppress(OSError):
            # Docker tries TLS first, and falls back when it is answered in plain HTTP.
            if self.rfile.peek(1)[:1] == b"\x16":
                self.wfile.write(b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n")
            else:
                super().handle()
        self.server.owner.handlers.remove(self)

    def log_message(self, *_: object) -> None:
        pass

    def do_GET(self) -> None:
        server = self.server.owner
        if server.stopping.is_set():
            self.close_connection = True
            return
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        reply = server.reply_to(Request(self.command, self.path, self.headers, sent))
        self.close_connection = self.close_connection or reply.manner != "whole"
        server.stopping.wait(reply.delay)
        if reply.manner == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
        elif reply.manner == "silent":
            server.stopping.wait()
        else:
            self._send(reply, server.stopping)

    do_HEAD = do_POST = do_GET

    def _send(self, reply: Reply, stopping: threading.Event) -> None:
        self.send_response(reply.status)
        length = {} if reply.manner == "no-length" else {"Content-Length": str(len(reply.body))}
        for name, value in (length | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "HEAD":
            return
        if reply.manner == "trickle":
            for byte in reply.body:
                self.wfile.write(bytes([byte]))
                if stopping.wait(0.05):
                    return
            return
        self.wfile.write(reply.body[: len(reply.body) // 2 if reply.manner in ("cut", "stall") else None])
        if reply.manner == "stall":
            stopping.wait()
