"""Small armies with one of everything that the core rules on foot lack, and honest battles between them."""

from functools import cache

from tests.engine.battles import TABLE, play
from tests.rulesets.forgery import seeds
from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, army, blade, gun, squad, vehicle
from wartable.rulesets.hh2.special_rules.legions.terms import Legion
from wartable.rulesets.registry import new_game, set_up

LEGIONS = list(Legion)
CANNON = gun("Assault 2", inches=36, s=8, ap=3, name="Cannon")


def _legion(legion):
    def troops(count, *arms, rules=(), kind="Infantry (Line)", **profile):
        return squad(count, *arms, kind=kind, rules=[legion.trait, *rules], **profile)

    lord = ["Warlord", "Independent Character", "It Will Not Die (3+)"]
    return army(
        [
            troops(1, BOLT_PISTOL, blade(ap=3), kind="Infantry (Character)", rules=lord, role="HQ", W=4, name="Lord"),
            troops(4, BOLTER, name="Tacticals"),
            troops(3, BOLT_PISTOL, blade(), rules=["Jump Pack", "Hit & Run"], name="Raptors"),
            troops(2, CANNON, rules=["Infiltrate", "Scout"], name="Seekers"),
            vehicle(BOLTER, kind="Vehicle (Transport, Fast)", name="Carrier", HP=2, Capacity=6),
        ],
        legion.value,
    )


def _battle(armies, seed):
    return play(new_game(set_up(armies, seed=seed, mission="crucible-of-war", table=TABLE))).record()


@cache
def legion_battle(seed):
    """Each run of seeds goes through all the Legions."""
    return _battle([_legion(LEGIONS[(2 * seed + side) % len(LEGIONS)]) for side in (0, 1)], seed)


@cache
def giants_battle(seed):
    """A Super-heavy and a Flyer on each side."""
    units = [
        squad(3, gun("Assault 3", inches=48, s=10, ap=2), kind="Infantry (Line)"),
        vehicle(CANNON, kind="Vehicle (Super-heavy)", name="Giant"),
        vehicle(CANNON, kind="Vehicle (Flyer)", name="Flyer", M=10),
    ]
    return _battle([army(units, name) for name in "AB"], seed)


def legion_battles():
    return map(legion_battle, seeds(200, first=(0, 1, 2, 3, 6, 8, 20, 25, 48, 50)))


def giants_battles():
    return map(giants_battle, range(40))


@cache
def siege_battle(seed):
    """A manned bunker, a Defence Line and a bomber on each side."""
    units = [
        squad(3, BOLTER, kind="Infantry (Line)"),
        squad(3, gun("Assault 2", inches=48, s=10, ap=1), kind="Infantry (Line)"),
        fortification("Imperial Bunker"),
        fortification("Defence Line"),
        vehicle(gun("Bomb 1, Blast", inches="-", name="Bomb"), kind="Vehicle (Flyer)", name="Bomber", M=10),
    ]
    return _battle([army(units, name) for name in "AB"], seed)


def siege_battles():
    return map(siege_battle, range(40))
