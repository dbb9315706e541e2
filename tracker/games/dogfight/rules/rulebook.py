"""The dogfight's switches, rolls and modifiers, each with its origin."""

from dataclasses import replace

from tracker.core.dice.notation import D6, Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.rulebook import Rule, Switch
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS

NAME = "dogfight"
REVISION_1 = "tracker.games.dogfight.rules.revision_1"

TACTICS_MARGIN = Switch(
    "tactics-margin",
    ("half", "whole"),
    "T",
    "How much of a Tactics margin counts: half by the prose, whole by the first example.",
)
DEFENDER_MARGIN = Switch(
    "defender-margin",
    ("whole", "half"),
    "T",
    "When both succeed, how much of the Defender's margin counts: half by the prose.",
)
LETHALITY = Switch(
    "lethality",
    ("campaign", "book"),
    "H",
    "Under campaign a wound is at most 1d, pi++ is ×1/2 and piercing to the vitals is ×1.",
)
AIMING = Switch("aim", ("free", "sights"), "T", "Aim is a free action, or only the sights count.")
COMPONENT_ROLLS = Switch(
    "component-roll",
    ("burst", "hit", "off"),
    "R",
    "One component roll for each burst, for each hit, or none.",
)
RANDOM_LOCATION = Switch(
    "random-location", ("on", "off"), "T", "Each hit rolls its location. When off, it is the body."
)
HAZARDS = Switch("hazards", ("off", "on"), "T", "A failed Piloting roll is a control hazard.")
G_FORCES = Switch("g-forces", ("off", "on"), "T", "Manoeuvring pilots roll against G-forces.")
JAMS = Switch("jams", ("off", "on"), "G", "An attack roll of 17 or more jams one gun.")
BOMB_RUN = Switch(
    "bomb-run", ("off", "on"), "H", "Bombers fight their way to the target, aim and meet its flak."
)
UNAWARE_DODGE = Switch(
    "unaware-dodge", ("on", "off"), "R", "A pilot who spotted nobody may dodge the first attack."
)

LINE_UP = Switch("line-up", ("off", "on"), "H", "Nobody fires before the pairing's first round.")
CONVERGENCE = Switch("convergence", ("off", "on"), "H", "−1 to hit per full 100 yards.")
LONG_BURSTS = Switch(
    "long-bursts",
    ("off", "on"),
    "H",
    "A burst spends two seconds of ammunition, and a long shot costs Piloting next round.",
)
SPEED_TELLS = Switch(
    "speed-tells", ("off", "on"), "H", "The faster aircraft has the better of a break-off."
)
WAY_HOME = Switch(
    "way-home", ("off", "on"), "H", "An aircraft in trouble flies home in legs, and has to land."
)
ATTACKS = Switch(
    "attacks", ("off", "on"), "H", "An Attacker can press in, hang back or dive through."
)
APPROACHES = Switch(
    "approaches", ("off", "on"), "H", "A leader can climb first. That or the sun takes time."
)
WAR_SWITCHES = (
    BOMB_RUN,
    LINE_UP,
    CONVERGENCE,
    LONG_BURSTS,
    SPEED_TELLS,
    WAY_HOME,
    ATTACKS,
    APPROACHES,
)

# The text's first example contradicts its prose twice. The default is our own blend.
_CAMPAIGN = {"tactics-margin": "half", "defender-margin": "whole", "lethality": "campaign"}
_PROSE = {"tactics-margin": "half", "defender-margin": "half", "lethality": "book"}
_EXAMPLE = {"tactics-margin": "whole", "defender-margin": "whole", "lethality": "book"}
_NO_WAR = {switch.name: "off" for switch in WAR_SWITCHES}
PRESETS = {
    "campaign": _CAMPAIGN | _NO_WAR | {WAY_HOME.name: "on"},
    "prose": _PROSE | _NO_WAR,
    "example": _EXAMPLE | _NO_WAR,
    "war": _CAMPAIGN | dict.fromkeys(_NO_WAR, "on"),
}

