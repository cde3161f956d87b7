"""An SMTP server on loopback that keeps what it gets, and a way to hand mail to another."""

import asyncio
from email import message_from_bytes, policy
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import aiosmtplib
from aiosmtpd.smtp import SMTP, AuthResult

from tests.support.certificates import certify
from tests.support.replies import AUTOMATIC, STYLES, reply

__all__ = ["AUTOMATIC", "STYLES", "MailServer", "deliver", "reply"]


class MailServer:
    """`tls` is True for STARTTLS or "implicit". `login` is (user, password), and `url` holds it.

    `refusals` maps "MAIL", "RCPT" or "DATA" to the answer that the command gets, such as "550 No such user".
    """

    def __init__(self, tls=False, login=None):
        self.messages = []
        self.envelopes = []
        self.refusals = {}
        self.logins = []
        self.ca = None
        self.port = 0
        self._implicit = tls == "implicit"
        self._tls = tls
        self._login = login
        self._context = None
        self._connections = []

    @property
    def url(self):
        login = ":".join(quote(part, safe="") for part in self._login) + "@" if self._login else ""
        return f"{'smtps' if self._implicit else 'smtp'}://{login}127.0.0.1:{self.port}"

    async def __aenter__(self):
        self._folder = TemporaryDirectory()
        if self._tls:
            self.ca = Path(self._folder.name) / "ca.pem"
            self._context = certify(self.ca)
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        self._folder.cleanup()

    async def start(self):
        self._server = await asyncio.get_running_loop().create_server(
            self._connect, "127.0.0.1", self.port, ssl=self._context if self._implicit else None
        )
        self.port = self._server.sockets[0].getsockname()[1]

    async def stop(self):
        self._server.close()
        for connection in self._connections:
            if connection.transport:
                connection.transport.abort()
        await self._server.wait_closed()

    def _connect(self):
        connection = SMTP(
            self,
            hostname="mail.example.org",
            enable_SMTPUTF8=True,
            tls_context=None if self._implicit else self._context,
            require_starttls=True,
            authenticator=self._authenticate,
            # So that a client which sends its password in the clear is caught doing so.
            auth_require_tls=False,
            loop=asyncio.get_running_loop(),
        )
        self._connections.append(connection)
        return connection

    def _authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == tuple(self._login or ()), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self._login and not session.authenticated:
            return "530 Authentication required"
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.refusals:
            self.envelopes.append(envelope)
            self.messages.append(message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default))
        return self.refusals.get("DATA", "250 OK")


async def deliver(port, raw, to, sender="ada@example.org"):
    """Gives the SMTP code: 250, or that of the refusal. A bounce has the sender ""."""
    async with aiosmtplib.SMTP(hostname="127.0.0.1", port=port, local_hostname="example.org") as client:
        try:
            await client.ehlo()
            # The library's mail() takes no empty sender.
            await client.execute_command(b"MAIL", f"FROM:<{sender}>".encode())
            await client.rcpt(str(to))
            return (await client.data(raw)).code
        except aiosmtplib.SMTPResponseException as refusal:
            return refusal.code
