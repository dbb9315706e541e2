"""The ways of saying what happens in a dogfight. {a} is the Attacker and {d} the Defender."""

from tracker.reports.voice import Flourish

HEIGHTS = {"above": "above", "below": "below", "level": "at the same height"}
OPPOSITE = {"above": "below", "below": "above", "level": "level"}
PLACED = ("The enemy was {height}, {heading}", "The enemy lay {height}, {heading}")
SUN = (
    "{pilot} came in with the sun behind",
    Flourish("{pilot} worked round until the sun was behind"),
)
CLIMBED = ("{pilot} took the time to climb first", "{pilot} led up for the height")
UNSEEN = (
    Flourish("Every eye searched the sky, and neither side saw the other"),
    "Neither side saw the other",
    "The two sides passed without either seeing the other",
)
STILL_UNSEEN = (
    "Another pass found nothing",
    Flourish("They looked again, and again saw nothing"),
    "The next search found nothing",
)
WE_SAW = (
    "{spotters} sighted them{warning}, and the enemy saw nothing",
    "{spotters} picked them out{warning}, while our aircraft went unseen",
)
THEY_SAW = (
    Flourish("None of ours saw a thing, but {spotters} saw us{warning}"),
    "{spotters} saw us{warning}, and we saw nothing",
    "Unseen by our side, {spotters} sighted us{warning}",
    Flourish("Our aircraft never saw them coming: {spotters} had seen us first{warning}"),
)
SLIPPED_AWAY = "The bombers slipped away without a fight"
BOTH_SAW = (
    "{ours} sighted them, but {theirs} had seen us too",
    Flourish("There was no surprise: {ours} saw them, and {theirs} saw us"),
    "{ours} saw them, and {theirs} saw us",
    "Each side saw the other: {ours} on ours, {theirs} on theirs",
)
OUR_INITIATIVE = (
    Flourish("Our side was the quicker to attack"),
    "We attacked first",
    "We had the initiative",
    "Our side moved first",
    Flourish("The initiative fell to us"),
)
THEIR_INITIATIVE = (
    Flourish("The enemy was the quicker to attack"),
    "The enemy attacked first",
    "The enemy had the initiative",
    "They moved first",
    Flourish("The initiative fell to the enemy"),
)

ATTACKED = (
    "{a} went for {machine} from {range}",
    "{a} picked out {machine} and attacked from {range}",
    Flourish("{a} fastened on to {machine} at {range}"),
    "{a} got behind {machine} at {range}",
)
ATTACKED_NEXT = (
    "{a} next turned on {machine}, at {range}",
    "{a} then attacked {machine} from {range}",
    Flourish("Free again, {a} went after {machine} from {range}"),
)
ATTACKED_AGAIN = (
    "{a} came back at {d}, from {range}",
    "Once more {a} went after {d}, from {range}",
)
JOINED_IN = (
    "{a} joined the attack on {d}, from {range}",
    "Now {a} was after {d} as well, {range} behind",
    "{a} came in on {d} too, from {range}",
)
TO_THE_RESCUE = (
    "{a} came to {friend}'s aid, attacking {d} from {range}",
    "With {d} on {friend}'s tail, {a} came in behind them at {range}",
)

