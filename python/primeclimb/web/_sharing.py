"""Inviting other devices: this computer's addresses, a key, and a QR code of both."""

import io
import secrets
import socket
import sys
from ipaddress import IPv4Address
from typing import NamedTuple, Self

import psutil
import segno
from rich.console import Console

LOOPBACK = "127.0.0.1"

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None that can be read as another."""
_KEY_LENGTH = 8
_LIKELIEST = ("192.168.", "10.")
"""Homes and schools use these, and containers and virtual machines mostly 172."""


class Invitation(NamedTuple):
    hosts: list[str]
    """This computer's addresses on its networks, with the likeliest first."""
    port: int
    key: str

    @classmethod
    def to(cls, port: int) -> Self:
        return cls(_own_addresses(), port, "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH)))

    def at(self, host: str) -> str:
        return f"http://{host}:{self.port}/{self.key}/"

    @property
    def addresses(self) -> list[str]:
        return [self.at(host) for host in self.hosts or [LOOPBACK]]

    def svg(self) -> bytes:
        picture = io.BytesIO()
        segno.make_qr(self.addresses[0]).save(picture, kind="svg", light="white", omitsize=True)
        return picture.getvalue()

    def show(self) -> None:
        """Print the code of the first address, and the others."""
        first, *others = self.addresses
        if not self.hosts:
            print("This computer is on no network, so no other device can reach it.")
            return
        code = io.StringIO()
        segno.make_qr(first).terminal(code, border=2, compact=True)
        # The blocks are the code's light parts, whatever the terminal's own colours.
        if "█".encode(sys.stdout.encoding or "utf-8", "ignore"):
            Console().print(code.getvalue().rstrip("\n"), style="bright_white on black", soft_wrap=True)
        for address in others:
            print(f"On another of this computer's networks: {address}")
        print("Anyone on the network who has that address can play.")
        print("For a projector, choose Invite another device in the table's Menu.")


def _own_addresses() -> list[str]:
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = dict.fromkeys(str(each) for each in found if not (each.is_loopback or each.is_link_local))
    return sorted(usable, key=lambda host: [not host.startswith(start) for start in _LIKELIEST])
