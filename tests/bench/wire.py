"""HTTP and WebSocket clients cut down to what the load needs, since they share the cores with the servers."""

import asyncio
from urllib.parse import urlsplit

import orjson

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


def _head(method, path, token, *lines):
    lines = [f"{method} {path} HTTP/1.1", "Host: bench", *lines, *([f"Authorization: Bearer {token}"] * bool(token))]
    return "\r\n".join([*lines, "", ""]).encode()


async def post(address, path, body, token=None):
    url, data = urlsplit(address), orjson.dumps(body)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(_head("POST", path, token, f"Content-Length: {len(data)}", "Connection: close") + data)
    head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert head.startswith(b"HTTP/1.1 200"), reply
    return orjson.loads(reply)


class Socket(asyncio.Protocol):
    """Hands every frame to `on_message`, parsed, and at the end the cause to `on_close`."""

    def __init__(self, on_message, on_close):
        self._on_message, self._on_close, self._buffer, self._upgraded = on_message, on_close, b"", False

    async def open(self, address, path, token):
        url = urlsplit(address)
        self.transport, _ = await asyncio.get_running_loop().create_connection(lambda: self, url.hostname, url.port)
        upgrade = "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"
        self.transport.write(_head("GET", path, token, *upgrade, f"Sec-WebSocket-Key: {'A' * 22}=="))

    def send(self, data, opcode=TEXT):
        size = bytes([128 + len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        # A mask of zeros leaves the data as it is.
        self.transport.write(bytes([128 + opcode]) + size + bytes(4) + data)

    def close(self):
        if not self.transport.is_closing():
            self.send(b"", CLOSE)
            self.transport.close()

    def connection_lost(self, error):
        self._on_close(error or ConnectionError(f"closed with {self._buffer[:500]!r}"))

    def data_received(self, data):
        data, at = self._buffer + data, 0
        if not self._upgraded and data.startswith(b"HTTP/1.1 101") and b"\r\n\r\n" in data:
            self._upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while self._upgraded and at + 2 <= len(data):
            opcode, size, start = data[at] & 15, data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            at = start + size
            if opcode == TEXT:
                self._on_message(orjson.loads(data[start:at]))
            elif opcode == PING:
                self.send(data[start:at], PONG)
        self._buffer = data[at:]
