"""What a walk may do at the command line. A new feature adds its move here."""

import hashlib
import json
import shlex
from pathlib import Path

from tests.walk.table import GAMES


def step(table, moves):
    """Waiting orders are mostly seen to first, since they bar nearly everything else."""
    if table.read("status").get("waiting") and table.chance.random() < 0.85:
        see_to_waiting_orders(table)
    else:
        table.chance.choices(list(moves), moves.values())[0](table)


def see_to_waiting_orders(table, *, at_any_cost=False):
    waiting, draw = table.read("status").get("waiting"), table.chance.random()
    if draw < 0.15 and not at_any_cost:
        table.attempt("withdraw")
    elif waiting["needed"]:
        roll = waiting["needed"][0]
        table.attempt(f"answer --dice {shlex.quote(roll['option'])}={table.faces(roll)}")
    elif draw < 0.5:
        table.attempt(f"dice mix {table.fresh('tally')}")
    elif draw < 0.85:
        digits = f"{table.chance.getrandbits(128):032x}"
        table.attempt(f"dice call Alice={hashlib.sha256(digits.encode()).hexdigest()}")
        table.attempt(f"dice attest Alice {digits}")
    else:
        table.attempt("dice waive")


def play_on(table):
    for _ in range(table.chance.randint(1, 3)):
        _take_a_hint(table)


def _take_a_hint(table):
    status = table.read("status")
    if status["sortie"] is None and table.game != "war":
        return take_off(table)
    line = table.any(status["next"][: table.chance.choice([1, 1, 4])]).removeprefix("tracker ")
    how = table.chance.choice(["--declare"] * 5 + ["--await-phrase"])
    return table.attempt(f"{line} {how}") or table.attempt(line)


def take_off(table):
    flights = " ".join(f"--fly {flight}" for flight in _flights(table))
    system = "" if table.game == "dogfight" else f"--system {table.game}"
    table.attempt(f"sortie start {table.fresh('Patrol')} {flights} {system}")


def _flights(table):
    """One or two a side, in new aircraft, with a new pilot for a side that has none."""
    for side, kind in zip(("RAF", "Luftwaffe"), GAMES[table.game][1:], strict=True):
        fit = [each["name"] for each in table.pilots(side) if each["status"] == "active"]
        if not fit:
            fit = [table.fresh("Pilot")]
            table.attempt(f"pilot add {fit[0]} --side {side}")
        for name in fit[: table.chance.randint(1, 2)]:
            table.attempt(f"aircraft add {(serial := table.fresh('X'))} --side {side} {kind}")
            yield shlex.quote(f"{name}:{serial}")


def fly_by_standing_orders(table):
    table.attempt(f"auto --rounds 2 {table.chance.choice(['', '', '--await-phrase'])}")


def choose_a_manoeuvre(table):
    for _ in range(3):
        name = table.chance.choice(["press-in", "hang-back", "dive-through", "sun", "climb"])
        table.attempt(f"intend {table.pilot()} {name}")


def land(table):
    table.attempt("sortie end --declare") or table.attempt("sortie end")


def undo(table):
    table.attempt(table.chance.choice(["undo", "undo", "undo --reroll --reason cocked"]))
    if not table.read("status").get("waiting"):
        table.bring_the_people()


def call_on_luck(table):
    pilot = table.pilot("RAF")
    table.attempt(f"pilot luck {pilot} ridiculous")
    table.attempt(f"roll 3d6 --for {pilot} --against 6 --declare")
    if table.chance.random() < 0.3:
        table.attempt("roll d6")
        table.attempt("undo")
    table.attempt(f"luck {pilot} {table.chance.choice(['--declare', '--await-phrase'])}")


def pick_up_or_put_down_real_dice(table):
    table.attempt(f"pilot set {table.pilot()} --{table.chance.choice(['', 'no-'])}table-dice")


def turn_witnessing(table):
    table.attempt(f"dice witness {table.chance.choice(['on', 'off', 'off'])}")


def end_a_turn(table):
    table.attempt(f"ready {table.chance.choice(['Alice', 'Carol', 'Alice Carol'])}")


def turn_the_referee(table):
    table.attempt(f"referee {table.chance.choice(['on', 'off'])}")


