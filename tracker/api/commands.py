"""Every command that a campaign executes. Its `verb` is its name in the log."""

# Written by `python -m tests.api.names`.

from tracker.core.commands.beginning import BeginCampaign, SetSwitches
from tracker.core.commands.declarations import Answer, Declare, Retype, Withdraw
from tracker.core.commands.seals import MixPhrase, Reseal
from tracker.core.commands.undoing import Undo
from tracker.core.commands.witnessing import (
    Attest,
    CallWitnesses,
    SetLogSharing,
    SetWitnessing,
    WaiveWitnesses,
)
from tracker.gamelib.hit_location.locating import LocateHit
from tracker.gamelib.shooting.firing import Shoot
from tracker.games.dirtside.rules.artillery import (
    AssignEngineers,
    DeployBattery,
    FireBattery,
    Scoot,
    StrikeBattery,
)
from tracker.games.dirtside.rules.contests import AttackCraft, InterceptCraft, InterceptTroops
from tracker.games.dirtside.rules.corrections import CorrectCraft, CorrectUnit
from tracker.games.dirtside.rules.craft import AddCraft, RepairCraft
from tracker.games.dirtside.rules.drops import DropTroops, EmbarkTroops
from tracker.games.dirtside.rules.shots import TakeShot
from tracker.games.dirtside.rules.turns import ActivateCraft, BeginBattleTurn, LeaveBattle
from tracker.games.dogfight.rules.approach import RollInitiative, Spot
from tracker.games.dogfight.rules.bombing import Bomb
from tracker.games.dogfight.rules.gunnery import Fire
from tracker.games.dogfight.rules.home.choices import BailOut, PutDown, SetCourse, StayWith
from tracker.games.dogfight.rules.home.legs import FlyLeg
from tracker.games.dogfight.rules.intents import Intend
from tracker.games.dogfight.rules.leaks import Throttle
from tracker.games.dogfight.rules.orders import SetStandingOrders
from tracker.games.dogfight.rules.pairings import Engage, Leave
from tracker.games.dogfight.rules.plans import PlanRound
from tracker.games.dogfight.rules.position import Position
from tracker.games.dogfight.rules.rounds import Round
from tracker.games.dogfight.rules.stock import AddFlights
from tracker.games.dogfight.rules.workshop import AddAircraft, Damage, Rearm, Repair
from tracker.games.fire_and_dice.rules.combat import EngageAircraft, InterceptFromPatrol
from tracker.games.fire_and_dice.rules.corrections import CorrectCardedAircraft, CorrectGroundUnit
from tracker.games.fire_and_dice.rules.damage import AddCardedAircraft, RepairCard
from tracker.games.fire_and_dice.rules.flak import FireFlak
from tracker.games.fire_and_dice.rules.ground_units import PlaceUnit
from tracker.games.fire_and_dice.rules.passes import BeginPass, CompletePass
from tracker.games.fire_and_dice.rules.turns import (
    BeginPatrol,
    BeginRaidTurn,
    ChangeAltitude,
    LeaveRaid,
)
from tracker.squadron.aircraft.hangar import DropRepairs, QueueRepairs, SetAircraftStatus
from tracker.squadron.aircraft.roster import RenameAircraft
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.house_rules import SetHouseRules
from tracker.squadron.calendar.replacements import SetEstablishment
from tracker.squadron.corrections.correcting import Correct
from tracker.squadron.corrections.dispute_commands import (
    CommentOnDispute,
    OpenDispute,
    RuleOnDispute,
    WithdrawDispute,
)
from tracker.squadron.corrections.ruling_rolls import RollForRuling
from tracker.squadron.importing import ImportAircraft, ImportPilots
from tracker.squadron.life.downtime_choice import ChooseDowntime
from tracker.squadron.life.free_roll import FreeRoll
from tracker.squadron.life.tables import DropTable, SetTables
from tracker.squadron.notes import AddNote
from tracker.squadron.pilots.attendance import ComeBack, ExcusePlayer, GoAway
from tracker.squadron.pilots.health import HealPilot, SetPilotStatus, WoundPilot
from tracker.squadron.pilots.honours import GrantHonour, GrantToSeveral, WithholdHonour
from tracker.squadron.pilots.luck import UseLuck
from tracker.squadron.pilots.postings import AssignPilot
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot
from tracker.squadron.pilots.skills import AwardPoints, ExportPoints, ImproveSkill
from tracker.squadron.pilots.successors import (
    AcceptCharacter,
    NamePilot,
    OfferCharacter,
    RefuseCharacter,
    TakeOverPilot,
)
from tracker.squadron.pilots.thresholds import SetThreshold
from tracker.squadron.pilots.traits import SetLuck, SetTrait
from tracker.squadron.sides import SetOwnSide
from tracker.squadron.sorties.accounts import GiveAccount
from tracker.squadron.sorties.auto import FlyOn
from tracker.squadron.sorties.claims import JudgeClaim, MakeClaim
from tracker.squadron.sorties.flying import EndSortie, JoinSortie, StartSortie
from tracker.squadron.sorties.numbering import NumberSorties
from tracker.squadron.sorties.paper.recording import ImportSorties, RecordSortie
from tracker.squadron.sorties.raids import JudgeRaid
from tracker.squadron.sorties.turn import EndTurn, SetReferee
from tracker.war.beginning import BeginWar
from tracker.war.flying import FlyMission
from tracker.war.judging import AnswerMission, DeclineMission, JudgeMission
from tracker.war.mission_edits import AdjustWar, EditMission, WriteMission
from tracker.war.planning import NextMission