ALTITUDE = Purpose("altitude", "T", "The enemy is below on 1–2, level on 3–4, above on 5–6.", D6)
HEADING = Purpose("heading", "T", "The enemy is moving away on 1–3 and towards you on 4–6.", D6)
SUN = Purpose("sun", "T", "Piloting, to come in with the sun behind. The better margin has it.")
CAMOUFLAGE = Purpose("camouflage", "R", "A Quick Contest of the paint against Perception.")
SPOT = Purpose("spot", "T", "Perception, to see the enemy. A side that alone does so attacks.")
INITIATIVE = Purpose("initiative", "G", "The higher die attacks; ties roll again (B393).", D6)
TACTICS = Purpose("tactics", "T", "Tactics, whose margin helps or hinders the Piloting roll.")
PILOTING = Purpose("piloting", "T", "The contest of Piloting that closes or opens the range.")
G_FORCE = Purpose(
    "g-force", "G", "HT + 2. Failure costs half its margin in FP; a critical blacks out (B434)."
)
RECOVERY = Purpose("recovery", "G", "Piloting − 5, to pull out of a dive (B466).", fate=True)
OIL = Purpose("oil", "T", "At full throttle, a leaking engine stalls or, on a critical, burns.")
FUEL = Purpose("fuel", "T", "How many more rounds a leaking aircraft can stay.", Notation(2))
ATTACK = Purpose("attack", "G", "A burst hits once, and again per full Recoil of margin (B373).")
DODGE = Purpose(
    "dodge",
    "G",
    "Piloting / 2 + Handling avoids one hit, and one more per point (B470).",
    defence=True,
)
LOCATION = Purpose("location", "G", "Where a hit strikes: body, wing, canopy or vitals (B554).")
DAMAGE = Purpose("damage", "G", "The gun's damage, or a shell's follow-up (B378).", None)
COMPONENT = Purpose(
    "component",
    "T",
    "What a burst breaks. Impossible results roll again.",
    Notation(1, len(COMPONENTS)),
)
ENGINE = Purpose("engine", "H", "Which of several engines leaks.", None)
OCCUPANT = Purpose("occupant", "G", "Whether a penetrating hit finds someone aboard (B555).")
CREWMAN = Purpose("crewman", "R", "Which of several aboard is hit.", None)
WOUND_LOCATION = Purpose("wound-location", "H", "Where the wound is. Seat armour is cover.", D6)
WOUND = Purpose("wound", "G", "1d cutting per full 5 points that penetrated (B555).", None)
KNOCKDOWN = Purpose(
    "knockdown", "G", "HT after a wound over HP / 2. Failing by 5 knocks out (B420).", fate=True
)
CONSCIOUSNESS = Purpose(
    "consciousness", "G", "HT each round at 0 HP or less, to stay conscious (B419).", fate=True
)
DEATH = Purpose("death", "G", "HT at each full multiple of HP below 0 (B419).", fate=True)
AIRFRAME = Purpose(
    "airframe",
    "G",
    "The aircraft's HT, each round at 0 HP and at each multiple below (B483).",
    fate=True,
)
FIRE = Purpose("fire", "G", "HT after a hit over HP / 2, or it catches fire (B136).", fate=True)
LANDING = Purpose("landing", "H", "Piloting, to land without power or with damage.", fate=True)
PARACHUTE = Purpose("parachute", "H", "Parachuting. A critical failure kills.", fate=True)
CRASH = Purpose("crash", "H", "The injury from a bad landing, by air or by parachute.", None)
MOVE = Purpose(
    "move", "G", "HT after a body hit over HP / 2, or speed is halved (B554).", fate=True
)
WILL = Purpose("will", "G", "At 0 FP or less, a Will roll each round to act (B426).", fate=True)
# Nobody can tell a script beforehand how many legs there will be.
OIL_ON_THE_WAY = replace(OIL, fate=True)
STRAGGLER = Purpose("straggler", "H", "Whether the enemy finds a slow aircraft on its way home.")
ESCAPE = Purpose("escape", "H", "Piloting, to get a straggler away from the enemy.", fate=True)

BOMBING = Purpose("bombing", "H", "Gunner, to put the bombs on the target.")
# The run of a bomber that is still going when the sortie ends.
LAST_BOMBING = replace(BOMBING, fate=True)
FLAK = Purpose("flak", "H", "The flak's aim. A hit does 6d, and that again per 2 of its margin.")

WOUND_ROLLS = (KNOCKDOWN, DEATH, PARACHUTE, CRASH)
WAY_HOME_ROLLS = (
    OIL_ON_THE_WAY,
    STRAGGLER,
    ESCAPE,
    AIRFRAME,
    CONSCIOUSNESS,
    LANDING,
    PARACHUTE,
    CRASH,
    DEATH,
)
BURST_ROLLS = (
    ATTACK,
    DODGE,
    LOCATION,
    DAMAGE,
    COMPONENT,
    FUEL,
    ENGINE,
    OCCUPANT,
    CREWMAN,
    WOUND_LOCATION,
    WOUND,
    AIRFRAME,
    FIRE,
    MOVE,
    *WOUND_ROLLS,
)

FLAK_ROLLS = (FLAK, DAMAGE, COMPONENT, FUEL, ENGINE, AIRFRAME, *WOUND_ROLLS)

