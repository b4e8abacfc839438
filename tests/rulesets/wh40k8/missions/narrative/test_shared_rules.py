from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.missions.narrative.staging import assault, end_phase, purses
from tests.rulesets.wh40k8.missions.narrative.test_concealment import DROPPERS, TANK
from tests.rulesets.wh40k8.missions.staging import end_battle, end_round
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.events import Destroyed, Rolled
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.fight.order import still_to_fight
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.bombardment import GO_TO_GROUND, GONE_TO_GROUND
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.dawn_raid import DawnRaid
from wartable.rulesets.wh40k8.missions.narrative.reserves import HoldInReserve, Reserves
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.phase import why_not_move
from wartable.rulesets.wh40k8.psychic.psykers import Psyker
from wartable.rulesets.wh40k8.psychic.terms import Limit
from wartable.rulesets.wh40k8.shooting.phase import CHOOSE_TARGETS, CHOOSE_UNIT
from wartable.rulesets.wh40k8.terms import SLAIN_THIS_TURN, Act

bombardment = pytest.mark.rule("wh40k8.mission-rule.preliminary-bombardment")
reserves = pytest.mark.rule("wh40k8.mission-rule.reserves")


@pytest.fixture
def with_rules(monkeypatch):
    """Meat Grinder's map and length, with other rules."""

    def mission(*rules):
        usual = MISSIONS["meat-grinder"]
        monkeypatch.setitem(MISSIONS, "variant", replace(usual, rules=(*rules, usual.rules[-1])))
        return "variant"

    return mission


def begin_round(scene, number=1):
    scene.battle.state.round = number
    scene.run(mission_of(scene.battle).before_round(scene.battle))


def shell(scene, defender, mission="meat-grinder", **options):
    scene.battle = None
    _, unit = assault(scene, mission, [(squad(), (10, 5))], [(defender, (40, 30))], **options)
    scene.battle.state.turn = 0
    begin_round(scene)
    return unit


@pytest.mark.rule("wh40k8.mission-rule.dawn-raid")
@pytest.mark.parametrize(("number", "hits"), [(1, 0), (2, 1)])
def test_shooting_is_at_minus_one_in_the_first_round_of_a_dawn_raid(scene, with_rules, number, hits):
    assault(scene, with_rules(DawnRaid()), [(squad(1, BOLTGUN), (10, 10))], [(squad(), (10, 30))])
    for each in range(1, number + 1):
        begin_round(scene, each)
    scene.dice(hit=[3], wound=[1] * hits).answer(CHOOSE_UNIT, "Squad").answer(CHOOSE_TARGETS, "Squad")

    scene.play("shooting")

    assert [roll.passed for roll in scene.events(Rolled, purpose="hit")] == [hits]


@bombardment
@pytest.mark.parametrize(("roll", "wounds", "left"), [(5, [], 9), (6, [5], 4)])
def test_a_unit_is_hit_on_a_six_for_d6_mortal_wounds_and_its_passengers_are_not_rolled_for(scene, roll, wounds, left):
    _, tank, riders = assault(scene, "blitz", [(squad(), (10, 5))], [(TANK, (40, 30)), (squad(), None)])
    scene.battle.withdraw(riders.unit, rule="Embark", inside=tank.models[0])
    scene.dice(bombardment=[roll], mortal_wounds=wounds)

    begin_round(scene)
    begin_round(scene, 2)

    assert tank.wounds == [left]
    assert not scene.offered(GO_TO_GROUND)


@bombardment
def test_infantry_that_go_to_ground_suffer_d3_and_do_nothing_in_their_first_turn(scene):
    scene.dice(bombardment=[6], mortal_wounds=[4]).answer(GO_TO_GROUND, "Go to ground")
    unit = shell(scene, squad(5, rules=["Psyker (manifest 1, deny 1)"]))
    battle = scene.battle
    assert (len(unit), SLAIN_THIS_TURN.of(unit.unit)) == (3, None)
    assert not battle.forbids(unit.unit, Act.SHOOT), "it may fire Overwatch in the Attacker's turn"

    scene.next_turn()
    scene.place(type(unit)(battle, battle.units[0]), (38.5, 33))
    assert why_not_move(battle, unit.unit)
    assert all(battle.forbids(unit.unit, act) for act in (Act.SHOOT, Act.CHARGE))
    assert not Psyker(battle, unit.unit, Limit.MANIFEST).models
    assert battle.is_engaged(unit.unit)
    assert unit.unit not in still_to_fight(battle)

    scene.next_turn()
    assert not unit.has(GONE_TO_GROUND)


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-sustained-bombardment")
@pytest.mark.parametrize("rolls", [[1, 6, 2], [6, 6, 6]])
def test_a_sustained_bombardment_rolls_three_dice_for_one_hit(scene, rolls):
    scene.answer("Sustained Bombardment", "Sustained").dice(bombardment=rolls, mortal_wounds=[2])

    assert shell(scene, TANK, command_points=(1, 0)).wounds == [7]
    assert purses(scene) == [0, 0]