__all__ = [
    "AcceptCharacter",
    "ActivateCraft",
    "AddAircraft",
    "AddCardedAircraft",
    "AddCraft",
    "AddFlights",
    "AddNote",
    "AddPilot",
    "AdjustWar",
    "Advance",
    "Answer",
    "AnswerMission",
    "AssignEngineers",
    "AssignPilot",
    "AttackCraft",
    "Attest",
    "AwardPoints",
    "BailOut",
    "BeginBattleTurn",
    "BeginCampaign",
    "BeginPass",
    "BeginPatrol",
    "BeginRaidTurn",
    "BeginWar",
    "Bomb",
    "CallWitnesses",
    "ChangeAltitude",
    "ChangePilot",
    "ChooseDowntime",
    "ComeBack",
    "CommentOnDispute",
    "CompletePass",
    "Correct",
    "CorrectCardedAircraft",
    "CorrectCraft",
    "CorrectGroundUnit",
    "CorrectUnit",
    "Damage",
    "Declare",
    "DeclineMission",
    "DeployBattery",
    "DropRepairs",
    "DropTable",
    "DropTroops",
    "EditMission",
    "EmbarkTroops",
    "EndSortie",
    "EndTurn",
    "Engage",
    "EngageAircraft",
    "ExcusePlayer",
    "ExportPoints",
    "Fire",
    "FireBattery",
    "FireFlak",
    "FlyLeg",
    "FlyMission",
    "FlyOn",
    "FreeRoll",
    "GiveAccount",
    "GoAway",
    "GrantHonour",
    "GrantToSeveral",
    "HealPilot",
    "ImportAircraft",
    "ImportPilots",
    "ImportSorties",
    "ImproveSkill",
    "Intend",
    "InterceptCraft",
    "InterceptFromPatrol",
    "InterceptTroops",
    "JoinSortie",
    "JudgeClaim",
    "JudgeMission",
    "JudgeRaid",
    "Leave",
    "LeaveBattle",
    "LeaveRaid",
    "LocateHit",
    "MakeClaim",
    "MixPhrase",
    "NamePilot",
    "NextMission",
    "NumberSorties",
    "OfferCharacter",
    "OpenDispute",
    "PlaceUnit",
    "PlanRound",
    "Position",
    "PutDown",
    "QueueRepairs",
    "Rearm",
    "RecordSortie",
    "RefuseCharacter",
    "RenameAircraft",
    "Repair",
    "RepairCard",
    "RepairCraft",
    "Reseal",
    "Retype",
    "RollForRuling",
    "RollInitiative",
    "Round",
    "RuleOnDispute",
    "Scoot",
    "SetAircraftStatus",
    "SetCourse",
    "SetEstablishment",
    "SetHouseRules",
    "SetLogSharing",
    "SetLuck",
    "SetOwnSide",
    "SetPilotStatus",
    "SetReferee",
    "SetStandingOrders",
    "SetSwitches",
    "SetTables",
    "SetThreshold",
    "SetTrait",
    "SetWitnessing",
    "Shoot",
    "Spot",
    "StartSortie",
    "StayWith",
    "StrikeBattery",
    "TakeOverPilot",
    "TakeShot",
    "Throttle",
    "Undo",
    "UseLuck",
    "WaiveWitnesses",
    "Withdraw",
    "WithdrawDispute",
    "WithholdHonour",
    "WoundPilot",
    "WriteMission",
]