BOMBING_HEIGHT = Rule(
    "bombing-height", "H", "−1 to the bombs and to the flak per full 10,000 feet."
)
WEAVING = Rule("weaving", "H", "A bomber that weaves is at −2 to hit, and to be hit by flak.")
CROSSFIRE = Rule(
    "crossfire", "H", "−1 to hit a bomber per 4 gun stations in its formation, down to −6."
)
HARRIED = Rule("harried", "H", "−2 to bomb, or to fire at a bomber, with a fighter on your tail.")
COCKPIT_VIEW = Rule("cockpit-view", "T", "A cockpit with a good or a bad view.")
ACUTE_VISION = Rule("acute-vision", "G", "Acute Vision adds to Vision rolls (B35).")
RADAR = Rule("radar", "T", "+3 when ground radar directs you, which takes a working radio.")
WEATHER = Rule("weather", "T", "Bad weather or light hides aircraft. The size is the GM's.")
PAINT = Rule("camouflage", "R", "The margin by which the enemy's paint won its contest.")
SUN_IN_EYES = Rule("sun", "T", "−3 when the enemy has the sun behind.")
HEIGHT = Rule("altitude", "T", "+2 to the higher side and −2 to the lower.")
COMBAT_REFLEXES = Rule(
    "combat-reflexes", "G", "Initiative: +2 for a leader, else +1 for anyone. Dodge: +1 (B43)."
)
CLEVERER = Rule("iq", "G?", "+1 to initiative for the leader with the higher IQ (B393).")
TRAINED = Rule("tactics-skill", "G?", "+1 to initiative for a leader who knows Tactics (B393).")
HANDLING = Rule("handling", "T", "The aircraft's Handling, on every Piloting roll and on Dodge.")
CONTROLS = Rule("controls", "T", "Each hit on the control surfaces is −1 Handling.")
INSTRUMENTS = Rule("instruments", "T", "Each hit on the instruments is −1 Piloting, down to −5.")
TACTICAL_EDGE = Rule(
    "tactics", "T", "Half the Tactics margin: a success rounds down and a failure up."
)
ACCEL = Rule("accel", "T", "±1 per full 2 points of difference in acceleration.")
BARREL_ROLL = Rule(
    "barrel-roll", "T", "−6 Piloting for both. The roller's margin then spoils the Attacker's aim."
)
WING_OVER = Rule("wing-over", "H", "−4 Piloting for a Defender who tries to turn the tables.")
PRESSING_IN = Rule("press-in", "H", "+2 Piloting for an Attacker who risks overshooting.")
HANGING_BACK = Rule("hang-back", "H", "−2 to hit for an Attacker who hangs back, and to hit him.")
DIVING_THROUGH = Rule("dive-through", "H", "−1 to hit in a diving pass.")
OUT_OF_THE_SUN = Rule(
    "out-of-the-sun", "H", "+2 to the first initiative for the side with the sun."
)
SPREAD = Rule("convergence", "H", "−1 to hit per full 100 yards, as the guns' fire spreads.")
STEADY = Rule("long-shot", "H", "−1 Piloting per full 100 yards of last round's long burst.")
SPEED = Rule("speed", "H", "Breaking off or climbing back: ±1 per full 25 mph of speed, −2 to +4.")
SEATED = Rule("seated", "G", "+2 against G-forces when seated (B434).")
HAZARD = Rule("hazard", "G", "A failed Piloting roll's margin, on that round's attack (B466).")
DIVING = Rule("diving", "G", "−5 to recover from a dive (B466).")
OVERHEATING = Rule("overheating", "T", "−1 per 2 rounds since the oil leak began.")
REELING = Rule("reeling", "G", "Under a third of HP or FP, Dodge is halved, rounding up (B419).")
BLOOD_LOSS = Rule("below-zero", "G", "−1 per full multiple of HP below 0 (B419).")
SHELL = Rule("shell", "G", "−3 against fire for a shell with follow-up damage (B136).")
VITALS = Rule("vitals", "G", "−3 against fire for a hit in the vitals (B136).")
DITCHING = Rule("ditching", "H", "−4 to put an aircraft down on the sea.")
AIRFIELD = Rule("airfield", "H", "+4 to land on an airfield.")
GLIDING = Rule("gliding", "H", "−2 to land on an airfield without power.")
SHOT_UP = Rule("shot-up", "H", "−2 to land an aircraft at 0 HP or less on an airfield.")
WEAK = Rule("weak", "H", "−2 to land on an airfield with under a third of the pilot's HP.")
BOUNCED = Rule("bounced", "H", "−4 to get a straggler away from the fighters that found it.")