@pytest.mark.rule("wh40k8.stratagem.blitz-heavy-bombardment")
@pytest.mark.parametrize(("roll", "wounds"), [(3, []), (4, [2])])
def test_a_heavy_bombardment_hits_on_a_four(scene, roll, wounds):
    scene.answer("Heavy Bombardment", "Heavy").dice(bombardment=[roll], mortal_wounds=wounds)

    assert shell(scene, TANK, "blitz", command_points=(1, 0)).wounds == [9 - sum(wounds)]


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-foxholes")
@pytest.mark.parametrize(("keyword", "left"), [("INFANTRY", 6), ("BIKER", 4)])
def test_foxholes_halve_the_mortal_wounds_of_infantry_rounding_up(scene, keyword, left):
    scene.dice(bombardment=[6], mortal_wounds=[5])
    if keyword == "INFANTRY":
        scene.answer(GO_TO_GROUND, "Stand").answer("Foxholes", "Foxholes")

    assert shell(scene, squad(keywords=(keyword,), W=9), command_points=(0, 1)).wounds == [left]


@pytest.mark.rule("wh40k8.mission-rule.random-battle-length")
@pytest.mark.parametrize(
    ("number", "rolls", "player", "is_over"),
    [(4, [], 0, False), (5, [2], 0, True), (5, [3], 0, False), (6, [3], 1, True), (6, [4], 1, False), (7, [], 0, True)],
)
def test_the_first_player_rolls_for_a_sixth_round_and_the_second_for_a_seventh(scene, number, rolls, player, is_over):
    assault(scene, "blitz", [(squad(), (10, 5))], [(squad(), (40, 30))])
    scene.dice(battle_length=rolls)

    assert bool(end_round(scene, number)) == is_over
    assert [roll.player for roll in scene.events(Rolled)] == [player] * len(rolls)


def held(scene, mission, *sheets):
    *waiting, _ = assault(scene, mission, [(sheet, None) for sheet in sheets], [(squad(), (40, 30))])
    scene.run(HoldInReserve(Side.ATTACKER)(scene.battle))
    return waiting


@reserves
def test_reserves_come_on_a_three_from_the_second_turn_with_one_roll_for_a_transport(scene, with_rules):
    tank, riders = held(scene, with_rules(Reserves()), TANK, squad(3))
    scene.dice(reserves=[2, 3])
    arrived = []

    for number in 1, 2, 3:
        scene.battle.state.round = number
        end_phase(scene, "movement")
        arrived.append(scene.battle.on_table(tank.unit))

    assert arrived == [False, False, True]
    assert riders.unit.inside == tank.models[0]
    assert tank.positions[0].y <= 4.005


@reserves
def test_a_mission_may_let_them_come_at_will_and_those_that_never_do_are_destroyed(scene, with_rules):
    (droppers,) = held(scene, with_rules(Reserves(from_round=1, on=1, optional=True)), DROPPERS)
    scene.answer("Reserves", "Leave the rest")

    scene.play("movement")
    end_battle(scene)

    assert not scene.offered("Reinforcements"), "its own ability does not bring it on"
    assert scene.events(Destroyed, unit=droppers.id)


def test_a_players_own_map_takes_the_place_of_the_house_rule_and_its_mistakes_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / "house-rules").mkdir()
    zone = '[[attacker]]\nname = "Beach"\nedges = []\noutline = [[0, 0], [%d, 0], [9, 9]]'
    (tmp_path / "house-rules" / "blitz.toml").write_text(zone % 9)
    assert "Beach" in DrawMap("blitz").file.current()

    (tmp_path / "house-rules" / "blitz.toml").write_text(zone % 99)
    with pytest.raises(BadInputError, match="the Beach zone must be"):
        DrawMap("blitz").file.current()
