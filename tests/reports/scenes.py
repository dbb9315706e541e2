"""Moments at the table, with every die that matters typed in."""

EVEN = "--dice bell.tactics=12 --dice keller.tactics=12"
# Bell's Piloting is 15 and Keller's 14, and neither gains from these Tactics rolls.
HOLD = f"round {EVEN} --dice bell.piloting=11 --dice keller.piloting=10"
CLOSE_100 = f"round {EVEN} --dice bell.piloting=10 --dice keller.piloting=10"
KELLER_TURNS = (
    f"round {EVEN} --dice bell.piloting=15 --dice keller.piloting=10"
    " --dice bell.initiative=1 --dice keller.initiative=6"
)
BELL_TURNS = (
    f"round {EVEN} --dice bell.piloting=10 --dice keller.piloting=14"
    " --dice bell.initiative=6 --dice keller.initiative=1"
)
MISS = "fire bell --dice bell.attack=16"


def hit(component, damage=20, location=10, shooter="bell", target="keller", guns=""):
    """One hit, not dodged. Components count as in the text's table: 4 is the radio."""
    dice = {"attack": 10, "location": location, "damage": damage, "component": component}
    typed = " ".join(f"--dice {shooter}.{purpose}={value}" for purpose, value in dice.items())
    return (
        f"fire {shooter} {guns} {typed} --dice {shooter}.occupant=15 --dice {target}.dodge=16"
        f" --mod '{shooter}.attack={{to_ten}}:set'"
    )


def land(shell, line):
    """Play a `hit` with the attack's skill brought to 10, so that exactly one round strikes."""
    shooter = line.split()[1]
    trial = line.format(to_ten=0).replace(f"{shooter}.attack=10", f"{shooter}.attack=18")
    skill = shell.rolls(trial, "attack")[0]["target"]
    shell.run("undo")
    return shell.json(line.format(to_ten=10 - skill))["events"]


DIRTSIDE = """
init Landing --date 2183-03-02 --seed scenes
pilot add Vega --side Blue --quality orange
pilot add Orlov --side Red --quality green
aircraft add Hawk --system dirtside --side Blue --set ecm=enhanced
aircraft add Kite --system dirtside --side Red --set ecm=basic
sortie start Sweep --system dirtside --fly vega:Hawk --fly orlov:Kite
dirtside dogfight vega orlov --dice vega.ecm=3 --dice vega.quality=2 --dice orlov.ecm=3 --dice orlov.quality=1
dirtside turn
dirtside dogfight vega orlov --dice vega.ecm=2 --dice vega.quality=1 --dice orlov.ecm=5 --dice orlov.quality=1
dirtside shot orlov --result damaged --weapon laser
dirtside turn
dirtside dogfight vega orlov --dice vega.ecm=8 --dice vega.quality=2 --dice orlov.ecm=2 --dice orlov.quality=1
dirtside shot vega --result destroyed --guided
sortie end
"""  # noqa: E501

FIRE_AND_DICE = """
init Raid --date 1939-12-18 --seed scenes
pilot add "Max Keller" --side Luftwaffe
pilot add "Ann Bell" --side RAF
aircraft add F1 --system fire-and-dice --side Luftwaffe --set weapons=1d6 --set duck=d12
aircraft add B1 --system fire-and-dice --side RAF --set weapons=1d6 --set duck=d6 --set engines=2
sortie start Raid --system fire-and-dice --fly keller:F1 --fly bell:B1
fire-and-dice engage keller bell {nothing}
fire-and-dice turn
fire-and-dice engage keller bell {nothing}
fire-and-dice turn
fire-and-dice engage keller bell {nothing}
fire-and-dice turn
fire-and-dice engage keller bell {fatal}
sortie end
""".format(
    nothing="--dice keller.weapons=1 --dice bell.weapons=1",
    fatal="--dice keller.weapons=6 --dice bell.duck=2 --dice bell.weapons=1",
)