def record_from_paper(table):
    if table.game == "war":
        ours = table.any(each["name"] for each in table.read("aircraft list --side RAF")) or "none"
        flights = [f"{table.pilot('RAF')}:{shlex.quote(ours)}"]
    else:
        flights = list(_flights(table))
    flown = " ".join(f"--fly {flight}" for flight in flights)
    wound = f"--wound {table.pilot('RAF')}=2" if table.chance.random() < 0.3 else ""
    first = shlex.quote(shlex.split(flights[0])[0].rpartition(":")[0])
    table.attempt(f"sortie record Paper {flown} {wound} --claim {first}=unknown")
    if table.game == "war":
        table.attempt(f"mission answer --verdict {table.chance.choice(['achieved', 'drawn'])}")


def import_from_paper(table):
    """A roster kept surname first, and a log that names him by rank and gives only victims."""
    surname, serial = table.fresh("Frost"), table.fresh("X")
    victims, day = table.chance.randint(1, 2), table.read("status")["date"]
    Path("roster.csv").write_text(f'Name,Side,Awards\n"{surname}, Howard",RAF,DFC\n')
    Path("log.csv").write_text(
        "Date;Pilot;Aircraft;Hours;Victim;Wounds\n"
        f"{day};P/O {surname};{serial};1.55;{victims} He 111;{table.chance.randint(0, 2)}\n"
    )
    table.attempt("pilot import roster.csv")
    table.attempt(f"aircraft add {serial} --side RAF --type hurricane-1")
    if table.attempt("sortie import log.csv --hours hours-minutes"):
        pilot = table.read(f"pilot show {surname}")
        assert (pilot["victories"], pilot["minutes"]) == (victims, 115)
        assert table.must("sortie import log.csv --hours hours-minutes")["result"]["added"] == []


def dispute_a_roll(table):
    roll = table.any(each for each in table.read("log --last 30") if each["type"] == "DiceRolled")
    if roll and table.attempt(f"dispute open {roll['seq']} --by Alice --reason cocked"):
        ruling = table.chance.choice(["--stands", f"--dice {table.faces(roll['data'])} --yes"])
        table.attempt(f"dispute rule {roll['seq']} {ruling} --reason 'so it was'")


def rule_a_success(table):
    """It calls for rolls that were never made, which no second look and no undo may change."""
    rolls = (each for each in table.read("log --last 40") if each["type"] == "DiceRolled")
    roll = table.any(each for each in rolls if (each["data"].get("margin") or 0) < 0)
    if not (roll and table.attempt(f"dispute open {roll['seq']} --by Carol --reason misread")):
        return
    line = f"dispute rule {roll['seq']} --dice {roll['data']['dice'] + 2} --reason misread"
    table.attempt(f"{line} --preview {table.chance.choice(['--declare', '--await-phrase'])}")
    while table.read("status").get("waiting"):
        see_to_waiting_orders(table, at_any_cost=True)
    seen = (table.attempt(f"{line} --preview") or {}).get("result", {})
    for _ in range(table.chance.randint(0, 2) if "rolls" in seen else 0):
        ruled = table.must(f"{line} --yes")["result"]
        assert (ruled["rolls"], ruled["changes"]) == (seen["rolls"], seen["changes"])
        if table.chance.random() < 0.5:
            return
        table.must("undo")


def correct_a_figure(table):
    figure = table.chance.choice(["hp=5", "hp=10", "status=active", "victories=2", "sorties=1"])
    table.attempt(f"correct {table.pilot()}.{figure} --reason misheard --yes")


def amend_a_past_sortie(table):
    """A flight's fate, its damage, its bombs or its victors, its pilot's fate, or the raid."""
    sortie = table.any([each for each in table.read("sortie list") if each["end_seq"]][-2:])
    if not sortie:
        return
    flight, other = table.any(sortie["flights"]), table.any(sortie["flights"])
    plane, pilot = shlex.quote(flight["aircraft"]), shlex.quote(flight["pilot"])
    turned = "landed" if flight["status"] == "downed" else "downed"
    lines = [
        *[f"correct {plane}.flight={turned} --yes"] * 3,
        f"correct {plane}.oil-leak={table.chance.randint(0, 1)} --yes",
        f"correct {plane}.bombs={table.chance.choice(['hit', 'wide', 'none'])} --yes",
        f"correct {plane}.victors={shlex.quote(other['pilot'])} --yes",
        f"correct {pilot}.status={table.chance.choice(['active', 'killed', 'missing'])} --yes",
        f"raid judge {table.chance.choice(['got-through', 'beaten-off'])}",
    ]
    table.attempt(f"{table.any(lines)} --sortie {sortie['number']} --reason 'gun camera'")


