import pytest

from tests.rulesets.hh2.missions.companies import enrol, hero, play, transport
from tests.rulesets.hh2.missions.reserves import ARRIVING, at, declare, reinforce
from tests.rulesets.hh2.troops import BOLTER, gun, squad, vehicle
from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked
from wartable.engine.events import Reacted
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.terms import HELD_BACK, Arrival
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.reactions.allotment import reactions_left
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import NIGHT, PINNED, RAN, Act, Quantity
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.table.marching import Step
from wartable.table.measure import Position

declaring = pytest.mark.rule("hh2.mission-rule.declare-mission-reserves")
arriving = pytest.mark.rule("hh2.mission-rule.arriving-from-reserve")
interceptor = pytest.mark.rule("hh2.reaction.interceptor")


def held(scene, unit=None, enemies=None):
    """One unit in Reserve behind another on the table, and enemies in a line 20" from its edge."""
    reserve, deployed, *enemies = enrol(scene, [unit or squad(), squad()], enemies)
    declare(scene, {"Reserves": [0]})
    scene.place(deployed, (70, 2))
    for number, enemy in enumerate(enemies):
        scene.line_up(enemy, 20, 20 + 4 * number)
    return reserve, *enemies


@declaring
def test_the_loser_of_a_roll_off_declares_first_and_all_actions_come_before_other_reserves(scene):
    army = [squad(rules=["Deep Strike"]), squad(), squad()]
    enrol(scene, army, army)

    declare(scene)

    assert [(asked.player, asked.rule) for asked in scene.asked] == [
        *((1, "Deep Strike Assault"), (0, "Deep Strike Assault")),
        *((1, "Reserves"), (0, "Reserves")),
    ]


@declaring
def test_one_unit_must_be_left_to_deploy(scene):
    enrol(scene, [squad(), squad()])

    with pytest.raises(IllegalAnswerError, match="from 0 to 1"):
        declare(scene, {"Reserves": [0, 1]})


@declaring
def test_deep_strikers_are_suggested_for_reserve_while_half_the_army_deploys(scene):
    striker = squad(2, rules=["Deep Strike"])
    pieces = enrol(scene, [striker, striker, striker, squad(2)])

    declare(scene)
    play(scene, deploy_armies)

    assert [scene.battle.on_table(piece.unit) for piece in pieces[:4]] == [False, False, True, True]


@arriving
@pytest.mark.parametrize(
    ("game_turn", "roll", "arrives"), [(1, [], False), (2, [2], False), (2, [3], True), (3, [2], False), (4, [], True)]
)
def test_reserves_arrive_on_a_three_from_the_second_turn_and_always_in_the_fourth(scene, game_turn, roll, arrives):
    unit, _ = held(scene)

    reinforce(scene.dice(reserves=roll), game_turn)

    assert scene.battle.on_table(unit.unit) is arrives


@arriving
@pytest.mark.parametrize(("gait", "x", "legal"), [("Move", 6.5, True), ("Move", 6.6, False), ("Run", 10.5, True)])
def test_a_unit_moves_on_from_just_off_its_own_edge(scene, gait, x, legal):
    unit, _ = held(scene)
    scene.answer(ARRIVING, gait, at(unit, (x, 40)))

    if not legal:
        with pytest.raises(IllegalAnswerError, match='within 7" of the west edge'):
            reinforce(scene)
        return
    reinforce(scene)

    assert (HAS_MOVED.on(unit.unit), unit.has(RAN)) == (True, gait == "Run")
    assert scene.battle.forbids(unit.unit, Act.CHARGE)


@arriving
def test_a_transport_its_passengers_and_their_character_share_one_roll(scene):
    _, passengers, rhino, *_ = enrol(scene, [hero(), squad(3), transport(), squad()])
    play(scene, form_units, load_transports)
    declare(scene, {"Reserves": [0]})

    reinforce(scene.dice(reserves=[3]), 2)

    assert (scene.battle.on_table(rhino.unit), passengers.unit.inside, len(passengers)) == (True, rhino.models[0], 4)


@arriving
@pytest.mark.parametrize(("game_turn", "roll", "left"), [(2, [6], 1), (4, [], 0)])
def test_a_unit_that_cannot_come_on_waits_until_the_fourth_turn_and_is_then_destroyed(scene, game_turn, roll, left):
    unit, wall = held(scene, squad(M=1), [squad(24)])
    scene.place(wall, *((1.5, 1 + 2 * file) for file in range(24)))
    scene.battle.give(unit.unit, Status("Heavy Sub-type", Lasts.BATTLE))

    reinforce(scene.dice(reserves=roll), game_turn)

    assert (scene.battle.on_table(unit.unit), len(unit)) == (False, left)


def flyer_in_reserve(scene):
    flyer, deployed, _ = enrol(scene, [vehicle(kind="Vehicle (Flyer)", M=18), squad()])
    declare(scene)
    scene.place(deployed, (70, 2))
    scene.battle.give(scene.battle.models[flyer.models[0]], ZOOMING)
    return flyer


