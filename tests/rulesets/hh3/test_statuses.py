import pytest

from tests.rulesets.hh3.troops import squad, together, vehicle
from wartable.engine.events import PhaseBegan
from wartable.rulesets.hh3 import turn
from wartable.rulesets.hh3.statuses import afflict, check_or_suffer, statuses_of
from wartable.rulesets.hh3.terms import PINNED, ROUTED, STUNNED, SUPPRESSED, Phase


def under(scene, sheet, *statuses):
    ours, _ = scene.face_off(sheet, squad(), inches=20)
    for status in statuses:
        afflict(scene.battle, ours.unit, status, rule="a test")
    return ours


@pytest.mark.rule("hh3.core.routed")
def test_being_routed_ends_the_other_statuses_and_keeps_them_off(scene):
    assert statuses_of(under(scene, squad(), PINNED, STUNNED, ROUTED, SUPPRESSED).unit) == [ROUTED]


@pytest.mark.rule("hh3.core.removing-statuses")
def test_each_status_has_its_own_cool_check_in_its_owners_end_phase(scene):
    ours = under(scene, squad(), PINNED, STUNNED)
    scene.dice(cool=[3, 4, 4, 4]).play(Phase.END)
    scene.next_turn()
    scene.play(Phase.END)

    assert statuses_of(ours.unit) == [STUNNED]


@pytest.mark.rule("hh3.core.removing-statuses")
def test_a_routed_unit_rallies_on_its_leadership(scene):
    ours = under(scene, squad(LD=9, CL=5), ROUTED)
    scene.dice(leadership=[4, 5]).play(Phase.END)

    assert not statuses_of(ours.unit)


@pytest.mark.rule("hh3.core.removing-statuses", "hh3.special.auto-repair")
@pytest.mark.parametrize(
    ("rules", "face", "left"), [([], 5, 2), ([], 6, 1), (["Auto-repair (4+)"], 4, 1), (["Auto-repair (4+)"], 3, 2)]
)
def test_a_vehicle_repairs_one_status(scene, rules, face, left):
    ours = under(scene, vehicle(rules=rules), PINNED, STUNNED, ROUTED)
    scene.dice(repair=[face]).play(Phase.END)

    assert len(statuses_of(ours.unit)) == left


@pytest.mark.rule("hh3.unit-type.automata")
def test_automata_gain_no_status(scene):
    assert not statuses_of(under(scene, squad(kind="Automata"), PINNED).unit)


@pytest.mark.rule("hh3.unit-type.automata")
def test_among_automata_the_other_models_check(scene):
    ours = under(scene, together(squad(2, kind="Automata", CL=2), squad(CL=8)))
    scene.dice(cool=[4, 4, 4, 5])

    assert [scene.run(check_or_suffer(scene.battle, ours.unit, PINNED, why="a test")) for _ in "12"] == [False, True]


@pytest.mark.rule("hh3.unit-type.heavy")
@pytest.mark.parametrize(
    ("comrade", "pinned"), [("Infantry (Heavy)", False), ("Infantry (Heavy, Sergeant)", False), ("Infantry", True)]
)
def test_a_wholly_heavy_unit_is_cooler(scene, comrade, pinned):
    ours = under(scene, together(squad(kind="Infantry (Heavy)"), squad(kind=comrade)))
    scene.dice(cool=[4, 4]).run(check_or_suffer(scene.battle, ours.unit, PINNED, why="a test"))

    assert ours.has(PINNED) is pinned


@pytest.mark.rule("hh3.core.turn-sequence")
def test_a_turn_has_five_phases(scene):
    scene.face_off(squad(), squad(), inches=30)
    scene.perform(turn.player_turn(0))

    assert [each.phase for each in scene.events(PhaseBegan)][1:] == ["start", "movement", "shooting", "assault", "end"]
