import pytest

from tests.rulesets.hh2.tank_range import Ones, fired_at
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.events import Declared
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import Act, Phase

pytestmark = pytest.mark.rule("hh2.wargear.cortex-controller")

CONTROL = pytest.mark.parametrize(("inches", "choices"), [(12, 3), (12.1, 0)])


def field(scene, inches, *arms):
    """An Automata so far from a cortex controller, with a near enemy and a further one."""
    robot = squad(1, *arms, kind="Automata (Cybernetica)")
    pieces = scene.muster([robot, squad(rules=["Cortex Controller"])], [squad(), squad()])
    for piece, point in zip(pieces, ((20, 20), (19 - inches, 20), (28, 20), (20, 30)), strict=True):
        scene.place(piece, point)
    scene.battle.script = Ones()
    return pieces[0], pieces[2]


@CONTROL
def test_it_must_shoot_everything_at_the_closest_enemy_unless_controlled(scene, inches, choices):
    _, near = field(scene, inches, gun("Heavy 1", name="Cannon"), gun("Assault 1", name="Bolter"))
    scene.enter(Phase.SHOOTING)

    scene.perform(shoot_with_a_unit())

    assert len(scene.offered("Choose a Target")) == choices
    assert bool(scene.offered("The Shooting Sequence")) == bool(choices)
    assert sorted(fired_at(scene)) == [("Bolter", near.id), ("Cannon", near.id)]


@CONTROL
def test_it_must_charge_the_closest_enemy_unless_controlled(scene, inches, choices):
    _, near = field(scene, inches)
    scene.enter(Phase.ASSAULT)

    scene.perform(declare_a_charge())

    assert len(scene.offered("Declare Charge")) == choices
    assert [each.targets for each in scene.events(Declared)] == ([] if choices else [(near.id,)])


def test_terrain_does_not_slow_its_blows(scene):
    robot, _ = field(scene, 1)

    assert scene.battle.allows(robot.unit, Act.KEEP_INITIATIVE) == "Cybernetica Sub-type"
