"""Every event, under its `type` in the log, and the values that only events hold."""

from tracker.model.aircraft import AircraftDelivered, AircraftRenamed, AircraftStatusChanged
from tracker.model.chronicle import CampaignBegan, DateReached, Moment, RuleOverridden, SwitchesSet
from tracker.model.claim import ClaimJudged, ClaimMade
from tracker.model.orders import (
    CommandGiven,
    DiceGiven,
    OrdersDeclared,
    OrdersWithdrawn,
    PhraseMixed,
)
from tracker.model.pilot import (
    PilotHealed,
    PilotJoined,
    PilotStatusChanged,
    PilotWounded,
    ProfileChanged,
)
from tracker.model.raid import RaidJudged
from tracker.model.roll import DiceRolled, Modifier
from tracker.model.seal import DiceRevealed, DiceSealed, SealAbandoned
from tracker.model.sortie import (
    AircraftDowned,
    BailedOut,
    FlightLeft,
    FlightReturned,
    PassedOut,
    RoundBegan,
    SortieBegan,
    SortieEnded,
    TimeLogged,
    TookOff,
)
from tracker.model.undo import CommandUndone, FacesDiscarded, FacesLapsed, Kept
from tracker.rules.dirtside.contests import ActivationCancelled, AttackIgnored, DogfightDecided
from tracker.rules.dirtside.corrections import ActivationRestored, UnitRepositioned
from tracker.rules.dirtside.craft import CraftConditionSet, CraftRepaired, EcmFitted
from tracker.rules.dirtside.shots import ShotEarned, ShotForgone, ShotRolled, ShotTaken
from tracker.rules.dirtside.turns import ActivationSpent
from tracker.rules.dirtside.units import (
    BatteryDeployed,
    BatteryFired,
    BatteryHalted,
    BatteryScooted,
    DropAttempted,
    EngineersAssigned,
    TroopsEmbarked,
    TroopsLanded,
)
from tracker.rules.disputes.dispute import (
    CorrectionMade,
    DisputeCommented,
    DisputeOpened,
    DisputeRuled,
    DisputeWithdrawn,
)
from tracker.rules.disputes.figures import FigureCorrected
from tracker.rules.dogfight.airframe import (
    AirframeBuilt,
    DefectAverted,
    DefectRepaired,
    DefectSuffered,
    EngineChanged,
    GunJammed,
    HitPointsSet,
    OilCounted,
    Rearmed,
)
from tracker.rules.dogfight.approach import EnemyPlaced, SkySearched, SunTaken
from tracker.rules.dogfight.contest import AimSpoiled, Overshot, RangeChanged, RangeHeld
from tracker.rules.dogfight.gunnery import BurstFired, HitsDodged
from tracker.rules.dogfight.hazards import (
    BlackedOut,
    ControlSlipped,
    Dived,
    FatigueLost,
    HeightLost,
)
from tracker.rules.dogfight.hits import AircraftHit
from tracker.rules.dogfight.leaks import FuelCounted, ThrottleSet
from tracker.rules.dogfight.occupants import ArmourHeld, CrewmanHit, OccupantsMissed
from tracker.rules.dogfight.pairings import PairingEnded, PairingFormed, RolesSettled
from tracker.rules.dogfight.rounds import ManoeuvreChosen
from tracker.rules.dogfight.standing_orders import StandingOrdersSet
from tracker.rules.dogfight.wounds import ShockFelt
from tracker.rules.fire_and_dice.combat import AircraftEngaged, DrivenOff, VolleyFired
from tracker.rules.fire_and_dice.corrections import GroundDamageSet, StationCorrected
from tracker.rules.fire_and_dice.damage import (
    CardDamageSet,
    CardRepaired,
    DamageMarked,
    UnitCardWritten,
)
from tracker.rules.fire_and_dice.ground import FlakFired, GroundUnitPlaced, PassBegun, PassCompleted
from tracker.rules.fire_and_dice.turns import AltitudeReached, PassLost, PatrolBegun, StationTaken
from tracker.rules.hit_location.locating import PlaceStruck
from tracker.rules.shooting.firing import LockTried, RoundsFired, ShotRemarked
from tracker.rules.squadron.hangar import AircraftWorkedOn, RepairsEnded, RepairsQueued
from tracker.rules.squadron.honours import HonourGranted, HonourWithheld, SkillImproved
from tracker.rules.squadron.house import HouseRulesSet
from tracker.rules.squadron.notes import NoteAdded
from tracker.rules.squadron.replacements import (
    EstablishmentSet,
    ReplacementsSent,
    ReplacementsSought,
)
from tracker.rules.squadron.sorties import TookOffUnfit
from tracker.rules.squadron.survival import PilotAwaited, PilotRescued
from tracker.rules.squadron.thresholds import ThresholdsSet
from tracker.rules.table.accounts import AccountGiven
from tracker.rules.table.free_roll import RollNoted

