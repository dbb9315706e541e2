"""The whole fight on one screen."""

from tracker.cli import screen
from tracker.core.campaign_info import CampaignInfo
from tracker.core.names import surname_of
from tracker.core.phrasing import counted, figure
from tracker.core.state import State
from tracker.service.board import AircraftCard, board_for
from tracker.service.viewer import THE_GM
from tracker.squadron.game import game_called
from tracker.squadron.model.sortie import Sortie, current_sortie, sortie_numbers
from tracker.squadron.readings import WayHome
from tracker.squadron.sorties.weather import weather_in_words
from tracker.war.ending import in_a_line
from tracker.war.mission import mission_flown_as
from tracker.war.model import theatre_in_play

_SHORT = {"Handling": "Hnd", "Ammunition": "Ammo"}
_WAY_WIDTH = 16


def show_board(state: State, before: State | None = None) -> None:
    """Given the state as it was last shown, only what has changed in the same sortie is."""
    info, sortie = state.get(CampaignInfo), current_sortie(state)
    same_sortie = before and sortie and before.get(CampaignInfo).sortie == sortie.id
    old = board_for(before, THE_GM) if before and same_sortie else None
    screen.say(f"{info.name}, {info.date} (event #{state.seq})", bold=True)
    if sortie is None:
        screen.say(f"On the ground, after {counted(len(sortie_numbers(state)), 'sortie')}.")
        if theatre_in_play(state):
            screen.say(in_a_line(state))
        return
    system = game_called(sortie.system)
    called = system.round_name
    stage = f"{called} {sortie.rounds}" if sortie.rounds else f"before the first {called}"
    screen.say(f"{_title(sortie)}: {stage}")
    if not old and (mission := mission_flown_as(state, sortie.id)):
        screen.say(f"Mission {mission.id}: {mission.tasking.aim}")
    board = board_for(state, THE_GM)
    for line in board.situation:
        screen.say(line)
    if board.engagements and not (old and old.engagements == board.engagements):
        screen.say()
        screen.table(
            ["Attacker", "Defender", f">{system.range_unit.capitalize()}", ""],
            [
                (
                    surname_of(state, each.attacker),
                    surname_of(state, each.defender),
                    "" if each.range is None else figure(each.range),
                    each.note,
                )
                for each in board.engagements
            ],
        )
    if cards := [card for card in board.cards if not old or card not in old.cards]:
        screen.say()
        _show_cards(state, cards)
    screen.say()
    if ways := [card.way_home for card in board.cards if card.way_home]:
        rows = [(surname_of(state, w.pilot), _drawn(w), w.where, w.outlook) for w in ways]
        screen.table(["The way home", "", "", ""], rows)
        screen.say()


def _drawn(way: WayHome) -> str:
    """Hostile ground is #, the sea ~ and friendly ground a dot. The aircraft is >, or x if lost."""
    miles = (way.miles * step / _WAY_WIDTH for step in range(_WAY_WIDTH + 1))
    marks = ["#" if at < way.hostile else "~" if at < way.miles - way.own else "." for at in miles]
    marks[_WAY_WIDTH * way.flown // way.miles] = "x" if way.lost else ">"
    return "".join(marks)


def _show_cards(state: State, cards: list[AircraftCard]) -> None:
    cards = sorted(cards, key=lambda card: card.camp != "home")
    readings = [card.gauges or [] for card in cards]
    # A gauge that only shows when something is wrong goes with the remarks.
    columns = [
        gauge.label
        for gauge in (readings[0] if readings else [])
        if not gauge.remark and all(gauge.label in [g.label for g in each] for each in readings)
    ]
    rows = []
    for card, gauges in zip(cards, readings, strict=True):
        texts = {gauge.label: gauge.text for gauge in gauges}
        remarks = [f"{g.label.lower()} {g.text}" for g in gauges if g.label not in columns]
        shown = card.flying or bool(card.way_home and card.way_home.outlook)
        remarks = remarks if shown else [_marked(card.fate)]
        remarks += [*map(str, card.casualties), *(card.form if card.flying else ())]
        figures = [texts[label] if shown else "" for label in columns]
        identity = card.side, surname_of(state, card.pilot), f"{card.aircraft_name} {card.type}"
        rows.append([*identity, *figures, "; ".join(remarks)])
    headings = [f">{_SHORT.get(label, label)}" for label in columns]
    screen.table(["Side", "Pilot", "Aircraft", *headings, ""], rows)


def _title(sortie: Sortie) -> str:
    brief = sortie.briefing
    weather = weather_in_words(brief.weather, brief.penalty)
    return f"Sortie {sortie.number}, {brief.name}: {brief.height:,} ft, {weather}"


def _marked(fate: str) -> str:
    """Without colour, capitals make a loss stand out."""
    out, space, rest = fate.partition(" ")
    return (out.upper() if out.startswith("Down") else out.lower()) + space + rest
