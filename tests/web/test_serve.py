"""`tracker serve` and `tracker link`."""

import http.client
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from werkzeug.test import Client

import tracker
from tracker.web import pulse, server
from tracker.web.app import create_app


def test_serve_prints_a_link_that_works_on_loopback_until_ctrl_c(club, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(tracker.__file__).parents[1]))
    command = [sys.executable, "-m", "tracker", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as serving:  # fmt: skip
        try:
            link = urlsplit(serving.stdout.readline().split()[-1])
            assert link.hostname == "127.0.0.1"
            connection = http.client.HTTPConnection(link.netloc)
            connection.request("GET", link.path)
            assert b"Summer 1940" in connection.getresponse().read()
            connection.close()
            serving.send_signal(signal.SIGINT)
            assert (serving.communicate(timeout=60)[1], serving.returncode) == ("", 0)
        finally:
            serving.kill()
    assert club.shell.run("link issue alice").startswith(f"http://{link.netloc}/")


def test_listening_beyond_loopback_brings_a_warning(club, monkeypatch):
    monkeypatch.setattr(server.Server, "run", server.Server.stop)
    assert club.shell.invoke("serve --port 0").stderr == ""
    # The socket stays on loopback, and is only taken for an open one.
    monkeypatch.setattr(server, "is_loopback", lambda host: False)
    served = club.shell.invoke("serve --port 0 --name table.example")
    assert "not encrypted" in served.stderr
    assert "http://table.example:" in served.stdout


def test_a_port_that_is_taken_is_refused(club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in club.shell.refused(f"serve --port {taken.getsockname()[1]}")


def test_links_are_issued_listed_and_revoked_outside_the_log(club):
    before, link = club.seq, club.shell.json("link issue keller")
    assert (link["holder"], link["role"]) == ("Max Keller", "player")
    assert club.shell.run("link issue max").strip() == link["link"]
    assert club.gm.get(urlsplit(link["link"]).path).status == 200
    club.shell.run("link revoke keller")
    assert [each["holder"] for each in club.shell.json("link list")] == ["gm", "Alice"]
    assert club.seq == before


def test_a_link_needs_someone_to_belong_to(club):
    assert "No player or pilot" in club.shell.refused("link issue Zed")
    assert "choose gm or Alice" in club.shell.refused("link revoke Zed")


def test_a_pulse_is_repeated_only_to_its_own_link_and_until_anything_changes(club, monkeypatch):
    monkeypatch.setattr(pulse, "_SETTLING_SECONDS", 0)
    app, asked = create_app(club.campaign), []
    app.before_request(lambda: asked.append(1))
    client = Client(pulse.RepeatedPulses(app, club.campaign), use_cookies=False)
    address = f"/{club.alice.link.token}/pulse"
    assert {client.get(address).text for _ in range(9)} == {str(club.seq)}
    assert len(asked) == 2
    assert client.get(f"/{club.alice.link.seat}/pulse").status_code == 403
    club.shell.run("roll d6")
    assert client.get(address).text == client.get(address).text == str(club.seq)
    club.shell.run("link revoke alice")
    assert client.get(address).status_code == 403
