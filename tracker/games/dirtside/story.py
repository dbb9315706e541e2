"""A Dirtside sortie: contests of dice, the shots that they earn, drops and artillery."""

from collections.abc import Iterator

from tracker.core.phrasing import because
from tracker.games.dirtside.rules import contests, shots, units
from tracker.games.dirtside.rules.battle import COVER_WORDS
from tracker.games.dirtside.rules.craft import CraftConditionSet
from tracker.games.dirtside.rules.turns import ActivationSpent
from tracker.reports.chart import Mark, MarkKind, Track
from tracker.reports.narrators.plain import Narrator
from tracker.reports.plan import Plan
from tracker.reports.prose import Sentence, number
from tracker.reports.sortie_data import Fact
from tracker.reports.voice import Flourish
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import AircraftDowned

WON = ("{a} went for {d}, and had the better of it", "{a} attacked {d}, and won the contest")
ROUTED = (
    Flourish("{a} fell on {d}, who was outclassed"),
    "{a} attacked {d}, and won by a wide margin",
    Flourish("{a} attacked, and flew rings round {d}"),
)
LOST = (
    "{a} went for {d}, and was out-flown",
    "{a} attacked {d}, and lost the contest",
    Flourish("{a} attacked, but {d} turned the tables"),
)
TIED = ("{a} and {d} fought to a standstill", "{a} attacked {d}, and neither could get a shot")
EARNED_IN_COVER = ("{a} now had {target} in the sights{where}",)
EARNED = ("That gave {a} a shot at {target}{where}", *EARNED_IN_COVER)
SHOTS = {
    "miss": ("{a} fired{how} and missed", "{a}'s shot{how} went wide"),
    "out-of-range": ("{target} was beyond the reach of {a}'s {weapon}",),
    "no-effect": ("{a} fired{how} and hit {part}, to no effect",),
    "damaged": (
        "{a} fired{how}, and the hit on {part} did damage",
        "{a}'s shot{how} damaged {target}",
    ),
    "destroyed": (
        "{a} fired{how}, and the hit on {part} was fatal",
        "{a}'s shot{how} destroyed {target}",
    ),
}
# A margin that the story calls one-sided.
_ROUT = 5


class DirtsideNarrator(Narrator):
    def sentences(self, facts: list[Fact]) -> Iterator[Sentence]:
        for fact in facts:
            if (text := self.retold(fact)) != "":
                yield self.say(text or fact.words, fact, note=self.note_on(fact))

    def retold(self, fact: Fact) -> str | None:
        who = self.who
        match fact.event:
            case contests.DogfightDecided() as contest:
                return self._contest(contest)
            case contests.AttackIgnored(defender=defender, attacker=attacker):
                return f"{who(defender)} ignored {who(attacker)}'s attack"
            case contests.ActivationCancelled(pilot=pilot, interceptor=interceptor):
                return f"{who(interceptor)}'s interception put an end to {who(pilot)}'s plans"
            case ActivationSpent(pilot=pilot, use="mission", mission=mission):
                return f"{who(pilot)} flew another mission{because(mission)}"
            case shots.ShotEarned() as shot:
                where = f" at {shot.range} inches" if shot.range else ""
                where += f", {COVER_WORDS[shot.cover]}" if shot.cover else ""
                wordings = EARNED_IN_COVER if shot.cover else EARNED
                return self.voice(
                    wordings, a=who(shot.shooter), target=self._target(shot), where=where
                )
            case shots.ShotTaken() as shot:
                return self._shot(shot)
            case shots.ShotForgone(shooter=shooter):
                return f"{who(shooter)}'s chance passed without result"
            case AircraftDowned(how="shot down", aircraft=aircraft):
                return f"{self.machine(aircraft)} went down"
            case CraftConditionSet(cause=None, aircraft=aircraft, damaged=damaged, reason=reason):
                state = "damaged" if damaged else "sound again"
                return f"{self.machine(aircraft)} was {state}{because(reason)}"
            case ActivationSpent() | shots.ShotRolled() | CraftConditionSet():
                return ""
        return self._on_the_ground(fact) or super().retold(fact)

    def tracks(self) -> list[Track]:
        """A Dirtside range lasts for one shot, so there is none to follow."""
        return []

    def marks(self) -> list[Mark]:
        fired = []
        for fact, shot in self.data.each(shots.ShotTaken):
            kind: MarkKind = "hit" if shot.result in shots.HITS else "miss"
            fired.append(Mark(fact.round, 0, kind, shot.shooter, fact.seq, fact.words))
        return [*fired, *super().marks()]

    def plan(self, flight: Flight) -> Plan:
        plan = super().plan(flight)
        plan.engines = 0
        return plan

    def _contest(self, contest: contests.DogfightDecided) -> str:
        margin, attacker = contest.attacker_die - contest.defender_die, self.who(contest.attacker)
        dice = f" ({contest.attacker_die} against {contest.defender_die})"
        if contest.defender is None:
            fate = "caught" if margin > 0 else "could not get a shot at"
            return f"{attacker} {fate} {contest.troops} on the way down{dice}"
        wordings = ROUTED if margin >= _ROUT else WON if margin > 0 else LOST if margin else TIED
        return self.voice(wordings, a=attacker, d=self.who(contest.defender)) + dice

    def _shot(self, shot: shots.ShotTaken) -> str:
        weapon = shot.weapon or ("guided missile" if shot.guided else "")
        target = self._target(shot)
        text = self.voice(
            SHOTS[shot.result],
            a=self.who(shot.shooter),
            how=f" with the {weapon}" if weapon else "",
            weapon=weapon or "weapons",
            target=target,
            part=f"the {shot.armour} armour" if shot.armour else target,
        )
        return text + because(shot.note)

    def _target(self, shot: shots.ShotEarned | shots.ShotTaken) -> str:
        return self.machine(shot.aircraft) if shot.aircraft else shot.name or "the ground"

    def _on_the_ground(self, fact: Fact) -> str | None:
        match fact.event:
            case units.TroopsEmbarked(name=name, side=side):
                return f"{name} ({side}) stood by to drop"
            case units.DropAttempted(name=name, threat=None):
                return f"{name} jumped into an uncontested sky"
            case units.DropAttempted(name=name, jumped=jumped, enemy_craft=craft):
                sky = f"with {number(craft)} enemy craft in the air"
                return f"{name} jumped, {sky}" if jumped else f"{name} would not jump {sky}"
            case units.TroopsLanded(name=name, orbital=orbital):
                return f"{name} {'came down from orbit' if orbital else 'reached the ground'}"
            case units.BatteryDeployed(name=name, side=side):
                return f"{name} ({side}) lay hidden and dug in"
            case units.BatteryFired(name=name, target=target):
                return f"{name} opened fire{because(target)}, and gave its position away"
            case units.BatteryScooted(name=name):
                return f"{name} left its cover to move"
            case units.BatteryHalted(name=name, hidden=hidden, cover=cover):
                seen = "out of sight" if hidden else "still in sight"
                return f"{name} halted {seen}, {COVER_WORDS[cover]}"
            case units.EngineersAssigned(side=side, present=present):
                return f"The {side} rear had {'an' if present else 'no'} engineering vehicle"
        return None