__all__ = [
    "AccountGiven", "ActivationCancelled", "ActivationRestored", "ActivationSpent", "AimSpoiled",
    "AircraftDelivered", "AircraftDowned", "AircraftEngaged", "AircraftHit", "AircraftRenamed",
    "AircraftStatusChanged", "AircraftWorkedOn", "AirframeBuilt", "AltitudeReached", "ArmourHeld",
    "AttackIgnored", "BailedOut", "BatteryDeployed", "BatteryFired", "BatteryHalted",
    "BatteryScooted", "BlackedOut", "BurstFired", "CampaignBegan", "CardDamageSet", "CardRepaired",
    "ClaimJudged", "ClaimMade", "CommandGiven", "CommandUndone", "ControlSlipped", "CorrectionMade",
    "CraftConditionSet", "CraftRepaired", "CrewmanHit", "DamageMarked", "DateReached",
    "DefectAverted", "DefectRepaired", "DefectSuffered", "DiceGiven", "DiceRevealed", "DiceRolled",
    "DiceSealed", "DisputeCommented", "DisputeOpened", "DisputeRuled", "DisputeWithdrawn", "Dived",
    "DogfightDecided", "DrivenOff", "DropAttempted", "EcmFitted", "EnemyPlaced", "EngineChanged",
    "EngineersAssigned", "EstablishmentSet", "FacesDiscarded", "FacesLapsed", "FatigueLost",
    "FigureCorrected", "FlakFired", "FlightLeft", "FlightReturned", "FuelCounted",
    "GroundDamageSet", "GroundUnitPlaced", "GunJammed", "HeightLost", "HitPointsSet", "HitsDodged",
    "HonourGranted", "HonourWithheld", "HouseRulesSet", "Kept", "LockTried", "ManoeuvreChosen",
    "Modifier", "Moment", "NoteAdded", "OccupantsMissed", "OilCounted", "OrdersDeclared",
    "OrdersWithdrawn", "Overshot", "PairingEnded", "PairingFormed", "PassBegun", "PassCompleted",
    "PassLost", "PassedOut", "PatrolBegun", "PhraseMixed", "PilotAwaited", "PilotHealed",
    "PilotJoined", "PilotRescued", "PilotStatusChanged", "PilotWounded", "PlaceStruck",
    "ProfileChanged", "RaidJudged", "RangeChanged", "RangeHeld", "Rearmed", "RepairsEnded",
    "RepairsQueued", "ReplacementsSent", "ReplacementsSought", "RolesSettled", "RollNoted",
    "RoundBegan", "RoundsFired", "RuleOverridden", "SealAbandoned", "ShockFelt", "ShotEarned",
    "ShotForgone", "ShotRemarked", "ShotRolled", "ShotTaken", "SkillImproved", "SkySearched",
    "SortieBegan", "SortieEnded", "StandingOrdersSet", "StationCorrected", "StationTaken",
    "SunTaken", "SwitchesSet", "ThresholdsSet", "ThrottleSet", "TimeLogged", "TookOff",
    "TookOffUnfit", "TroopsEmbarked", "TroopsLanded", "UnitCardWritten", "UnitRepositioned",
    "VolleyFired",
]  # fmt: skip
