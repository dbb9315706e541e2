"""The public Python API, with its modules `commands`, `events` and `tables`.

Every public name of these four modules keeps working in every later release. Every other module
of `tracker` is internal. See docs/python-api.md.
"""

from tracker.api import commands, events, tables
from tracker.api._catalogue import Catalogue, simulate_odds
from tracker.api._documents import (
    csv_text,
    export_pilot,
    pilot_report,
    round_post,
    set_webhook,
    sortie_report,
)
from tracker.api._importing import ImportPreview, preview_pilots, preview_sorties
from tracker.api._logs import export_log, import_log, verify_campaign, verify_log
from tracker.api._reading import (
    aircraft_id,
    aircraft_sheet,
    aircraft_sheets,
    next_command,
    pilot_id,
    pilot_profile,
    pilot_sheet,
    pilot_sheets,
    recap_sheet,
    sortie_id,
    sortie_sheet,
    sortie_sheets,
    stats_sheet,
    status_sheet,
    war_sheet,
)
from tracker.audit.verdict import Fault, Note, Phrase, RollerStandings, Verdict
from tracker.audit.verdict import Rolls as RollCounts
from tracker.campaign import Campaign, Outcome, Transaction, Waiting
from tracker.campaign.backups.folder import Backup, Backups
from tracker.campaign.backups.restoring import Restored, restore_backup
from tracker.campaign.backups.salvage import Salvaged, salvage
from tracker.campaign.backups.settings import list_backups, set_backup_folder
from tracker.campaign.transfer import Unverified
from tracker.core.command import Command, Order, Run
from tracker.core.dice.faces import Wanted as WantedRoll
from tracker.core.dice.receipt import Receipt, parse_receipts
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import DamagedLog, NothingToDo, Refused, Stale
from tracker.core.event import Entry, Event
from tracker.core.log.checkpoint import Checkpoint, parse_checkpoint
from tracker.core.orders import Declared
from tracker.core.remedy import Action, Amend, Draft, Give, Omit, Remedy
from tracker.core.required_dice import DiceMissing
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.core.witness import Pledge
from tracker.gamelib.shooting.shot import Shot
from tracker.games.dogfight.rules.design import Battery, Design, Weapon
from tracker.games.dogfight.rules.standing.orders import Orders as StandingOrders
from tracker.games.dogfight.rules.stock import StockFlight
from tracker.games.fire_and_dice.rules.cards import Card
from tracker.importers.theatres import read_tables
from tracker.odds.estimate import Estimate
from tracker.odds.tally import FlightOdds, Odds, SideOdds
from tracker.reports.book import write_book
from tracker.reports.checker import checker_page
from tracker.reports.discord import messages as discord_messages
from tracker.reports.posting.turn_call import set_discord_id
from tracker.reports.posting.webhook import (
    WebhookStatus,
    remove_webhook,
    retry_posts,
    send_posts,
    skip_message,
    webhook_status,
)
from tracker.service.board import AircraftCard, Board, Casualty
from tracker.service.feed import FeedLine
from tracker.service.founding import create_war
from tracker.service.permissions import Forbidden
from tracker.service.seat import Reply, Seat
from tracker.service.turn import Awaited, Turn
from tracker.squadron.calendar.replacements import Establishment, Pattern
from tracker.squadron.corrections.correcting import Amendment
from tracker.squadron.corrections.rereading import Rereading, Retelling, RuledDice
from tracker.squadron.corrections.ruled_harm import RuledHarm
from tracker.squadron.importing import Delivery, LuckGiven
from tracker.squadron.importing import Revision as ProfileRevision
from tracker.squadron.lookup import UnknownName
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.player import Applicant
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.model.table import RollTable, RowTrait
from tracker.squadron.model.table import Row as TableRow
from tracker.squadron.option import Option
from tracker.squadron.pilots.postings import Posting
from tracker.squadron.pilots.recruits import Nation
from tracker.squadron.pilots.thresholds import Threshold
from tracker.squadron.readings import Engagement, Gauge, WayHome
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.line_up import line_up
from tracker.squadron.sorties.paper.brought_forward import AircraftRecord, PilotRecord
from tracker.squadron.sorties.paper.game_rules import Harm
from tracker.squadron.sorties.paper.outcome import (
    RecordedCasualty,
    RecordedClaim,
    RecordedFlight,
    RecordedRaid,
    RecordedRemark,
    Stranger,
)
from tracker.squadron.sorties.weather import with_weather
from tracker.squadron.typed_dice import parse_dice, parse_modifier
from tracker.war.mission import Force, Sighting, Tasking
from tracker.war.theatre import Arrival as TheatreArrival
from tracker.war.theatre import Award as TheatreAward
from tracker.war.theatre import Duty as TheatreDuty
from tracker.war.theatre import Ending as TheatreEnding
from tracker.war.theatre import Forms as TheatreForms
from tracker.war.theatre import Land as TheatreLand
from tracker.war.theatre import News as TheatreNews
from tracker.war.theatre import Phase as TheatrePhase
from tracker.war.theatre import Place as TheatrePlace
from tracker.war.theatre import Side as TheatreSide
from tracker.war.theatre import Squadron as TheatreSquadron
from tracker.war.theatre import Target as TheatreTarget
from tracker.war.theatre import Theatre
from tracker.war.theatre import Unit as TheatreUnit