CLOSED = ("{a} closed to {range}", "{a} came up to {range}", "{a} worked in to {range}")
CLOSED_SLOWLY = (
    Flourish("Over {rounds} {a} wore down the gap from {start} to {range}"),
    "It took {a} {rounds} to close to {range}",
    "{a} closed from {start} to {range} in {rounds}",
    "In {rounds} of manoeuvring {a} worked in to {range}",
)
OPENED = ("{d} drew away to {range}", "{d} opened the gap to {range}", "{a} fell back to {range}")
HELD = (
    "Neither {a} nor {d} could gain a yard",
    Flourish("{a} and {d} matched each other move for move"),
)
HELD_LONG = (
    "For {rounds} neither {a} nor {d} could gain a yard",
    "For {rounds} the gap between {a} and {d} stayed at {range}",
)
CLUNG = ("{a} hung on at point-blank range", "{d} could not shake {a} off")
CAME_ROUND = (
    "{d} pulled clear, but {a} came round again",
    "{d} broke the attack, only for {a} to begin another",
)
CAME_ROUND_OFTEN = (
    "{d} pulled clear {times}, and each time {a} came round again",
    "{Times} {d} got away, only for {a} to renew the attack",
)
CAME_ROUND_AND_CLOSED = (
    "{d} pulled clear{often}, but {a} came round again and closed to {range}",
    "Though {d} broke the attack{often}, {a} was in to {range} after {rounds}",
)
SWUNG = (
    "For {rounds} {a} chased {d}, now gaining and now losing, to end at {range}",
    "After {rounds} of gain and loss {a} was behind {d} at {range}",
    Flourish("The range between {a} and {d} came and went for {rounds}, and then stood at {range}"),
    Flourish("{d} made {a} work for it, and after {rounds} of give and take they were at {range}"),
)
TURNED = (
    "{a} pulled clear and came round behind {d}",
    Flourish("Then {a} broke away and turned the tables on {d}"),
    Flourish("{a} out-flew {d}, and the hunter became the hunted"),
    "{d} lost the advantage, and now had {a} behind",
    "{a} got clear and turned in behind {d}",
)
CIRCLED = (
    "For {rounds} the advantage passed back and forth, changing hands {times} before {a} got"
    " behind {d}",
    Flourish("{a} and {d} traded places {times} in {rounds}, and it was {a} who came out on top"),
    Flourish(
        "In {rounds} of turn and counter-turn the attack changed hands {times},"
        " ending with {a} on {d}'s tail"
    ),
)
ATTACKS = {
    "press-in": (
        "{a} pressed in hard on {d}",
        Flourish("{a} threw caution away, and bored in on {d}"),
    ),
    "hang-back": ("{a} hung back, giving {d} no opening", "{a} sat well behind {d}, and waited"),
    "dive-through": ("{a} dived on {d}, to {range}", "{a} came down on {d} at speed, to {range}"),
}
OVERSHOT = ("{d} flung the aircraft into a barrel roll, and {a} shot past by {yards} yards",)
# By how the roles were settled, and whether they were swapped.
SETTLED = {
    ("wing-over", True): (
        "{a} pulled up into a wing over and came down behind {d}, at {range}",
        "With a wing over {a} reversed the chase, and had {d} ahead at {range}",
    ),
    ("overshoot", True): ("{a} took the chance, and was behind {d} at {range}",),
    ("overshoot", False): ("But {a} recovered first, and came round again",),
    ("flew-past", True): (
        "{d} tried too hard to close, overshot, and had {a} behind at {range}",
        "Pressing too hard, {d} slid out in front of {a}, at {range}",
    ),
    ("flew-past", False): ("{a} overshot {d}, and had to come round again",),
}
SPOILED = ("{d}'s barrel roll spoiled {a}'s aim", "{d} barrel-rolled, and threw off {a}'s aim")
PARTED = {
    "shaken-off": ("{d} shook {a} off", Flourish("{d} gave {a} the slip"), "{d} got away from {a}"),
    "dived-past": ("{a} dived on, and began the climb back", "{a} was past {d}, and climbing away"),
}
BROKEN_OFF = ("{a} broke off the attack on {d}", "{a} let {d} go")

