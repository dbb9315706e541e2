"""Choosing a pilot's downtime, and the choices that a player is offered (H)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.odds import percent, success_odds
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import PilotId
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import counted, spaced
from tracker.core.remedy import Omit
from tracker.core.rulebook import Switch
from tracker.core.state import State
from tracker.squadron.aircraft.condition import needs_repair
from tracker.squadron.calendar.backdrop import backdrops_of
from tracker.squadron.life import downtime
from tracker.squadron.life.circumstances import at_the_station
from tracker.squadron.life.downtime import Activity, DowntimeChosen, Downtimes, is_free_to
from tracker.squadron.life.interlude import this_interlude
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import check_between_sorties, current_sortie
from tracker.squadron.option import Option
from tracker.squadron.pilots.strain import OFF_FOR_LEAVE, POINTS_PER_PENALTY, TIRING, strain_of
from tracker.squadron.sorties.line_up import line_up, usual_aircraft

DOWNTIME = Switch(
    "downtime", ("off", "on"), "H", "Between sorties each player chooses one thing for her pilot."
)
# A mission seldom takes more, so a pupil is looked for first among so many of the line-up.
_LIKELY_TO_FLY = 4


class ChooseDowntime(Command, frozen=True):
    """Choose the one thing that a pilot does between two sorties.

    ACTIVITY is rest, practise, tinker, coach, intelligence or nothing. It can be changed until it
    is done, which is when days pass, or else at the next briefing or take-off.
    """

    verb = "downtime"
    title = "Choose downtime"
    noun = "choice of downtime"
    button = "Choose"
    shown_on = ("pilot",)
    conduct = "play"

    pilot: PilotId
    activity: Annotated[Activity | Literal["nothing"], Ask(metavar="ACTIVITY")]
    pupil: Annotated[
        PilotId | None,
        Ask("Whom to coach. Default: the weakest who is likely to fly.", label="Pupil, to coach"),
    ] = None

    def given_for(self) -> int:
        return self.pilot

    def resolved(self, state: State) -> Self:
        if self.activity != "coach" or self.pupil:
            return self
        return replace(self, pupil=_likeliest_pupil(state, state.get(Pilot, self.pilot)))

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        activity = None if self.activity == "nothing" else self.activity
        check_between_sorties(state)
        if activity and not DOWNTIME.is_on(state):
            raise Refused("Nobody has downtime in this campaign: the switch downtime is off.")
        if pilot.id in this_interlude(state).spent:
            raise Refused(
                f"{pilot.name} has had this downtime: choose again after the next sortie."
            )
        if activity and not is_free_to(pilot, activity):
            way_out = "choose rest" if pilot.serving else "choose another pilot"
            raise Refused(f"{pilot.name} is {spaced(pilot.status)}: {way_out}.")
        if self.pupil:
            self._check_pupil(state, pilot, state.get(Pilot, self.pupil))
        plan = state.get(Downtimes).plans.get(pilot.id)
        if (activity, self.pupil) == ((plan.activity, plan.pupil) if plan else (None, None)):
            raise NothingToDo(f"That is what {pilot.name} will do already.")
        aircraft = usual_aircraft(state, pilot) if activity == "tinker" else None
        yield DowntimeChosen(pilot.id, activity, self.pupil, aircraft)

    def _check_pupil(self, state: State, coach: Pilot, pupil: Pilot) -> None:
        if self.activity != "coach":
            raise Refused("Only a coach has a pupil", Omit("pupil"))
        if not _can_learn(pupil, coach):
            raise Refused(
                f"{coach.name} cannot coach {pupil.name}",
                "choose a pilot at the station with lower Tactics, or the same and fewer sorties",
            )
        if pupil not in _pupils_for(state, coach):
            raise Refused(f"{pupil.name} has a lesson already", "choose another pupil")


def downtime_options(state: State, pilots: Iterable[int]) -> Iterator[Option]:
    """For each of a player's own pilots who has still to spend it. Nobody waits for these."""
    for pilot in _with_time_to_spend(state, pilots):
        plan = state.get(Downtimes).plans.get(pilot.id)
        pupil = plan.pupil if plan and plan.pupil else _likeliest_pupil(state, pilot)
        for activity, hint in _hints(state, pilot, pupil).items():
            if is_free_to(pilot, activity):
                chosen = plan is not None and plan.activity == activity
                yield Option(
                    f"Downtime for {surname_of(state, pilot.id)}: {activity}",
                    ChooseDowntime(pilot.id, "nothing" if chosen else activity),
                    "spare",
                    pilot.id,
                    label=activity.capitalize(),
                    heading="Downtime",
                    hint=hint,
                    chosen=chosen,
                )
        if plan and plan.activity == "coach":
            yield from _other_pupils(state, pilot, plan.pupil)


