"""The address in the links is one that a phone can reach."""

import socket
import subprocess
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest

from tests.web.browser import served
from tracker.web import addresses, links, server

ROUTES = (
    "Iface Destination Gateway Flags RefCnt Use Metric Mask\n{} 00000000 0100000A 3 0 0 9 00000000"
)
WINDOWS = "  0.0.0.0    0.0.0.0    10.0.0.1    10.0.0.7    35"


def adapters(monkeypatch, **own):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in own.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("other", "default_route"),
    [
        ({"vboxnet0": "192.168.56.1"}, "wlan0"),
        ({"Ethernet2": "192.168.56.1"}, "none"),
        ({"virbr0": "192.168.122.1"}, "none"),
        ({"eth0": "192.168.1.9"}, "wlan0"),
        ({"tun0": "192.168.200.2"}, "tun0"),
    ],
)
def test_the_wifi_comes_first(monkeypatch, tmp_path, other, default_route):
    adapters(monkeypatch, lo="127.0.0.1", **other, wlan0="10.0.0.7")
    (routes := tmp_path / "route").write_text(ROUTES.format(default_route))
    monkeypatch.setattr(addresses, "_LINUX_ROUTES", routes)
    assert list(addresses.network_addresses()) == ["10.0.0.7", *other.values()]


@pytest.mark.parametrize("table", [WINDOWS, "default   10.0.0.1   UGScg   en0"])
def test_other_systems_routes_are_read_from_netstat(monkeypatch, tmp_path, table):
    adapters(monkeypatch, en5="192.168.1.9", en0="10.0.0.7")
    monkeypatch.setattr(addresses, "_LINUX_ROUTES", tmp_path / "none")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=table.encode()))
    assert addresses.network_address() == "10.0.0.7"


def fetched(url, form=None):
    with build_opener(ProxyHandler({})).open(url, form and form.encode()) as answer:
        return answer.read().decode()


def test_the_gm_chooses_the_address_and_it_is_remembered(club, monkeypatch):
    # Further loopback addresses stand for this computer's on two networks.
    own = {"127.0.0.2": "eth0", "127.0.0.3": "wlan0"}
    monkeypatch.setattr(addresses, "network_addresses", lambda: own)
    with served(None, club.campaign) as browse:
        gm = browse.server.gm
        home = gm.url(browse.server.address)
        assert "127.0.0.3 on wlan0" in fetched(f"{home}table")
        with pytest.raises(OSError, match="403"):  # It goes on to a page that needs a cookie.
            fetched(f"{home}links/network", f"form-key={gm.form_key}&address=127.0.0.3")
        link = club.shell.run("link issue alice").strip()
        assert link.startswith("http://127.0.0.3:")
        assert "Summer 1940" in fetched(link)
        with pytest.raises(OSError, match="422"):
            fetched(f"{home}links/network", f"form-key={gm.form_key}&address=127.0.0.4")
    assert (
        server._address_for(club.campaign) == links.choice_of_address(club.campaign) == "127.0.0.3"
    )
    del own["127.0.0.3"]
    assert server._address_for(club.campaign) == "127.0.0.2"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6")
def test_every_interface_of_ipv6_takes_ipv4_too():
    with server._listen("::", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0