MISSED = (
    "{a} fired{at}, and missed",
    "{a} tried a burst{at}, which went wide",
    Flourish("{a} loosed off {shots} rounds{at} and hit nothing"),
)
DODGED = (
    "{a}'s aim was good{at}, but {d} slipped out of the burst",
    "{a} fired{at} and would have hit, had {d} not dodged",
    Flourish("{d} jinked clear as {a} opened fire{at}"),
)
MISSED_OFTEN = (
    "{a} fired {times}{at}, without result{dodged}",
    "{Bursts} by {a}{at} did no harm{dodged}",
)
IN_VAIN = ("In those rounds {shots}, and hit nothing", "While they turned, {shots} without a hit")
GUNNERS_MISSED = (
    "Return fire from {machine} did no harm",
    "The gunners of {machine} opened fire, to no effect",
)
HIT = (
    "{a} opened fire{at} and put {hits} into {part}",
    "A burst of {shots} rounds{at} gave {a} {hits} on {part}",
    "{a}'s {weapon} fire{at} scored {hits} on {part}",
    "When {a} fired{at}, {hits} went into {part}",
)
HIT_AGAIN = (
    "Firing again{at}, {a} put {more} into {part}",
    "Another burst{at} gave {a} {more} on {part}",
    "{a} added {more} on {part}{at}",
    Flourish("{a} was not done, and landed {more} on {part}{at}"),
)
POUNDED = (
    Flourish("There was no shaking {a} off: {bursts}{at} put {hits} into {machine}"),
    "{a} stayed on {d}'s tail and scored {hits} with {bursts}{at}",
    "With {bursts}{at}, {a} put {hits} into {machine}",
    "{a} followed with {bursts}{at}, for {hits} on {machine}",
    Flourish("Burst followed burst{at} as {a} hammered {machine} with {more}"),
)
LAST_BURST = (
    "A last burst{at} gave {a} {more} on {part}",
    "{a} fired once more{at}, with {hits} on {part}",
)
CLOSED_AND_HIT = (
    "{a} closed to {range} and put {hits} into {part}",
    "Coming in to {range}, {a} scored {hits} on {part}",
    "At {range} {a} fired, and had {hits} on {part}",
)
GUNNER_HIT = ("{a} opened up{at} with {hits} on {part}", "{a} put {hits} into {part}{at}")
GUNNER_HIT_BACK = (
    "Firing back{at}, {a} put {hits} into {part}",
    "{a} answered{at} with {hits} on {part}",
)
PARTS = {"body": "fuselage", "wing": "wing", "canopy": "canopy", "vitals": "vitals"}
FUEL_LEFT = ("That left {pilot} fuel for {rounds} of fighting", "{pilot} now had fuel for {rounds}")
ARMOUR = (
    "The seat armour saved {pilot}'s {place}",
    Flourish("Only the seat armour kept {pilot} from a wound"),
)
BADLY_HIT = (
    "{Machine} was now badly shot up",
    "{Machine} was badly damaged",
    "{Machine} had taken heavy damage",
    Flourish("The hits were adding up on {machine}"),
    Flourish("By now {machine} was in a bad way"),
)
FALLING_APART = (
    Flourish("{Machine} was barely holding together"),
    "{Machine} was close to breaking up",
    "{Machine} was now critically damaged",
    "{Machine} was near to failing",
    Flourish("It was a wonder that {machine} still flew"),
    Flourish("By then {machine} could give out at any moment"),
)
CAME_HOME = ("{machine} came home with {marks}", "{machine} got back with {marks}")
LANDED_AWAY = ("{machine} was left at the other airfield, with {marks}",)
THROTTLED = ("{pilot} throttled back", "{pilot} came back to half throttle")
NURSED = (
    "{pilot} throttled back to spare the engine",
    "{pilot} eased the throttle for the engine's sake",
    Flourish("To nurse the engine, {pilot} eased off"),
)
DISABLED = (
    "The damage told, and {machine} would fly no further",
    "{machine} was too badly damaged to stay in the air",
    "{machine} could stay up no longer",
)
SLOWED = ("{machine} lost half its speed", "That took half the speed from {machine}")
ENGINE = {
    "stalled": ("{engine} overheated and stopped", "{engine}, losing oil, gave out"),
    "burning": ("{engine} overheated and caught fire", "{engine}, losing oil, burst into flames"),
    "running": ("{engine} picked up again",),
}


def yards(range: int) -> str:
    return f"{range:,} yards" if range else "point-blank range"


def fired_from(ranges: list[int]) -> str:
    nearest = min(ranges)
    if len(set(ranges)) == 1:
        return f" from {yards(nearest)}"
    return f" at ranges down to {yards(nearest).removesuffix(' range')}"


BOMBS_HIT = (
    "{pilot}'s bombs fell on the target",
    "{pilot} bombed, and hit",
    Flourish("{pilot} laid the bombs squarely across the target"),
)
BOMBS_WIDE = (
    "{pilot}'s bombs fell wide",
    "{pilot} bombed, but missed",
    Flourish("{pilot}'s bombs went down well clear of the mark"),
)
FLAK = (
    "Flak struck {machine}",
    "A shell burst close to {machine}",
    Flourish("The guns below found the range of {machine}"),
)
