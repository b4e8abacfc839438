"""The parts of the Flyer, Knight and Titan sub-types that set them apart from a tank."""

import pytest

from tests.rulesets.hh2.harm.gunnery_range import fire, gunner, statuses, tank
from tests.rulesets.hh2.manoeuvres import PASS, chasm
from tests.rulesets.hh2.motor_pool import SPEED, activate, drive, parked
from tests.rulesets.hh2.tank_range import CRUISING_SPEED, LANCE, deploy, fired_at, has_driven, shots
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.routines import own_actions, run_for_every_unit
from wartable.rulesets.hh2.terms import Phase, Timing
from wartable.rulesets.hh2.vehicles.terms import WEAPON_LOST

knights = pytest.mark.rule("hh2.vehicle.knights-and-titans")
WALKERS = ["Vehicle (Knight)", "Vehicle (Titan)"]


def hover(scene):
    scene.enter(Phase.MOVEMENT)
    scene.answer("Hover", "Hover").run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


@pytest.mark.rule("hh2.vehicle.hover")
def test_a_hovering_flyer_passes_over_what_would_stop_a_tank(scene):
    flyer = parked(scene, vehicle(kind="Vehicle (Flyer, Hover)"), terrain=[chasm(24, 0, 26, 48)])
    hover(scene)

    drive(scene, flyer, "Cruising", (32, 20))

    assert flyer.positions[0].x == 32


@pytest.mark.rule("hh2.vehicle.ramming")
@pytest.mark.parametrize("kind", ["Vehicle", "Vehicle (Flyer, Hover)", *WALKERS])
def test_neither_a_flyer_nor_a_walker_rams(scene, kind):
    hull, _ = deploy(scene, vehicle(kind=kind), (28, 20))
    if "Hover" in kind:
        hover(scene)

    activate(scene, hull)

    assert any("Ram" in label for label in scene.offered(SPEED)) == (kind == "Vehicle")


@knights
@pytest.mark.parametrize("kind", WALKERS)
def test_a_walker_aims_every_weapon_at_any_speed_and_each_at_its_own_target(scene, kind):
    arms = LANCE, gun("Heavy 1", inches=48, s=8, name="Cannon")
    walker, first, second = deploy(scene, vehicle(*arms, kind=kind), (40, 20), (40, 30))
    has_driven(scene, walker, CRUISING_SPEED)
    scene.answer(f"{kind[9:-1]} Sub-type", *(lambda asked, at=at: _at(asked, at) for at in (first, second)))

    scene.shoot(walker, first)

    assert fired_at(scene) == [("Lance", first.id), ("Cannon", second.id)]
    assert shots(scene) == [("Lance", 3), ("Cannon", 3)]


def _at(asked, target):
    return asked.answered_by(([option.target for option in asked.options].index(target.id),))


@knights
@pytest.mark.parametrize("kind", WALKERS)
@pytest.mark.parametrize("result", [1, 5])
def test_a_walker_is_not_shaken_and_loses_no_weapon(scene, kind, result):
    walker = fire(scene, gunner(), tank(kind=kind), penetration=[6], damage_table=[result])

    assert walker.wounds == [2]
    assert not statuses(scene, walker)
    assert not any("weapon lost" in note for note in scene.battle.models[walker.models[0]].notes)


@pytest.mark.parametrize("rule", ["Catastrophic Explosion", "Catastrophic Destruction"])
def test_some_giants_die_in_a_blast_that_pierces_any_armour(scene, rule):
    giant = tank(HP=1, rules=["Catastrophic Damage", rule])

    fire(scene, gunner(T=8, W=3, Sv="2+"), giant, penetration=[4], explosion=[3, 5], wound=[3], leadership=PASS)

    assert scene.battle.models[0].wounds == 2


@pytest.mark.rule("hh2.weapon-type.bomb", "hh2.special.battlesmith")
@pytest.mark.parametrize(("arm", "mended"), [(LANCE, True), (gun("Bomb 1", inches="-"), False)])
def test_a_battlesmith_cannot_bring_back_a_bomb(scene, arm, mended):
    smith, flyer, _ = scene.muster([squad(rules=["Battlesmith (5+)"]), vehicle(arm)], [squad()])
    scene.place(flyer, (20, 20))
    scene.place(smith, (22.5, 20))
    scene.battle.note(scene.battle.models[flyer.models[0]], WEAPON_LOST.about(0))

    assert bool(own_actions(scene.battle, smith.unit, Timing.INSTEAD_OF_SHOOTING)) == mended