__all__ = [
    "Action",
    "AircraftCard",
    "AircraftRecord",
    "Amend",
    "Amendment",
    "Applicant",
    "Assignment",
    "Awaited",
    "Backup",
    "Backups",
    "Battery",
    "Board",
    "Briefing",
    "Campaign",
    "Card",
    "Casualty",
    "Catalogue",
    "Checkpoint",
    "Command",
    "DamagedLog",
    "Declared",
    "Delivery",
    "Design",
    "DiceMissing",
    "Draft",
    "Engagement",
    "Entry",
    "Establishment",
    "Estimate",
    "Event",
    "Fault",
    "FeedLine",
    "FlightOdds",
    "Forbidden",
    "Force",
    "Gauge",
    "Give",
    "Harm",
    "ImportPreview",
    "LuckGiven",
    "Nation",
    "Note",
    "NothingToDo",
    "Odds",
    "Omit",
    "Option",
    "Order",
    "Outcome",
    "Pattern",
    "Phrase",
    "PilotRecord",
    "Pledge",
    "Posting",
    "Profile",
    "ProfileRevision",
    "Receipt",
    "RecordedCasualty",
    "RecordedClaim",
    "RecordedFlight",
    "RecordedRaid",
    "RecordedRemark",
    "Refused",
    "Remedy",
    "Reply",
    "Rereading",
    "Restored",
    "Retelling",
    "RollCounts",
    "RollTable",
    "RollerStandings",
    "RowTrait",
    "RuledDice",
    "RuledHarm",
    "Run",
    "Salvaged",
    "Seat",
    "Shot",
    "SideOdds",
    "Sighting",
    "Stale",
    "StandingOrders",
    "State",
    "StockFlight",
    "Stranger",
    "TableRow",
    "Tasking",
    "Theatre",
    "TheatreArrival",
    "TheatreAward",
    "TheatreDuty",
    "TheatreEnding",
    "TheatreForms",
    "TheatreLand",
    "TheatreNews",
    "TheatrePhase",
    "TheatrePlace",
    "TheatreSide",
    "TheatreSquadron",
    "TheatreTarget",
    "TheatreUnit",
    "Threshold",
    "Transaction",
    "Turn",
    "TypedDice",
    "TypedModifier",
    "UnknownName",
    "Unverified",
    "Verdict",
    "Waiting",
    "WantedRoll",
    "WayHome",
    "Weapon",
    "WebhookStatus",
    "aircraft_id",
    "aircraft_sheet",
    "aircraft_sheets",
    "checker_page",
    "commands",
    "create_war",
    "csv_text",
    "discord_messages",
    "events",
    "export_log",
    "export_pilot",
    "import_log",
    "is_undone",
    "line_up",
    "list_backups",
    "next_command",
    "own_side",
    "parse_checkpoint",
    "parse_dice",
    "parse_modifier",
    "parse_receipts",
    "pilot_id",
    "pilot_profile",
    "pilot_report",
    "pilot_sheet",
    "pilot_sheets",
    "preview_pilots",
    "preview_sorties",
    "read_tables",
    "recap_sheet",
    "remove_webhook",
    "restore_backup",
    "retry_posts",
    "round_post",
    "salvage",
    "send_posts",
    "set_backup_folder",
    "set_discord_id",
    "set_webhook",
    "simulate_odds",
    "skip_message",
    "sortie_id",
    "sortie_report",
    "sortie_sheet",
    "sortie_sheets",
    "stats_sheet",
    "status_sheet",
    "tables",
    "verify_campaign",
    "verify_log",
    "war_sheet",
    "webhook_status",
    "with_weather",
    "write_book",
]
