"""How the story of a sortie in any game begins and ends."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.core.phrasing import capitalised, listed
from tracker.reports.narrators import wordings
from tracker.reports.narrators.memories import leaks_of
from tracker.reports.prose import Sentence, clock, number, whereabouts
from tracker.reports.sortie import form
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import SortieBegan, SortieEnded, TookOff
from tracker.squadron.pilots.strain import FlewTired
from tracker.squadron.sorties.flying import TookOffUnfit

if TYPE_CHECKING:
    from tracker.reports.narrators.plain import Narrator


def take_off(narrator: "Narrator") -> Iterator[Sentence]:
    data, briefing = narrator.data, narrator.data.sortie.briefing
    began = data.each(SortieBegan)[0][0]
    ups = {e.aircraft: f for f, e in data.each(TookOff) if f.command == began.command}
    ours, theirs = ([f for f in camp if f.aircraft in ups] for camp in (data.ours, data.theirs))
    if ours:
        force = form.our_force(data, ours)
        blanks = {"force": force, "Force": capitalised(force), "time": briefing.time}
        crews = listed(data.styled(flight.pilot) for flight in ours)
        yield narrator.say(narrator.voice(wordings.TAKE_OFF, crews=crews, **blanks), began)
    duty, place = _duty(briefing.duty), whereabouts(briefing.place)
    orders = narrator.voice(
        wordings.BRIEFING,
        duty=f"{duty} {place}".replace("patrol along the patrol line", "patrol along the line"),
        height=f"{briefing.height:,}",
        weather=wordings.WEATHER.get(
            briefing.weather.lower(), f"with the weather given as {briefing.weather}"
        ),
    )
    yield narrator.say(orders, began)
    if briefing.radar:
        yield narrator.say(narrator.voice(wordings.RADAR, sides=listed(briefing.radar)), began)
    if theirs:
        crews = listed(narrator.who(flight.pilot) for flight in theirs)
        enemy = narrator.voice(wordings.ENEMY, force=data.force(theirs), crews=crews)
        yield narrator.say(enemy, ups[theirs[0].aircraft])
    if tired := [fact for fact, _ in data.each(FlewTired) if fact.command == began.command]:
        crews = listed(narrator.who(fact.owner) for fact in tired if fact.owner)
        yield narrator.say(narrator.voice(wordings.TIRED, crews=crews), *tired)
    for fact, unfit in data.each(TookOffUnfit):
        yield from _unfit(narrator, fact, data.flight(unfit.aircraft))


def _unfit(narrator: "Narrator", warning: Fact, flight: Flight) -> Iterator[Sentence]:
    state = narrator.data.campaign.state(warning.seq)
    faults = narrator.data.system.faults(state, state.get(Aircraft, flight.aircraft))
    if troubles := listed(dict.fromkeys(map(narrator.trouble, faults))):
        yield narrator.say(f"{narrator.machine(flight.aircraft)} went up with {troubles}", warning)
    if hurt := listed(narrator.who(id) for id in flight.crew if state.get(Pilot, id).wounds):
        yield narrator.say(f"{hurt} flew with wounds not yet healed", warning)


def landing(narrator: "Narrator") -> Iterator[Sentence]:
    data = narrator.data
    ended = data.each(SortieEnded)[-1][0]
    home = [flight for flight in data.ours if flight.status == "landed"]
    time = clock(data.sortie.briefing.time, data.sortie.minutes)
    if len(home) == len(data.ours) > 1:
        everyone = "both" if len(home) == 2 else f"all {number(len(home))}"
        blanks = {"all": everyone, "All": capitalised(everyone), "time": time}
        yield narrator.say(narrator.voice(wordings.ALL_HOME, **blanks), ended)
    elif home:
        crews = listed(narrator.who(flight.pilot) for flight in home)
        few = 2 * len(home) <= len(data.ours)
        landed = f"Only {crews} came home, landing" if few else f"{crews} landed"
        yield narrator.say(f"{landed} at {time}", ended)
    elif data.ours:
        yield narrator.say("None of our aircraft came home", ended)
    for flight in data.ours:
        if flight in home and (state := narrator.condition(flight)):
            yield narrator.say(state, ended)
        yield from leaks_of(data, flight)


def _duty(duty: str) -> str:
    """Such as "an interception". One with capitals of its own is left as the GM wrote it."""
    words = duty.lower() if duty[1:].islower() else duty
    has_an_article = words.startswith(("a ", "an ", "the "))
    if words.lower().endswith(wordings.COUNTABLE_DUTIES) and not has_an_article:
        return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
    return words
