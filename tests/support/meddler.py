"""A proxy on loopback in front of a test's server, which can lose or change what passes over HTTP."""

import asyncio
import json
import re
from contextlib import suppress


class Lost(Exception):
    """Raised by a change: the server has answered, but the connection breaks instead."""


class Meddler:
    """`changes` maps the last part of a path to a function from the reply's JSON to another, or to (status, JSON)."""

    def __init__(self, server):
        self.changes, self.requests = {}, []
        # What the server gets in place of these fields of a request.
        self.fields = {}
        self._port = int(server.address.rpartition(":")[2])
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await self._server.wait_closed()

    def cut(self):
        for writer in self._writers:
            writer.close()

    async def _serve(self, reader, writer):
        replies, upstream = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, upstream]
        with suppress(ConnectionError, asyncio.IncompleteReadError, Lost):
            while True:
                head, body = await _message(reader)
                route = head.split()[1].decode().partition("?")[0].rpartition("/")[2]
                self.requests.append((route, body and json.loads(body)))
                upstream.write(self._replaced(head, body))
                if route == "live":
                    await asyncio.gather(_pipe(reader, upstream), _pipe(replies, writer))
                    break
                writer.write(self._changed(route, *await _message(replies)))
        writer.close()
        upstream.close()

    def _replaced(self, head, body):
        if body:
            body = json.dumps({key: self.fields.get(key, value) for key, value in json.loads(body).items()}).encode()
        return re.sub(rb"(?i)(content-length: )\d+", rb"\g<1>%d" % len(body), head) + body

    def _changed(self, route, head, body):
        if route not in self.changes:
            return head + body
        if route == "export":
            lines = self.changes[route]([json.loads(line) for line in body.splitlines()])
            status, text = 200, "\n".join(map(json.dumps, lines))
        else:
            reply = self.changes[route](json.loads(body))
            status, reply = reply if isinstance(reply, tuple) else (int(head.split()[1]), reply)
            text = json.dumps(reply)
        return f"HTTP/1.1 {status} -\r\ncontent-length: {len(text)}\r\n\r\n{text}".encode()


async def _message(reader):
    """The head and the body. A body in chunks is given a length."""
    head, body = await reader.readuntil(b"\r\n\r\n"), b""
    if length := re.search(rb"(?i)content-length: (\d+)", head):
        return head, await reader.readexactly(int(length[1]))
    while b"chunked" in head and (chunk := await reader.readexactly(int(await reader.readline(), 16) + 2)) != b"\r\n":
        body += chunk[:-2]
    return head.replace(b"transfer-encoding: chunked", b"content-length: %d" % len(body)), body


async def _pipe(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()
