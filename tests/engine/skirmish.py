"""A small battle, written out event by event, with every kind of event in it."""

from wartable.armies.army import Army
from wartable.dice import SeededDice
from wartable.engine import events as e
from wartable.engine.record import Checkpoint, Record
from wartable.engine.setup import Setup
from wartable.engine.state import Outcome, State
from wartable.table.footprints import MM, Footprint, Shape
from wartable.table.generator import generate_table
from wartable.table.marching import Step, Steps
from wartable.table.measure import Position, rectangle
from wartable.table.templates import Teardrop
from wartable.table.terrain import Kind, Terrain
from wartable.table.zones import Edge, Zone

FIRST_SQUAD, SECOND_SQUAD, CHAMPION, RAIDERS, TANK = range(5)
BASE = Footprint.round(32 * MM, 1.5)
ZONES = (
    Zone("south", rectangle(0, 0, 72, 12), (Edge.SOUTH,)),
    Zone("north", rectangle(0, 36, 72, 48), (Edge.NORTH,)),
)


def setup(armies: tuple[str, str] = ("Wardens", "Reavers")) -> Setup:
    return Setup("hh2", "skirmish", 7, tuple(Army("hh2", name, ()) for name in armies), generate_table(7))


def muster(raiders: str = "Raiders") -> e.Mustered:
    units = [("Line Squad", 0), ("Line Squad", 0), ("Champion", 0), (raiders, 1), ("Tank", 1)]
    models = (
        e.ModelCard("Sergeant", FIRST_SQUAD, BASE, 1, leader=True),
        *[e.ModelCard("Trooper", FIRST_SQUAD, BASE, 1)] * 2,
        e.ModelCard("Trooper", SECOND_SQUAD, BASE, 1),
        e.ModelCard("Champion", CHAMPION, Footprint(Shape.OVAL, 3, 1.6, 2), 3),
        *[e.ModelCard("Raider", RAIDERS, BASE, 1)] * 3,
        e.ModelCard("Tank", TANK, Footprint(Shape.HULL, 4, 3, 2), 4),
    )
    cards = tuple(e.UnitCard(name, player, "Troops", 100) for name, player in units)
    return e.Mustered("Skirmish", cards, models, unapplied=("Deep Strike", "Fear"))


def in_line(models: range, x: float, *ys: float, z: float = 0, facing: float = 90) -> Steps:
    """Models two inches apart, each going through the same values of y."""
    return tuple(
        Step(model, tuple(Position(x + 2 * place, y, z, facing) for y in ys)) for place, model in enumerate(models)
    )


def save(model: int, face: int) -> e.Rolled:
    return e.Rolled("save", 1, (face,), RAIDERS, model, need=3, passed=int(face >= 3), rule="Armour Save")


def casualty(model: int, by: int, rule: str) -> list[e.Event]:
    return [e.Wounded(model, 1, 0, by, rule=rule), e.Slain(model, rule=rule)]


def phase(round_: int, player: int, name: str, *events: e.Event) -> list[e.Event]:
    return [e.PhaseBegan(round_, player, name), *events, e.PhaseEnded()]


