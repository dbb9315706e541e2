"""Every command that a campaign executes. Its `verb` is its name in the log."""

from tracker.rules.dirtside.artillery import (
    AssignEngineers,
    DeployBattery,
    FireBattery,
    Scoot,
    StrikeBattery,
)
from tracker.rules.dirtside.contests import AttackCraft, InterceptCraft, InterceptTroops
from tracker.rules.dirtside.corrections import CorrectCraft, CorrectUnit
from tracker.rules.dirtside.craft import AddCraft, RepairCraft
from tracker.rules.dirtside.drops import DropTroops, EmbarkTroops
from tracker.rules.dirtside.shots import TakeShot
from tracker.rules.dirtside.turns import ActivateCraft, BeginBattleTurn, LeaveBattle
from tracker.rules.disputes.correcting import Correct
from tracker.rules.disputes.hearing import (
    CommentOnDispute,
    OpenDispute,
    RuleOnDispute,
    WithdrawDispute,
)
from tracker.rules.dogfight.approach import Position, RollInitiative, Spot
from tracker.rules.dogfight.gunnery import Fire
from tracker.rules.dogfight.leaks import Throttle
from tracker.rules.dogfight.pairings import Engage, Leave
from tracker.rules.dogfight.rounds import Intend, Round
from tracker.rules.dogfight.standing_orders import SetStandingOrders
from tracker.rules.dogfight.stock import AddFlights
from tracker.rules.dogfight.workshop import AddAircraft, Damage, Rearm, Repair
from tracker.rules.fire_and_dice.combat import EngageAircraft, InterceptFromPatrol
from tracker.rules.fire_and_dice.corrections import CorrectCardedAircraft, CorrectGroundUnit
from tracker.rules.fire_and_dice.damage import AddCardedAircraft, RepairCard
from tracker.rules.fire_and_dice.ground import BeginPass, CompletePass, FireFlak, PlaceUnit
from tracker.rules.fire_and_dice.turns import BeginPatrol, BeginRaidTurn, ChangeAltitude, LeaveRaid
from tracker.rules.hit_location.locating import LocateHit
from tracker.rules.shooting.firing import Shoot
from tracker.rules.squadron.aircraft import RenameAircraft
from tracker.rules.squadron.calendar import Advance
from tracker.rules.squadron.claims import JudgeClaim, MakeClaim
from tracker.rules.squadron.hangar import DropRepairs, QueueRepairs, SetAircraftStatus
from tracker.rules.squadron.honours import GrantHonour, ImproveSkill, WithholdHonour
from tracker.rules.squadron.house import SetHouseRules
from tracker.rules.squadron.importing import ImportAircraft, ImportPilots
from tracker.rules.squadron.notes import AddNote
from tracker.rules.squadron.personnel import HealPilot, SetPilotStatus, WoundPilot
from tracker.rules.squadron.pilots import AddPilot, ChangePilot
from tracker.rules.squadron.raids import JudgeRaid
from tracker.rules.squadron.replacements import SetEstablishment
from tracker.rules.squadron.sorties import EndSortie, JoinSortie, StartSortie
from tracker.rules.squadron.thresholds import SetThreshold
from tracker.rules.table.accounts import GiveAccount
from tracker.rules.table.beginning import BeginCampaign, SetSwitches
from tracker.rules.table.declarations import Answer, Declare, Withdraw
from tracker.rules.table.free_roll import FreeRoll
from tracker.rules.table.seals import MixPhrase, Reseal
from tracker.rules.table.undoing import Undo

__all__ = [
    "ActivateCraft", "AddAircraft", "AddCardedAircraft", "AddCraft", "AddFlights", "AddNote",
    "AddPilot", "Advance", "Answer", "AssignEngineers", "AttackCraft", "BeginBattleTurn",
    "BeginCampaign", "BeginPass", "BeginPatrol", "BeginRaidTurn", "ChangeAltitude", "ChangePilot",
    "CommentOnDispute", "CompletePass", "Correct", "CorrectCardedAircraft", "CorrectCraft",
    "CorrectGroundUnit", "CorrectUnit", "Damage", "Declare", "DeployBattery", "DropRepairs",
    "DropTroops", "EmbarkTroops", "EndSortie", "Engage", "EngageAircraft", "Fire", "FireBattery",
    "FireFlak", "FreeRoll", "GiveAccount", "GrantHonour", "HealPilot", "ImportAircraft",
    "ImportPilots", "ImproveSkill", "Intend", "InterceptCraft", "InterceptFromPatrol",
    "InterceptTroops", "JoinSortie", "JudgeClaim", "JudgeRaid", "Leave", "LeaveBattle", "LeaveRaid",
    "LocateHit", "MakeClaim", "MixPhrase", "OpenDispute", "PlaceUnit", "Position", "QueueRepairs",
    "Rearm", "RenameAircraft", "Repair", "RepairCard", "RepairCraft", "Reseal", "RollInitiative",
    "Round", "RuleOnDispute", "Scoot", "SetAircraftStatus", "SetEstablishment", "SetHouseRules",
    "SetPilotStatus", "SetStandingOrders", "SetSwitches", "SetThreshold", "Shoot", "Spot",
    "StartSortie", "StrikeBattery", "TakeShot", "Throttle", "Undo", "Withdraw", "WithdrawDispute",
    "WithholdHonour", "WoundPilot",
]  # fmt: skip
