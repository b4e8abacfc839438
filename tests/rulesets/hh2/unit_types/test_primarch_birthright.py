"""The special rules that every Primarch has."""

import pytest

from tests.rulesets.hh2.manoeuvres import leaderships, melee, needed
from tests.rulesets.hh2.missions.companies import enrol, play
from tests.rulesets.hh2.motor_pool import transport
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import PINNED
from wartable.rulesets.hh2.vehicles.transports import may_carry

pytestmark = pytest.mark.rule("hh2.unit-type.primarch")


def primarch(*arms, **changes):
    return squad(1, *arms, kind="Primarch", W=6, Sv="-", **changes)


def test_he_joins_a_unit(scene):
    lord, guard, _ = enrol(scene, [primarch(), squad(3)], [squad()])

    play(scene, form_units)

    assert (len(lord), len(guard)) == (0, 4)


def test_he_takes_the_room_of_four(scene):
    lord, *carriers, _ = scene.muster([primarch(), transport(3), transport(4)], [squad()])

    assert [may_carry(scene.battle, each.models[0], lord.unit) for each in carriers] == [False, True]


def test_he_fires_ordnance_on_the_move(scene):
    lord, enemy = scene.face_off(primarch(gun("Ordnance 1")), squad(), inches=20)
    scene.move(lord, by=(1, 0))

    scene.dice(hit=[1]).shoot(lord, enemy)

    assert needed(scene, "hit") == [3]


def test_he_is_never_pinned(scene):
    firer, lord = scene.face_off(squad(1, gun("Assault 1, Pinning")), primarch(), inches=20)

    scene.dice(hit=[6], wound=[6]).shoot(firer, lord)

    assert leaderships(scene) == [None]
    assert not lord.has(PINNED)


def test_radiation_does_not_lower_his_toughness(scene):
    _, lord = melee(scene, squad(1, blade("Rad-phage")), primarch(A=0))

    scene.dice(hit=[6], wound=[6]).fight()

    assert (lord.wounds, scene.battle.stat(lord.models[0], Stat.T)) == ([5], 4)
