"""One shot at a Vehicle, which stands with its rear to the firer."""

from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.events import Rolled

CANNON = gun("Heavy 1", s=9, name="Cannon")
STUBBER = gun("Heavy 3", name="Stubber")


def tank(*arms, armour=12, **changes):
    return vehicle(*(arms or (CANNON, STUBBER)), **{"Front": armour, "Side": armour, "Rear": armour} | changes)


def gunner(kind="Assault 1", *, s=8, ap="-", **changes):
    return squad(1, gun(kind, s=s, ap=ap), **changes)


def fire(scene, firer, target, *, inches=10, hit=(6,), reaction=None, **dice):
    """Shoot once with scripted dice, all of which must be used. Returns the target."""
    ours, theirs = scene.face_off(firer, target, inches=inches)
    scene.dice(hit=list(hit), **dice).shoot(ours, theirs, reaction=reaction)
    scene.assert_all_used()
    return theirs


def statuses(scene, piece):
    """Those of a unit's first model."""
    return set(scene.battle.models[piece.models[0]].statuses)


def totals(scene, purpose):
    return [roll.total for roll in scene.events(Rolled, purpose=purpose)]
