import pytest

from tests.rulesets.hh2.missions.companies import begin, enrol, hero, play, transport
from tests.rulesets.hh2.missions.reserves import at, declare
from tests.rulesets.hh2.troops import squad
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.events import Deployed
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.vanguard import deploy_infiltrators, redeploy_scouts
from wartable.rulesets.hh2.terms import Act

infiltrate = pytest.mark.rule("hh2.special.infiltrate")
scout = pytest.mark.rule("hh2.special.scout")
both = pytest.mark.rule("hh2.special.infiltrate", "hh2.special.scout")


def attempt(scene, step):
    """Whether the answers queued for a step are legal."""
    try:
        play(scene, step)
    except IllegalAnswerError:
        return False
    return True


def charges(scene, piece):
    """Whether a unit may charge in each of the first two Game Turns."""
    allowed = []
    for game_turn in (1, 2):
        begin(scene, game_turn)
        allowed.append(not scene.battle.forbids(piece.unit, Act.CHARGE))
    return allowed


@pytest.mark.rule("hh2.special.infiltrate", "hh2.wargear.augury-scanner")
@pytest.mark.parametrize(
    ("gap", "hidden", "rules", "legal"),
    [
        (12.1, False, [], True),
        (12, False, [], False),
        (9.1, True, [], True),
        (9, True, [], False),
        (18, True, ["Augury Scanner"], False),
        (18.1, False, ["Augury Scanner"], True),
    ],
)
def test_infiltrators_keep_twelve_inches_off_or_nine_if_unseen(scene, gap, hidden, rules, legal):
    unit, screen, enemy = enrol(scene, [squad(rules=["Infiltrate"]), transport()], [squad(rules=rules)])
    scene.place(enemy, (60, 24))
    scene.place(screen, (56, 24) if hidden else (5, 5))
    play(scene, deploy_armies)

    assert attempt(scene.answer("Infiltrate", at(unit, (59 - gap, 24))), deploy_infiltrators) is legal


@infiltrate
def test_infiltrators_deploy_last_by_turns_and_cannot_charge_in_their_first_turn(scene):
    army = [squad(rules=["Infiltrate"]), squad(rules=["Infiltrate"]), squad()]
    unit, *_ = enrol(scene, army, army)

    play(scene.dice(roll_off=[1, 6]), deploy_armies, deploy_infiltrators)

    assert [event.unit for event in scene.events(Deployed)] == [2, 5, 3, 0, 4, 1]
    assert charges(scene, unit) == [False, True]


@infiltrate
def test_one_that_deploys_with_the_army_may_charge(scene):
    unit, _ = enrol(scene, [squad(rules=["Infiltrate"])])

    play(scene.answer("Infiltrate", "Deploy now"), deploy_armies, deploy_infiltrators)

    assert charges(scene, unit) == [True, True]


@infiltrate
@pytest.mark.parametrize(("own", "hosts", "size"), [(0, 1, 1), (1, 0, 1), (1, 1, 2)])
def test_a_character_deploys_with_infiltrators_only_if_it_is_one(scene, own, hosts, size):
    _, host, _ = enrol(scene, [hero(*["Infiltrate"] * own), squad(rules=["Infiltrate"] * hosts)])

    play(scene, form_units)

    assert len(host) == size


@both
@pytest.mark.parametrize("rule", ["Infiltrate", "Scout"])
@pytest.mark.parametrize("dedicated", [True, False])
def test_both_rules_extend_to_a_dedicated_transport(scene, rule, dedicated):
    enrol(scene, [squad(rules=[rule]), transport()], parents={1: 0} if dedicated else {})

    play(scene, load_transports, deploy_armies, deploy_infiltrators, redeploy_scouts)

    assert bool(scene.events(Deployed, rule=rule)) is dedicated


@both
@pytest.mark.parametrize("rule", ["Infiltrate", "Scout"])
def test_both_rules_let_a_unit_outflank(scene, rule):
    enrol(scene, [squad(rules=[rule], name="Rangers") + squad(), squad()])

    declare(scene)

    assert scene.offered("Flanking Assault") == ["Rangers"]


@scout
@pytest.mark.parametrize(
    ("kind", "inches", "enemy_at", "legal"),
    [
        ("Infantry", 6, 60, True),
        ("Infantry", 6.1, 60, False),
        ("Cavalry", 12, 60, True),
        ("Cavalry", 12.1, 60, False),
        ("Infantry", 6, 36, False),
    ],
)
def test_scouts_redeploy_six_or_twelve_inches_and_stay_over_nine_from_the_enemy(scene, kind, inches, enemy_at, legal):
    unit, enemy = enrol(scene, [squad(kind=kind, rules=["Scout"])])
    scene.place(unit, (20, 24))
    scene.place(enemy, (enemy_at, 24))

    assert attempt(scene.answer("Scout", at(unit, (20 + inches, 24))), redeploy_scouts) is legal


@scout
@pytest.mark.parametrize(("x", "first_turn"), [(20, True), (21, False)])
def test_scouts_that_redeploy_cannot_charge_in_the_first_game_turn(scene, x, first_turn):
    unit, _ = enrol(scene, [squad(rules=["Scout"])])
    scene.place(unit, (20, 24))

    play(scene.answer("Scout", at(unit, (x, 24))), redeploy_scouts)

    assert charges(scene, unit) == [first_turn, True]