@pytest.mark.parametrize(
    ("x", "facing", "legal"),
    [(16, 0, True), (33, 0, True), (15, 0, False), (34, 0, False), (13, 45, True), (20, 180, False)],
)
def test_a_flyer_starts_in_reserve_and_zooms_on_for_between_once_and_twice_its_movement(scene, x, facing, legal):
    flyer = flyer_in_reserve(scene)
    answer = Arranged((Step(flyer.models[0], (Position(x, 30, 0, facing),)),))
    verdicts = []

    def judge(asked):
        verdicts.append(not asked.faults(answer))
        return asked.suggest()

    reinforce(scene.answer(ARRIVING, judge))

    assert verdicts == [legal]


@arriving
def test_a_unit_that_has_left_the_table_returns_without_a_roll(scene):
    flyer = flyer_in_reserve(scene)
    reinforce(scene.dice(reserves=[3]), 2)
    scene.battle.withdraw(flyer.unit, rule="Ongoing Reserves")

    reinforce(scene, 3)

    assert scene.battle.on_table(flyer.unit)


@interceptor
def test_interceptor_costs_a_reaction_and_causes_no_morale_check(scene):
    unit, *_ = held(scene, squad(2), [squad(1, BOLTER), squad(1, BOLTER)])
    scene.answer(ARRIVING, at(unit, (2, 20), (2, 22))).answer("Reactions", "Interceptor")

    reinforce(scene.dice(hit=[6], wound=[6], save=[1]))

    assert (len(unit), len(scene.events(Reacted)), reactions_left(scene.battle, 1)) == (1, 1, 0)
    scene.end_phase()


@interceptor
@pytest.mark.parametrize(("inches", "pinned", "offered"), [(24, False, True), (12, False, False), (24, True, False)])
def test_interceptor_needs_a_weapon_in_range_and_a_unit_that_may_react(scene, inches, pinned, offered):
    unit, enemy = held(scene, squad(), [squad(1, gun("Assault 1", inches=inches))])
    if pinned:
        scene.battle.give(enemy.unit, PINNED)

    reinforce(scene.answer(ARRIVING, at(unit, (2, 20))))

    assert bool(scene.offered("Reactions")) is offered


@interceptor
@pytest.mark.parametrize(("exempt", "pinned"), [(False, False), (True, False), (True, True)])
def test_a_rule_that_bars_reactions_may_make_an_exception_of_interceptor(scene, exempt, pinned):
    unit, sentry = held(scene, squad(), [squad(1, BOLTER)])
    effects = [Forbid(Act.REACT), *[Allow(Arrival.INTERCEPT_REGARDLESS)] * exempt]
    scene.battle.give(sentry.unit, Status(RULEBOOK.adopt("Sentry", effects, str(exempt)), Lasts.BATTLE))
    if pinned:
        scene.battle.give(sentry.unit, PINNED)

    reinforce(scene.answer(ARRIVING, at(unit, (2, 20))))

    assert bool(scene.offered("Reactions")) is (exempt and not pinned)


@pytest.mark.rule("hh2.wargear.augury-scanner")
def test_each_unit_with_an_augury_scanner_intercepts_once_at_no_cost(scene):
    unit, *_ = held(scene, squad(), [squad(1, BOLTER, rules=["Augury Scanner"])] * 2)
    scene.answer(ARRIVING, at(unit, (2, 20))).answer("Reactions", Picked((1,)), Picked((1,)))

    reinforce(scene.dice(hit=[1, 1]))

    assert ([event.unit for event in scene.events(Reacted)], reactions_left(scene.battle, 1)) == ([2, 3], 1)


@pytest.mark.rule("hh2.wargear.augury-scanner")
def test_an_augury_scanner_lifts_the_limit_on_sight_at_night_for_its_unit(scene):
    scanning, blind = enrol(scene, [squad() + squad(rules=["Augury Scanner"])])
    scene.battle.give(scene.battle.state, NIGHT)

    assert [scene.battle.value(piece.models[0], Quantity.SIGHT, 99) for piece in (scanning, blind)] == [99, 24]


@pytest.mark.parametrize(("beacons", "faces"), [([], [2]), (["Geo-locator Beacon"], [2, 3])])
def test_a_geo_locator_beacon_on_the_table_re_rolls_reserves(scene, beacons, faces):
    reserve, deployed, enemy = enrol(scene, [squad(rules=["Geo-locator Beacon"]), squad(rules=beacons)], [squad()])
    scene.battle.note(reserve.unit, HELD_BACK)
    scene.line_up(deployed, 10)
    scene.line_up(enemy, 60)

    reinforce(scene.dice(reserves=faces), game_turn=2)

    assert scene.battle.on_table(reserve.unit) is bool(beacons)
