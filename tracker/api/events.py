"""Every event, under its `type` in the log, and the values that only events hold."""

# Written by `python -m tests.api.names`.

from tracker.core.campaign_info import (
    CampaignBegan,
    DateReached,
    Moment,
    RuleOverridden,
    SwitchesSet,
)
from tracker.core.dice.kept import FacesDiscarded, FacesLapsed, Kept
from tracker.core.dice.repeated import RepeatedRoll
from tracker.core.dice.roll import DiceRolled, RollNoted
from tracker.core.dice.seal import DiceRevealed, DiceSealed, SealAbandoned
from tracker.core.orders import (
    CommandGiven,
    DiceGiven,
    DiceRetyped,
    OrdersDeclared,
    OrdersWithdrawn,
    PhraseMixed,
)
from tracker.core.reopening import CommandReopened, LuckUsed
from tracker.core.rulebook import Modifier
from tracker.core.undo import CommandUndone
from tracker.core.witness import (
    LogSharingSet,
    WitnessAnswered,
    WitnessesCalled,
    WitnessesWaived,
    WitnessingSet,
)
from tracker.gamelib.hit_location.locating import PlaceStruck
from tracker.gamelib.shooting.firing import LockTried, RoundsFired, ShotRemarked
from tracker.games.dirtside.rules.contests import (
    ActivationCancelled,
    AttackIgnored,
    DogfightDecided,
)
from tracker.games.dirtside.rules.corrections import ActivationRestored, UnitRepositioned
from tracker.games.dirtside.rules.craft import CraftConditionSet, CraftRepaired, EcmFitted
from tracker.games.dirtside.rules.shots import ShotEarned, ShotForgone, ShotRolled, ShotTaken
from tracker.games.dirtside.rules.turns import ActivationSpent
from tracker.games.dirtside.rules.units import (
    BatteryDeployed,
    BatteryFired,
    BatteryHalted,
    BatteryScooted,
    DropAttempted,
    EngineersAssigned,
    TroopsEmbarked,
    TroopsLanded,
)
from tracker.games.dogfight.rules.airframe import (
    AircraftSlowed,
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
from tracker.games.dogfight.rules.approach import ApproachFlown, SkySearched, SunTaken
from tracker.games.dogfight.rules.attacks import AttackFlown
from tracker.games.dogfight.rules.contest import AimSpoiled, Overshot, RangeChanged, RangeHeld
from tracker.games.dogfight.rules.flak import FlakStruck
from tracker.games.dogfight.rules.gunnery import BurstFired, HitsDodged
from tracker.games.dogfight.rules.hazards import (
    BlackedOut,
    ControlSlipped,
    Dived,
    FatigueLost,
    HeightLost,
)
from tracker.games.dogfight.rules.hits import AircraftHit
from tracker.games.dogfight.rules.home.journey import (
    CameInToLand,
    CourseChosen,
    GotHome,
    LegFlown,
    ReserveSpent,
    StragglerEscaped,
    StragglerFound,
    TanksRanDry,
    TurnedForHome,
    WingmanStayed,
)
from tracker.games.dogfight.rules.home.route import Course, Route
from tracker.games.dogfight.rules.intents import ManoeuvreChosen
from tracker.games.dogfight.rules.leaks import FuelCounted, ThrottleSet
from tracker.games.dogfight.rules.loss import AircraftDisabled
from tracker.games.dogfight.rules.occupants import ArmourHeld, CrewmanHit, OccupantsMissed
from tracker.games.dogfight.rules.orders import StandingOrdersSet
from tracker.games.dogfight.rules.pairings import PairingEnded, PairingFormed, RolesSettled
from tracker.games.dogfight.rules.plans import Plan, RoundPlanned
from tracker.games.dogfight.rules.position import EnemyPlaced
from tracker.games.dogfight.rules.wounds import ShockFelt
from tracker.games.fire_and_dice.rules.combat import AircraftEngaged, DrivenOff, VolleyFired
from tracker.games.fire_and_dice.rules.corrections import GroundDamageSet, StationCorrected
from tracker.games.fire_and_dice.rules.damage import (
    CardDamageSet,
    CardRepaired,
    DamageMarked,
    UnitCardWritten,
)
from tracker.games.fire_and_dice.rules.flak import FlakFired
from tracker.games.fire_and_dice.rules.ground_units import GroundUnitPlaced
from tracker.games.fire_and_dice.rules.passes import PassBegun, PassCompleted
from tracker.games.fire_and_dice.rules.turns import (
    AltitudeReached,
    PassLost,
    PatrolBegun,
    StationTaken,
)
from tracker.squadron.aircraft.hangar import AircraftWorkedOn, RepairsEnded, RepairsQueued
from tracker.squadron.calendar.house_rules import HouseRulesSet
from tracker.squadron.calendar.replacements import (
    EstablishmentSet,
    ReplacementsSent,
    ReplacementsSought,
)
from tracker.squadron.calendar.supply import SparesSet, SupplyHindered
from tracker.squadron.corrections.dispute import (
    CorrectionMade,
    DisputeCommented,
    DisputeOpened,
    DisputeRuled,
    DisputeWithdrawn,
)
from tracker.squadron.corrections.fields import FigureCorrected
from tracker.squadron.corrections.rereading import ModifierCorrected, RollCorrected
from tracker.squadron.corrections.ruled_harm import HarmReassessed
from tracker.squadron.corrections.ruling_dice import RulingDiceKept
from tracker.squadron.life.downtime import DowntimeChosen, DowntimeSpent
from tracker.squadron.life.interlude import Happened
from tracker.squadron.life.tables import TableSet
from tracker.squadron.model.aircraft import (
    AircraftDelivered,
    AircraftDiverted,
    AircraftRenamed,
    AircraftStatusChanged,
)
from tracker.squadron.model.claim import ClaimJudged, ClaimMade
from tracker.squadron.model.pilot_events import (
    EventsOverturned,
    PilotHealed,
    PilotJoined,
    PilotStatusChanged,
    PilotWounded,
    ProfileChanged,
)
from tracker.squadron.model.raid import BombsDropped, RaidJudged
from tracker.squadron.model.sides import OwnSideSet
from tracker.squadron.model.sortie_events import (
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
from tracker.squadron.notes import NoteAdded
from tracker.squadron.pilots.attendance import PlayerExcused
from tracker.squadron.pilots.honours import HonourGranted, HonourWithheld
from tracker.squadron.pilots.postings import PilotAssigned
from tracker.squadron.pilots.prisoners import PrisonerRecaptured
from tracker.squadron.pilots.skills import PointsAwarded, PointsExported, SkillImproved
from tracker.squadron.pilots.strain import FlewTired, StrainChanged
from tracker.squadron.pilots.successors import CharacterOffered, CharacterRefused
from tracker.squadron.pilots.survival import PilotAwaited, PilotRescued
from tracker.squadron.pilots.thresholds import ThresholdsSet
from tracker.squadron.pilots.traits import LuckSet, TraitGained, TraitLost
from tracker.squadron.sorties.accounts import AccountGiven
from tracker.squadron.sorties.flying import TookOffUnfit
from tracker.squadron.sorties.losses import CameDown, LossTraced
from tracker.squadron.sorties.numbering import SortiesNumbered
from tracker.squadron.sorties.paper.brought_forward import (
    AircraftBroughtForward,
    PilotBroughtForward,
)
from tracker.squadron.sorties.paper.events import (
    ClaimShared,
    FallReconsidered,
    SortieDescribed,
    SortieRecorded,
    StrangerLeft,
)
from tracker.squadron.sorties.stand_ins import StandInTaken
from tracker.squadron.sorties.turn import RefereeSet, TurnEnded
from tracker.war.beginning import HonoursAdopted, WarBegan
from tracker.war.bombing import BombingReassessed
from tracker.war.days import NewsHeard, PhaseBegan, TypeArrived, WeekEnded
from tracker.war.ending import StandingNoted, WarEnded
from tracker.war.mission import (
    MissionAnswered,
    MissionBriefed,
    MissionDated,
    MissionJudged,
    OppositionChosen,
)
from tracker.war.mission_edits import WarAdjusted
from tracker.war.model import Standing as WarStanding
from tracker.war.posting import FoeReturned, PilotPosted, SquadronPosted
from tracker.war.seating import SeatLent
from tracker.war.studying import ReportsStudied
from tracker.war.tables import TableRead
from tracker.war.targets import TargetDamaged, TargetMended
from tracker.war.units import EnemyRemembered, UnitFlew, UnitStrengthChanged
from tracker.war.wrecks import WreckWrittenOff

__all__ = [
    "AccountGiven",
    "ActivationCancelled",
    "ActivationRestored",
    "ActivationSpent",
    "AimSpoiled",
    "AircraftBroughtForward",
    "AircraftDelivered",
    "AircraftDisabled",
    "AircraftDiverted",
    "AircraftDowned",
    "AircraftEngaged",
    "AircraftHit",
    "AircraftRenamed",
    "AircraftSlowed",
    "AircraftStatusChanged",
    "AircraftWorkedOn",
    "AirframeBuilt",
    "AltitudeReached",
    "ApproachFlown",
    "ArmourHeld",
    "AttackFlown",
    "AttackIgnored",
    "BailedOut",
    "BatteryDeployed",
    "BatteryFired",
    "BatteryHalted",
    "BatteryScooted",
    "BlackedOut",
    "BombingReassessed",
    "BombsDropped",
    "BurstFired",
    "CameDown",
    "CameInToLand",
    "CampaignBegan",
    "CardDamageSet",
    "CardRepaired",
    "CharacterOffered",
    "CharacterRefused",
    "ClaimJudged",
    "ClaimMade",
    "ClaimShared",
    "CommandGiven",
    "CommandReopened",
    "CommandUndone",
    "ControlSlipped",
    "CorrectionMade",
    "Course",
    "CourseChosen",
    "CraftConditionSet",
    "CraftRepaired",
    "CrewmanHit",
    "DamageMarked",
    "DateReached",
    "DefectAverted",
    "DefectRepaired",
    "DefectSuffered",
    "DiceGiven",
    "DiceRetyped",
    "DiceRevealed",
    "DiceRolled",
    "DiceSealed",
    "DisputeCommented",
    "DisputeOpened",
    "DisputeRuled",
    "DisputeWithdrawn",
    "Dived",
    "DogfightDecided",
    "DowntimeChosen",
    "DowntimeSpent",
    "DrivenOff",
    "DropAttempted",
    "EcmFitted",
    "EnemyPlaced",
    "EnemyRemembered",
    "EngineChanged",
    "EngineersAssigned",
    "EstablishmentSet",
    "EventsOverturned",
    "FacesDiscarded",
    "FacesLapsed",
    "FallReconsidered",
    "FatigueLost",
    "FigureCorrected",
    "FlakFired",
    "FlakStruck",
    "FlewTired",
    "FlightLeft",
    "FlightReturned",
    "FoeReturned",
    "FuelCounted",
    "GotHome",
    "GroundDamageSet",
    "GroundUnitPlaced",
    "GunJammed",
    "Happened",
    "HarmReassessed",
    "HeightLost",
    "HitPointsSet",
    "HitsDodged",
    "HonourGranted",
    "HonourWithheld",
    "HonoursAdopted",
    "HouseRulesSet",
    "Kept",
    "LegFlown",
    "LockTried",
    "LogSharingSet",
    "LossTraced",
    "LuckSet",
    "LuckUsed",
    "ManoeuvreChosen",
    "MissionAnswered",
    "MissionBriefed",
    "MissionDated",
    "MissionJudged",
    "Modifier",
    "ModifierCorrected",
    "Moment",
    "NewsHeard",
    "NoteAdded",
    "OccupantsMissed",
    "OilCounted",
    "OppositionChosen",
    "OrdersDeclared",
    "OrdersWithdrawn",
    "Overshot",
    "OwnSideSet",
    "PairingEnded",
    "PairingFormed",
    "PassBegun",
    "PassCompleted",
    "PassLost",
    "PassedOut",
    "PatrolBegun",
    "PhaseBegan",
    "PhraseMixed",
    "PilotAssigned",
    "PilotAwaited",
    "PilotBroughtForward",
    "PilotHealed",
    "PilotJoined",
    "PilotPosted",
    "PilotRescued",
    "PilotStatusChanged",
    "PilotWounded",
    "PlaceStruck",
    "Plan",
    "PlayerExcused",
    "PointsAwarded",
    "PointsExported",
    "PrisonerRecaptured",
    "ProfileChanged",
    "RaidJudged",
    "RangeChanged",
    "RangeHeld",
    "Rearmed",
    "RefereeSet",
    "RepairsEnded",
    "RepairsQueued",
    "RepeatedRoll",
    "ReplacementsSent",
    "ReplacementsSought",
    "ReportsStudied",
    "ReserveSpent",
    "RolesSettled",
    "RollCorrected",
    "RollNoted",
    "RoundBegan",
    "RoundPlanned",
    "RoundsFired",
    "Route",
    "RuleOverridden",
    "RulingDiceKept",
    "SealAbandoned",
    "SeatLent",
    "ShockFelt",
    "ShotEarned",
    "ShotForgone",
    "ShotRemarked",
    "ShotRolled",
    "ShotTaken",
    "SkillImproved",
    "SkySearched",
    "SortieBegan",
    "SortieDescribed",
    "SortieEnded",
    "SortieRecorded",
    "SortiesNumbered",
    "SparesSet",
    "SquadronPosted",
    "StandInTaken",
    "StandingNoted",
    "StandingOrdersSet",
    "StationCorrected",
    "StationTaken",
    "StragglerEscaped",
    "StragglerFound",
    "StrainChanged",
    "StrangerLeft",
    "SunTaken",
    "SupplyHindered",
    "SwitchesSet",
    "TableRead",
    "TableSet",
    "TanksRanDry",
    "TargetDamaged",
    "TargetMended",
    "ThresholdsSet",
    "ThrottleSet",
    "TimeLogged",
    "TookOff",
    "TookOffUnfit",
    "TraitGained",
    "TraitLost",
    "TroopsEmbarked",
    "TroopsLanded",
    "TurnEnded",
    "TurnedForHome",
    "TypeArrived",
    "UnitCardWritten",
    "UnitFlew",
    "UnitRepositioned",
    "UnitStrengthChanged",
    "VolleyFired",
    "WarAdjusted",
    "WarBegan",
    "WarEnded",
    "WarStanding",
    "WeekEnded",
    "WingmanStayed",
    "WitnessAnswered",
    "WitnessesCalled",
    "WitnessesWaived",
    "WitnessingSet",
    "WreckWrittenOff",
]
