"""Where the pages can be reached: this computer's own address, or a proxy's."""

import ipaddress
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from tracker.core.errors import Refused

_USUAL_PORTS = {"http": 80, "https": 443}
# Home routers hand out the first. The third is more often a container's, and the last a VPN's.
_LOCAL_NETWORKS = tuple(
    map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))
)
_TUNNEL = re.compile(r"^(u?tun|tap|wg|zt|ppp)|vpn|wireguard|wintun|tailscale|zerotier", re.I)
_VIRTUAL = re.compile(r"^(br-|bridge|veth|lx[cd]|cni)|vbox|vmnet|vir(br|tual)|docker|podman", re.I)
# Its host-only network, whose adapter may have any name.
_VIRTUALBOX = "192.168.56."
_LINUX_ROUTES = Path("/proc/net/route")


class PublicUrl(NamedTuple):
    """The address of a tunnel or a proxy in front of the server. `prefix` is "" or "/a/path"."""

    origin: str
    host: str
    prefix: str

    @property
    def encrypted(self) -> bool:
        return self.origin.startswith("https:")

    def __str__(self) -> str:
        return self.origin + self.prefix


def parse_public_url(text: str) -> PublicUrl:
    """The origin is written as a browser would send it."""
    refusal = Refused("That is no public URL", "write it like https://club.example.org")
    try:
        url = urlsplit(text.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise refusal from None
    prefix = url.path.rstrip("/")
    well_formed = re.fullmatch(r"[\w.:-]+", host) and re.fullmatch(
        r"(/[\w~-][\w.~-]*)*", prefix, re.A
    )
    if (
        url.scheme not in _USUAL_PORTS
        or not well_formed
        or url.query
        or url.fragment
        or url.username
    ):
        raise refusal
    after = "" if port in (None, _USUAL_PORTS[url.scheme]) else f":{port}"
    return PublicUrl(origin=f"{url.scheme}://{in_a_url(host)}{after}", host=host, prefix=prefix)


def in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_addresses() -> dict[str, str]:
    """This computer's addresses on local networks, each with its adapter's name.

    The likeliest for a phone in the same room comes first. Nothing is sent to find them.
    """
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return {}
    routed = _words_of_default_routes()
    found = [
        (_doubts(adapter, each.ip, routed), rank, each.ip, adapter.nice_name)
        for rank, network in enumerate(_LOCAL_NETWORKS)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str) and ipaddress.ip_address(each.ip) in network
    ]
    return {address: name for _, _, address, name in sorted(found, key=lambda each: each[:2])}


def network_address() -> str | None:
    """The likeliest of those, if there is any."""
    return next(iter(network_addresses()), None)


def _doubts(adapter: ifaddr.Adapter, address: str, routed: set[str]) -> tuple[bool, ...]:
    """The gravest comes first. A VPN takes the default route, and so can a virtual switch."""
    name = adapter.nice_name
    virtual = bool(_VIRTUAL.search(name)) or address.startswith(_VIRTUALBOX)
    return bool(_TUNNEL.search(name)), not routed & {adapter.name, address}, virtual


def _words_of_default_routes() -> set[str]:
    """They include each such route's adapter: by its address on Windows, and elsewhere by name."""
    with suppress(OSError, subprocess.SubprocessError):
        if _LINUX_ROUTES.exists():
            rows = map(str.split, _LINUX_ROUTES.read_text(errors="replace").splitlines())
            return {row[0] for row in rows if row[1:2] == row[7:8] == ["00000000"]}
        table = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        rows = map(str.split, table.stdout.decode(errors="replace").splitlines())
        default = (row for row in rows if row[:1] == ["default"] or row[:2] == ["0.0.0.0"] * 2)
        return {word for row in default for word in row}
    return set()
