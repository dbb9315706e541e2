"""Everything that the war adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import Backdrop, Setting
from tracker.war import days, judging, rulebook, seating
from tracker.war.model import War, is_at_war, theatre_in_play


def _setting(state: State) -> Setting | None:
    theatre, war = theatre_in_play(state), state.get(War)
    posted = war.began if war.earlier else ""
    return Setting(theatre.tables, war.phase, war.missions, posted) if theatre else None


THE_WAR = Backdrop(
    name="war",
    is_present=is_at_war,
    next_day_of_note=days.next_day_of_note,
    pass_a_day=days.pass_a_day,
    after_landing=judging.judge_at_landing,
    make_room_for=seating.make_room_for,
    follow_amendment=judging.judge_again,
    figures=judging.figures_at_stake,
    mends_overnight=days.mends_overnight,
    outcome=judging.outcome_of,
    setting=_setting,
)

CONTENTS = Contents(
    package="tracker.war",
    modules="""
        beginning days ending flying judging mission model planning rulebook targets units
        mission_edits posting seating wrecks
    """,
    section="The war",
    secret_rolls=rulebook.SECRET_ROLLS,
    backdrops=(THE_WAR,),
)
