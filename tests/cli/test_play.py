"""`play`, through a real pseudo-terminal."""

import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pexpect = pytest.importorskip("pexpect", reason="needs a POSIX terminal")


class Terminal:
    def __init__(self, *words):
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(sys.path),
            "XDG_CONFIG_HOME": str(Path.cwd() / "config"),
            "PROMPT_TOOLKIT_NO_CPR": "1",
            "TERM": "xterm",
            "NO_COLOR": "1",
        }
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "tracker", *words],
            env=environment,
            encoding="utf-8",
            dimensions=(50, 160),
            timeout=60,
            # A run in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.printed = ""

    def wait(self, timeout=60):
        """Read up to the next prompt, and say whether it asks for a die."""
        # prompt_toolkit turns on bracketed paste just before it reads a line.
        die = self.child.expect_exact(["\x1b[?2004h", "(faces or total): "], timeout)
        self.printed = self.child.before
        return bool(die)

    def type(self, keys):
        self.child.send(keys)
        return self.wait()

    def interrupt(self):
        """Python misses a Ctrl-C that comes between a prompt and its read, so press it again."""
        for _ in range(10):
            self.child.sendintr()
            with suppress(pexpect.TIMEOUT):
                return self.wait(timeout=6)
        pytest.fail("Ctrl-C does nothing")

    def close(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal():
    started = []

    def start(*words):
        started.append(Terminal(*words))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


def test_enter_and_dice_alone_fly_a_whole_sortie(squadron, terminal):
    squadron.script(
        """
        pilot set bell --table-dice
        sortie start Scramble --fly bell:K9942 --fly keller:W4 --enemy bf-109e
        """
    )
    play = terminal("play")
    asking, transcript = play.wait(), ""
    for _ in range(400):
        asking = play.type("3 3 2\r" if asking else "\r")
        transcript += play.printed
        if "Sortie 1 is over" in play.printed:
            break
    play.child.send("q\r")
    assert play.close() == 0
    assert "> 1  Bell fires at" in transcript
    assert squadron.json("status")["sortie"] is None
    attacks = squadron.json("log --pilot bell --purpose attack --kind roll")
    assert {tuple(roll["data"]["faces"]) for roll in attacks} == {(3, 3, 2)}


def test_ctrl_c_loses_nothing_and_play_resumes_in_mid_round(airborne, terminal):
    airborne.run("pilot set bell --table-dice")
    play = terminal("play")
    play.wait()
    assert play.type("\r")
    assert play.type("7 1 1\r")
    assert "a d6 has no 7" in play.printed
    assert play.type("9\r")
    assert not play.interrupt()
    play.child.sendeof()
    assert play.close() == 0

    again = terminal("play")
    again.wait()
    assert again.type("\r")
    assert "Bell Piloting, 3d6 against 16" in again.printed
    again.type("10\r")
    assert airborne.json("status")["round"] == 1


def test_commands_complete_repeat_and_undo_in_one_word(airborne, terminal):
    play = terminal("play")
    play.wait()
    play.child.send("thro\t")
    play.child.expect("ttle")
    play.child.send(" kel\t")
    play.child.expect("ler")
    play.type(" half\r")
    assert airborne.json("aircraft show W4")["throttle"] == "half"
    play.type("u\r")
    assert airborne.json("aircraft show W4")["throttle"] == "full"
    play.type("fire nobody\r")
    assert "No pilot is called" in play.printed
    play.child.expect("play>")
    play.child.send("\x1b[A" * 3)
    play.child.expect("half")
    play.type("\r")
    assert airborne.json("aircraft show W4")["throttle"] == "half"


def test_a_step_that_someone_else_has_overtaken_is_not_taken(airborne, terminal):
    play = terminal("play")
    play.wait()
    airborne.run("round")
    play.type("\r")
    assert "Someone else has played" in play.printed
    assert airborne.json("status")["round"] == 1


def test_a_single_command_asks_for_its_dice_at_a_terminal(airborne, terminal):
    airborne.run("pilot set keller --table-dice")
    fire = terminal("fire", "bell", "--dice", "bell.attack=9")
    assert fire.wait()
    assert "Keller Dodge, 3d6 against 8" in fire.printed
    assert "Attack" not in fire.printed
    fire.child.send("3\r")
    assert fire.close() == 0
    assert airborne.json("aircraft show W4")["hp"] == 65


@pytest.mark.parametrize(("options", "bursts"), [("", 2), ("--manual", 0)])
def test_the_enemy_fires_by_standing_orders_unless_play_is_manual(airborne, options, bursts):
    airborne.invoke(f"play {options}", typed="engage keller bell --range 100\n")
    assert airborne.json("pilot show keller")["bursts"] == bursts


def test_a_choice_that_is_turned_down_gives_way_to_the_round(airborne):
    airborne.run("engage bell keller --range 100")
    airborne.invoke("play", typed="n\n\n")
    assert (airborne.json("status")["round"], airborne.json("pilot show bell")["bursts"]) == (1, 0)


def test_enter_drafts_the_next_sortie_from_those_who_are_fit(squadron, terminal):
    play = terminal("play")
    play.wait()
    play.type("\r")
    play.child.expect_exact("bell:K9942")
    play.type("\r")
    assert len(squadron.json("status")["sortie"]["flights"]) == 3


@pytest.mark.parametrize(("answer", "status"), [("", "in-service"), ("y", "lost")])
def test_a_step_that_gives_up_an_aircraft_asks_first(airborne, answer, status):
    airborne.script(
        """
        sortie end
        rules set way-home=on
        sortie start Patrol --fly bell:K9942 --fly keller:W4
        damage K9942 fuel-leak --reason flak
        leave keller --reason gone
        """
    )
    number = re.search(r"(\d+) +(Bell )?bails? out", airborne.run("play --manual"), re.I)[1]
    asked = airborne.invoke("play --manual", typed=f"{number}\n{answer}\n").output
    assert "Bell bails out, and K9942 is lost." in asked
    assert airborne.json("aircraft show K9942")["status"] == status