def _other_pupils(state: State, coach: Pilot, chosen: int | None) -> Iterator[Option]:
    for pupil in _pupils_for(state, coach):
        if pupil.id != chosen:
            name = surname_of(state, pupil.id)
            words = f"Downtime for {surname_of(state, coach.id)}: coach {name} instead"
            lesson = ChooseDowntime(coach.id, "coach", pupil.id)
            yield Option(words, lesson, "spare", coach.id, label=name, heading="Coach instead")


def yet_to_choose(state: State, pilots: Iterable[int]) -> bool:
    plans = state.get(Downtimes).plans
    return any(pilot.id not in plans for pilot in _with_time_to_spend(state, pilots))


def _with_time_to_spend(state: State, ids: Iterable[int]) -> list[Pilot]:
    if current_sortie(state) or not DOWNTIME.is_on(state):
        return []
    pilots = (state.get(Pilot, id) for id in sorted(ids) if id not in this_interlude(state).spent)
    return [pilot for pilot in pilots if pilot.profile.player and pilot.serving]


def _hints(state: State, pilot: Pilot, pupil: int | None) -> dict[Activity, str]:
    """What each would do for this pilot today. There is no intelligence without briefings."""
    strain, tiring = strain_of(state, pilot).points, TIRING.is_on(state)
    to_go = downtime.practices_to_go(state, pilot.id)
    aircraft = state.find(Aircraft, usual_aircraft(state, pilot) or 0)
    hints: dict[Activity, str] = {
        "rest": f"Heals {downtime.REST_HEALS} HP",
        "practise": f"{counted(to_go, 'practice')} to a character point",
        "tinker": "No damaged aircraft to mend just now",
        "coach": "Nobody here has less experience",
    }
    if tiring:
        hints["rest"] += f", and sheds up to {OFF_FOR_LEAVE} strain (now {strain or 'none'})"
        hints["practise"] += (
            f". Adds {downtime.PRACTICE_STRAIN} strain (−1 in the air at {POINTS_PER_PENALTY})"
        )
    if aircraft and needs_repair(state, aircraft):
        hints["tinker"] = (
            f"{aircraft.name} is mended first, {downtime.TINKERING_HOURS} hours sooner"
        )
    if pupil:
        hints["coach"] = f"{surname_of(state, pupil)} has +1 Tactics on the next sortie"
    if any(backdrops_of(state)):
        chance = percent(success_odds(pilot.profile.iq))
        hints["intelligence"] = f"{chance} that the next briefing is true, with +1 to spot"
    return hints


def _can_learn(pupil: Pilot, coach: Pilot) -> bool:
    at_hand = pupil.status == "active" and plain(pupil.side) == plain(coach.side)
    return at_hand and _experience(pupil) < _experience(coach)


def _experience(pilot: Pilot) -> tuple[int, int]:
    return pilot.profile.tactics, pilot.record.sorties


def _pupils_for(state: State, coach: Pilot) -> list[Pilot]:
    """Nobody gains from two lessons, so one who has a coach or a lesson in hand is passed over."""
    taken = {plan.pupil for id, plan in state.get(Downtimes).plans.items() if id != coach.id}
    return [
        each
        for each in at_the_station(state, coach.side)
        if _can_learn(each, coach)
        and each.id not in taken
        and all(trait.name != downtime.COACHED for trait in each.traits)
    ]


def _likeliest_pupil(state: State, coach: Pilot) -> int | None:
    pupils = _pupils_for(state, coach)
    flying = {flight.crew[0] for flight in line_up(state, coach.side, _LIKELY_TO_FLY)}
    pupils.sort(key=lambda each: (each.id not in flying, _experience(each)))
    return pupils[0].id if pupils else None