def history(raiders: str = "Raiders") -> list[e.Event]:
    denied = e.NotApplied("the weapon ignores cover", RAIDERS, rule="Cover Save")
    return [
        muster(raiders),
        *phase(
            0,
            0,
            "deployment",
            e.ZonesDrawn("Long Edges", ZONES),
            e.Rolled("roll-off", 0, (5,), total=5, rule="Roll off"),
            e.Rolled("roll-off", 1, (2,), total=2, rule="Roll off"),
            e.Noted("wins the roll-off for zones", player=0, rule="Roll off"),
            e.ZoneClaimed(0, 0),
            e.ZoneClaimed(1, 1),
            e.MarkerPlaced(0, (32, 18), 0),
            e.MarkerPlaced(1, (50, 30), 1),
            e.Deployed(FIRST_SQUAD, in_line(range(3), 30, 10)),
            e.Deployed(SECOND_SQUAD, in_line(range(3, 4), 50, 10, z=3)),
            e.Deployed(CHAMPION, in_line(range(4, 5), 40, 10)),
            e.Deployed(RAIDERS, in_line(range(5, 8), 30, 38)),
            e.Deployed(TANK, in_line(range(8, 9), 50, 40, facing=270)),
            e.StatusChanged("Darkness", True),
        ),
        e.RoundBegan(1),
        *phase(1, 0, "Movement", e.Moved(FIRST_SQUAD, in_line(range(3), 30, 10, 13, 16), 7, rule="Movement")),
        *phase(
            1,
            0,
            "shooting",
            e.Declared("shooting", FIRST_SQUAD, (RAIDERS,), 20.74),
            e.WeaponUsed(FIRST_SQUAD, RAIDERS, "Rifle", (0, 1, 2), 6, because=("Rapid Fire",)),
            e.Rolled("hit", 0, (4, 1, 6, 2, 5, 4), FIRST_SQUAD, need=3, modifier=-1, passed=4, rule="To Hit"),
            e.Rolled("wound", 0, (4, 2, 6, 1), FIRST_SQUAD, None, 4, 0, 3, None, ((1, 5), (3, 3)), "Shred"),
            denied,
            save(5, 1),
            *casualty(5, FIRST_SQUAD, "Wounds"),
            denied,
            save(6, 4),
            denied,
            save(6, 2),
            *casualty(6, FIRST_SQUAD, "Wounds"),
            e.Tested(RAIDERS, False, (5, 4), 7, rule="Pinning test"),
            e.StatusChanged("Pinned", True, RAIDERS, rule="Pinning"),
        ),
        *phase(1, 0, "assault"),
        *phase(1, 0, "end", e.MarkersHeld(((0, 0),)), e.Scored(0, 2, (0,), rule="Hold Ground")),
        *phase(
            1,
            1,
            "shooting",
            e.Declared("shooting", TANK, (CHAMPION,), 28),
            e.WeaponUsed(TANK, CHAMPION, "Cannon", (8,), 1),
            e.Rolled("scatter", 1, (2, 3), TANK, modifier=-4, total=1, rule="Scatter"),
            e.AreaCovered(8, (4,), (41, 10), 5, (40, 10), rule="Blast"),
            e.Wounded(4, 2, 1, TANK, rule="Wounds"),
            e.Reacted(CHAMPION, TANK, rule="Withdraw"),
            e.Moved(CHAMPION, in_line(range(4, 5), 40, 10, 6), 4, TANK, rule="Withdraw"),
            e.Declared("shooting", RAIDERS, (FIRST_SQUAD,), 20),
            e.WeaponUsed(RAIDERS, FIRST_SQUAD, "Flamer", (7,), 1),
            e.AreaCovered(7, (), outline=Teardrop.TEMPLATE.outline((34, 37), 270), rule="Template"),
            e.StatusChanged("Pinned", False, RAIDERS, rule="Pinned"),
        ),
        e.RoundBegan(2),
        *phase(
            2,
            0,
            "assault",
            e.Restarted((e.Slain(8),)),
            e.Joined(CHAMPION, SECOND_SQUAD, rule="Leader"),
            e.Healed(4, 1, 2, rule="Medic"),
            e.Parted(CHAMPION, SECOND_SQUAD, rule="Leader"),
            e.Withdrawn(SECOND_SQUAD, rule="Reserves"),
            e.Deployed(SECOND_SQUAD, in_line(range(3, 4), 50, 10, z=3), rule="Reserves"),
            e.TerrainAdded(0, Terrain(Kind.ROUGH, rectangle(5, 5, 8, 8), "Flames"), rule="Fire"),
            e.TerrainRemoved(0, rule="Fire"),
            e.Declared("charge", FIRST_SQUAD, (RAIDERS,), 6),
            e.Moved(FIRST_SQUAD, in_line(range(3), 30, 16, 36.7), 21, RAIDERS, rule="Charge"),
            e.CombatBegan((FIRST_SQUAD, RAIDERS)),
            e.WeaponUsed(FIRST_SQUAD, RAIDERS, "Sword", (2,), 2, melee=True),
            *casualty(7, FIRST_SQUAD, "Wounds"),
            e.Destroyed(RAIDERS, rule="Sword"),
            e.MarkerRemoved(1),
            e.Spent(0, 1, 2, rule="Command Re-roll"),
            e.Scored(0, 1, rule="First Blood"),
        ),
        e.Ended(Outcome((0,), (3, 0), "3 VP to 0"), rule="Victory Conditions"),
    ]


def record(events: list[e.Event]) -> Record:
    dice = SeededDice(7)
    return Record(setup(), tuple(events), Checkpoint(State(dice, [], [], []), len(events), (), dice))
