"""Everything that the war adds to a campaign's vocabulary."""

from collections.abc import Collection

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.registry import Contents
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import Backdrop, MissionOutcome, Setting
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.war import (
    days,
    judging,
    model,
    rulebook,
    seating,
)
from tracker.war.bombing import target_outcome
from tracker.war.mission import mission_flown_as


class TheWar(Backdrop):
    name = "war"

    def is_present(self, state: State) -> bool:
        war = state.get(model.War)
        return bool(war.began) and not war.ending

    def next_day_of_note(self, state: State) -> str | None:
        return days.next_day_of_note(state)

    def pass_a_day(self, state: State, dice: Dice) -> Events:
        return days.pass_a_day(state, dice)

    def after_landing(self, state: State, dice: Dice, sortie: Sortie) -> Events:
        return judging.judge_at_landing(state, dice, sortie)

    def make_room_for(self, state: State, dice: Dice, pilot: Pilot) -> Events:
        return seating.make_room_for(state, dice, pilot)

    def follow_amendment(self, state: State, sorties: Collection[int], events: Events) -> Events:
        return judging.judge_again(state, sorties, events)

    def figures(self, state: State, sorties: Collection[int]) -> dict[tuple[str, str], int | str]:
        return dict(judging.figures_at_stake(state, sorties))

    def outcome(self, state: State, sortie: Sortie) -> MissionOutcome | None:
        mission = mission_flown_as(state, sortie.id)
        if mission is None:
            return None
        state = model.in_war(state, model.number_of_war(state, mission.id))
        war = state.get(model.War)
        ending = war.ending if mission.id == war.missions else None
        return MissionOutcome(
            number=mission.id,
            side=model.the_theatre(state).home.name,
            aim=mission.tasking.aim,
            verdict=mission.verdict,
            why=mission.why,
            points=mission.points,
            target=target_outcome(state, mission),
            ending=f"{ending.title} ({ending.result})" if ending else "",
        )

    def setting(self, state: State) -> Setting | None:
        theatre, war = model.theatre_in_play(state), state.get(model.War)
        return Setting(theatre.tables, war.phase, war.missions) if theatre else None

    def mends_overnight(self, state: State, aircraft: int) -> bool:
        return any(aircraft in unit.aircraft for unit in state.get(model.War).units.values())


CONTENTS = Contents(
    package="tracker.war",
    modules="""
        beginning days ending flying judging mission model planning rulebook tables targets units
        bombing mission_edits posting seating studying wrecks
    """,
    section="The war",
    secret_rolls=rulebook.SECRET_ROLLS,
    backdrops=(TheWar(),),
)
