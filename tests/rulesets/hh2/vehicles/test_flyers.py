import pytest

from tests.rulesets.hh2.manoeuvres import chasm, minefield, movement_phase, refused
from tests.rulesets.hh2.motor_pool import SPEED, activate, parked, riding, transport
from tests.rulesets.hh2.tank_range import Ones
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import Phase, Timing
from wartable.rulesets.hh2.vehicles.damage import suffer_result
from wartable.rulesets.hh2.vehicles.damage_terms import Result
from wartable.rulesets.hh2.vehicles.disembarking import may_disembark
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED, IMMOBILISED, ZOOMING


def begin_moving(scene):
    scene.enter(Phase.MOVEMENT)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


def aloft(scene, **options):
    flyer = parked(scene, vehicle(kind="Vehicle (Flyer)", M=10), **options)
    begin_moving(scene)
    return flyer


def zoom(scene, flyer, end):
    activate(scene.answer("Zooming", scene.steps(flyer, [[end]])), flyer)


@pytest.mark.rule("hh2.vehicle.flyers")
def test_a_flyer_starts_in_reserve(scene):
    flyer = aloft(scene)
    assert scene.battle.forbids(flyer.unit, Arrival.DEPLOY) == "Flyer Sub-type"


@pytest.mark.parametrize("end", [(30, 20), (40, 20), (20, 35, 0, 90)])
@pytest.mark.rule("hh2.vehicle.flyers")
def test_a_flyer_zooms_over_anything(scene, end):
    flyer = aloft(scene, terrain=[chasm(24, 0, 26, 48), minefield(28, 0, 45, 48)])
    zoom(scene, flyer, end)
    assert flyer.positions[0].point == end[:2]


@pytest.mark.parametrize("end", [(29, 20), (41, 20), (5, 20, 0, 180), (32, 25)])
@pytest.mark.rule("hh2.vehicle.flyers")
def test_a_zoom_is_one_quarter_turn_and_a_line_of_one_to_two_moves(scene, end):
    flyer = aloft(scene)
    with refused("Zooming"):
        zoom(scene, flyer, end)


def test_the_phase_cannot_end_until_a_flyer_has_moved(scene):
    flyer = aloft(scene)
    movement_phase(scene)
    assert not scene.offered("The Movement Phase")
    assert flyer.positions[0].x > 30


def test_a_stunned_flyer_goes_one_move_dead_ahead(scene):
    flyer = aloft(scene)
    scene.battle.give(scene.battle.models[flyer.models[0]], CREW_STUNNED)
    movement_phase(scene)
    assert flyer.positions == [(30, 20, 0, 0)]


@pytest.mark.rule("hh2.vehicle.flyers")
def test_a_flyer_may_leave_the_table(scene):
    flyer = aloft(scene, at=(20, 15))
    activate(scene.answer("Zooming", "Fly off"), flyer)
    assert (len(flyer), scene.battle.on_table(flyer.unit)) == (1, False)


@pytest.mark.rule("hh2.vehicle.flyers")
def test_a_flyer_with_nowhere_to_go_crashes(scene):
    flyer = aloft(scene, terrain=[chasm(26, 10, 34, 30)])
    scene.battle.give(scene.battle.models[flyer.models[0]], CREW_STUNNED)
    activate(scene.dice(scatter=[6]), flyer)
    assert len(flyer) == 0


@pytest.mark.rule("hh2.vehicle.hover")
@pytest.mark.parametrize(("mode", "hovers"), [("Hover", True), ("Zoom", False)])
def test_only_a_hovering_flyer_unloads_and_moves_as_a_skimmer(scene, mode, hovers):
    riders, flyer, _ = riding(scene, carrier=transport(kind="Vehicle (Flyer, Hover, Transport)"))
    begin_moving(scene.answer("Hover", mode))
    assert may_disembark(scene.battle, riders.unit) == hovers
    activate(scene, flyer)
    assert bool(scene.offered(SPEED)) == hovers


@pytest.mark.rule("hh2.vehicle.hover")
def test_an_immobilised_flyer_cannot_zoom_again(scene):
    flyer = parked(scene, vehicle(kind="Vehicle (Flyer, Hover)"))
    model = scene.battle.models[flyer.models[0]]
    scene.battle.give(model, IMMOBILISED)
    begin_moving(scene)
    assert not ZOOMING.on(model)


@pytest.mark.parametrize(("kind", "stunned"), [("Vehicle (Flyer)", True), ("Vehicle (Flyer, Lumbering)", False)])
@pytest.mark.rule("hh2.vehicle.lumbering")
def test_a_lumbering_flyer_shrugs_off_a_result(scene, kind, stunned):
    flyer = parked(scene, vehicle(kind=kind))
    scene.run(suffer_result(scene.battle, flyer.models[0], Result.STUNNED, rule="Test"))
    assert CREW_STUNNED.on(scene.battle.models[flyer.models[0]]) == stunned


@pytest.mark.rule("hh2.vehicle.lumbering")
@pytest.mark.parametrize(
    ("kind", "wounds", "reacts"), [("Flyer", 7, True), ("Flyer, Lumbering", 7, False), ("Flyer, Lumbering", 8, True)]
)
def test_a_lumbering_flyer_returns_fire_only_at_a_giant(scene, kind, wounds, reacts):
    rifle = gun("Assault 1")
    firer, flyer = scene.face_off(squad(1, rifle, W=wounds), vehicle(rifle, kind=f"Vehicle ({kind})"), inches=10)
    scene.battle.script = Ones()
    scene.shoot(firer, flyer)
    assert any("Return Fire" in label for label in scene.offered("Reactions")) == reacts
