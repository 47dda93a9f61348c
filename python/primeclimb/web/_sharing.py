"""Sharing the server with other devices: its keys, its addresses, and how it knows a browser again."""

import hashlib
import re
import secrets
import socket
from collections.abc import Callable, Mapping
from ipaddress import IPv4Address

import psutil

from primeclimb.learn import THIS_COMPUTER

LOOPBACK = "127.0.0.1"
BROWSER_COOKIE = "primeclimb-browser"
TEACHER_COOKIE = "primeclimb-teacher"

_KEY_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""Letters and digits that cannot be mistaken for one another."""
_CLASS_KEY_LENGTH = 8
_TEACHER_KEY_LENGTH = 16
_TOKEN = re.compile(r"[0-9a-f]{32}")

_VIRTUAL_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|cscotun|gpd|zt|docker|br-|veth|virbr|vnet|vnic|lx[cd]|cni|podman|bridge\d{3})"
    r"|vpn|virtual|vbox|vmnet|vmware|tailscale|zerotier|wireguard|nordlynx|hamachi|bluetooth",
    re.IGNORECASE,
)
_VIRTUAL_HARDWARE = (
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
    "00:15:5d",  # Hyper-V and WSL
    "00:ff",  # OpenVPN
    "00:05:9a",  # Cisco AnyConnect
    "02:50:41",  # GlobalProtect
    "00:09:0f",  # FortiClient
)
"""How the hardware addresses of virtual adapters begin. Windows often calls these just `Ethernet 2`."""


class Sharing:
    """The keys and addresses of a shared server.

    Every address begins with the class's key. The teacher's key is swapped for a cookie as soon as it is
    opened, so it never stays in an address bar where a projector would show it.

    `settings` are those that were kept last time, and `save` keeps the ones that it is given.
    """

    def __init__(self, port: int, settings: Mapping[str, str], save: Callable[..., None]) -> None:
        self.port, self._save = port, save
        self.class_key, self.teacher_key = settings.get("class_key", ""), settings.get("teacher_key", "")
        self._address = self._known_address = settings.get("address")
        """The host and port as they are now, and as pupils knew them when the server started."""
        self._chosen_host = settings.get("chosen_host")
        if not (self.class_key and self.teacher_key):
            self.renew_keys()

    def renew_keys(self) -> None:
        self.class_key, self.teacher_key = _new_key(_CLASS_KEY_LENGTH), _new_key(_TEACHER_KEY_LENGTH)
        self._save(class_key=self.class_key, teacher_key=self.teacher_key)

    def hosts(self) -> list[str]:
        """Return this computer's addresses as they are now, with the one for the QR code first."""
        hosts = sorted(_own_addresses(), key=lambda host: host != self._chosen_host)
        if hosts and (address := f"{hosts[0]}:{self.port}") != self._address:
            self._address, self._known_address = address, self._known_address or address
            self._save(address=address)
        return hosts

    def choose_host(self, host: str) -> None:
        """Put this address in the QR code, whenever the computer has it."""
        self._chosen_host = host
        self._save(chosen_host=host)

    def class_addresses(self) -> list[str]:
        return [f"http://{host}:{self.port}/{self.class_key}/" for host in self.hosts() or [LOOPBACK]]

    def teacher_address(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/{self.teacher_key}/"

    def address_warning(self) -> str | None:
        if not self.hosts():
            return "This computer is on no network, so no other device can reach it."
        if self._address == self._known_address:
            return None
        return (
            f"This computer's address has changed from {self._known_address} to {self._address}. "
            "Pupils need the new one. Whoever then arrives as a new pupil can be given their old games "
            "on the teacher's page."
        )

    def browser(self, cookies: Mapping[str, str]) -> str | None:
        """Say who sent these cookies, as `Visit.browser` does. Only a digest of a token is ever stored."""
        if same_key(cookies.get(TEACHER_COOKIE, ""), self.teacher_key):
            return THIS_COMPUTER
        token = cookies.get(BROWSER_COOKIE, "")
        return hashlib.sha256(token.encode()).hexdigest()[:32] if _TOKEN.fullmatch(token) else None


def same_key(typed: str, key: str) -> bool:
    return secrets.compare_digest(typed.lower().encode(errors="replace"), key.encode())


def browser_token(cookies: Mapping[str, str]) -> str:
    """Return the token that the browser has, or a new one."""
    token = cookies.get(BROWSER_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else secrets.token_hex(16)


def _new_key(length: int) -> str:
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(length))


def _own_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with those that a tablet can most likely reach first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    doubts = {}
    for name, entries in psutil.net_if_addrs().items():
        hardware = [
            entry.address.lower().replace("-", ":") for entry in entries if entry.family == psutil.AF_LINK
        ]
        # A tunnel has no hardware address.
        virtual = (
            not hardware or hardware[0].startswith(_VIRTUAL_HARDWARE) or bool(_VIRTUAL_NAME.search(name))
        )
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = IPv4Address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    # A computer is number 1 on the networks that it makes for its own virtual machines.
                    doubts[entry.address] = (virtual, entry.address.endswith(".1"), not address.is_private)
    return sorted(doubts, key=doubts.__getitem__)