def rule_on_a_past_shot(table):
    """A roll that decided some harm, in a sortie that is over."""
    sortie = table.any([each for each in table.read("sortie list") if each["end_seq"]][-1:])
    events = table.read(f"log --sortie {sortie['number']} --last 400") if sortie else []
    causes = {each["data"].get("cause") for each in events if each["type"] != "DiceRolled"}
    roll = table.any(e for e in events if e["type"] == "DiceRolled" and e["seq"] in causes)
    if roll and table.attempt(f"dispute open {roll['seq']} --by Alice --reason misread"):
        faces = table.faces(roll["data"])
        table.attempt(f"dispute rule {roll['seq']} --dice {faces} --yes --reason misread")


def overrule_a_mission(table):
    verdict = table.chance.choice(["achieved", "failed"])
    table.attempt(f"mission judge {verdict} --reason agreed")


def judge_a_claim(table):
    claims = [each for each in table.read("log --last 60") if each["type"] == "ClaimMade"]
    if claim := table.any(claims):
        table.attempt(f"claim {table.chance.choice(['confirm', 'deny'])} {claim['seq']}")


def change_seats(table):
    """A player goes or comes back, or loses her pilot and chooses another."""
    player = table.chance.choice(["Alice", "Carol"])
    if table.chance.random() < 0.4:
        table.attempt(f"player back {player}") or table.attempt(f"player away {player}")
        return
    table.attempt(
        f"pilot status {table.pilot('RAF')} {table.chance.choice(['killed', 'on-leave'])}"
    )
    successor = [
        f"take-over {player} {table.pilot('RAF')}",
        f"new-pilot {player} {table.fresh('Heir')}",
    ]
    table.attempt(f"player {table.chance.choice(successor)}")


def use_points(table):
    """They are awarded, and then spent here or taken to a GCS sheet."""
    pilot, sheet = table.pilot(), Path("sheet.gcs")
    profile = {"name": shlex.split(pilot)[0]}
    sheet.write_text(
        json.dumps({"version": 5, "profile": profile, "attributes": [{"attr_id": "dx"}]})
    )
    table.attempt(f"pilot award {pilot} {table.chance.randint(1, 5)}")
    uses = [f"improve {pilot} gunner --spend", f"export {pilot} {sheet} -o copy.gcs"]
    table.attempt(f"pilot {table.chance.choice(uses)}")


def go_on_to_the_next_war(table):
    if table.game == "war" and table.attempt("advance 120"):
        table.attempt("mission next")
        table.attempt("mission decline")
        table.attempt("theatre begin solomons-1943 --side RAF")


def let_days_pass(table):
    table.attempt(f"advance {table.chance.randint(1, 6)}")


def choose_downtime(table):
    activity = table.chance.choice(["rest", "practise", "tinker", "coach", "intelligence"])
    table.attempt(f"downtime {table.pilot('RAF')} {activity}")


def roll_on_a_table(table):
    table.attempt("house tables britain-1940")
    whom = table.chance.choice(["", f"--for {table.pilot()}"])
    table.attempt(f"roll --table life {whom} {table.chance.choice(['', '--await-phrase'])}")


def reveal(table):
    table.attempt("dice reveal")


def note_in_private(table):
    table.attempt(f"note add {table.fresh('spy')} --pilot {table.pilot()} --private")


# Each with its weight.
MOVES = {
    play_on: 30,
    fly_by_standing_orders: 10,
    choose_a_manoeuvre: 4,
    land: 5,
    undo: 7,
    call_on_luck: 5,
    pick_up_or_put_down_real_dice: 3,
    turn_witnessing: 2,
    end_a_turn: 4,
    turn_the_referee: 2,
    record_from_paper: 4,
    import_from_paper: 2,
    dispute_a_roll: 3,
    rule_a_success: 3,
    correct_a_figure: 2,
    amend_a_past_sortie: 4,
    rule_on_a_past_shot: 3,
    overrule_a_mission: 2,
    judge_a_claim: 2,
    change_seats: 3,
    use_points: 2,
    go_on_to_the_next_war: 1,
    let_days_pass: 2,
    choose_downtime: 3,
    roll_on_a_table: 3,
    reveal: 1,
    note_in_private: 1,
}
