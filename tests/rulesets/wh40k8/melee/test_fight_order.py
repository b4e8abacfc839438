import pytest

from tests.rulesets.wh40k8.melee.brawl import dummy, fights, has_charged
from tests.rulesets.wh40k8.troops import squad
from wartable.bots.greedy import GreedyBot
from wartable.engine.answers import Arranged
from wartable.rulesets.wh40k8.stratagems import command_points

CHOICE = "Choose Unit to Fight With"
COUNTER = "Counter-Offensive"


def three_pairs(scene, rules=(), **options):
    """Units 0, 1 and 2 are in base contact with 3, 4 and 5. `rules` gives abilities by the unit."""
    units = [dummy(name=f"Unit {number}", rules=dict(rules).get(number, ())) for number in range(6)]
    pieces = scene.muster(units[:3], units[3:], **options)
    for number, piece in enumerate(pieces):
        scene.place(piece, (20 + number // 3, 10 + 10 * (number % 3)))
    return pieces


@pytest.mark.rule("wh40k8.fight.order")
@pytest.mark.parametrize(
    ("chargers", "rules", "order"),
    [
        ([], {}, [0, 3, 1, 4, 2, 5]),
        ([2], {}, [2, 0, 3, 1, 4, 5]),
        ([1, 2], {}, [1, 2, 0, 3, 4, 5]),
        ([1, 2], {5: ["Fights first"]}, [1, 5, 2, 0, 3, 4]),
        ([], {5: ["Fights first"]}, [5, 0, 3, 1, 4, 2]),
        ([0], {0: ["Fights last"]}, [1, 3, 2, 4, 5, 0]),
        ([], {3: ["Fights last", "Fights first"]}, [0, 3, 1, 4, 2, 5]),
        ([2], {2: ["Fights twice"]}, [2, 2, 0, 3, 1, 4, 5]),
    ],
)
def test_chargers_fight_first_and_then_the_players_alternate(scene, chargers, rules, order):
    pieces = three_pairs(scene, rules)
    for number in chargers:
        has_charged(scene, pieces[number], pieces[number + 3])

    assert fights(scene) == order


@pytest.mark.rule("wh40k8.fight.order")
def test_the_player_whose_turn_it_is_chooses_first(scene):
    three_pairs(scene)
    scene.next_turn()
    scene.answer(CHOICE, "Unit 5", "Unit 1")

    assert fights(scene) == [5, 1, 3, 0, 4, 2]


@pytest.mark.rule("wh40k8.fight.order", "wh40k8.fight.consolidate")
def test_a_unit_fights_if_an_enemy_consolidates_into_it_and_not_if_its_foe_is_dead(scene):
    ours, idle, victim, bystander = pieces = scene.muster([squad(), dummy()], [dummy(), dummy()])
    for piece, at in zip(pieces, [(20, 20), (22, 18.5), (21, 20), (20, 24)], strict=True):
        scene.place(piece, at)
    has_charged(scene, ours, victim)
    assert scene.battle.is_engaged(idle.unit)
    scene.dice(hit=[3], wound=[4], save=[1])

    assert fights(scene) == [ours.id, bystander.id]


@pytest.mark.rule("wh40k8.fight.order")
def test_a_unit_that_charged_piles_in_although_no_enemy_is_left_near_it(scene):
    ours, _ = scene.face_off(squad(), dummy(), inches=9)
    has_charged(scene, ours)
    scene.answer("Pile In", scene.steps(ours, [[(23, 20)]])).answer("Consolidate", Arranged(()))

    assert (fights(scene), ours.positions[0].x) == ([ours.id], 23)


@pytest.mark.rule("wh40k8.stratagem.counter-offensive")
def test_a_counter_offensive_comes_between_two_chargers(scene):
    pieces = three_pairs(scene, command_points=(3, 3))
    has_charged(scene, pieces[0], pieces[3])
    has_charged(scene, pieces[1], pieces[4])
    scene.answer(COUNTER, "2 CP").answer(CHOICE, "Unit 0", "Unit 4")

    assert fights(scene) == [0, 4, 1, 2, 3, 5]
    assert [command_points(scene.battle, player) for player in (0, 1)] == [3, 1]


@pytest.mark.rule("wh40k8.stratagem.counter-offensive")
def test_it_is_offered_only_after_a_charger_has_fought(scene):
    pieces = three_pairs(scene, command_points=(9, 9))
    has_charged(scene, pieces[0], pieces[3])

    fights(scene)

    assert [decision.player for decision in scene.asked if decision.rule == COUNTER] == [1]


def test_the_greedy_bot_first_fights_with_the_unit_that_gains_most_by_it(scene):
    pieces = scene.muster([dummy(), squad(3)], [dummy(), squad(3)])
    for piece, at in zip(pieces, [(20, 10), (20, 20), (21, 10), (21, 20)], strict=True):
        scene.line_up(piece, *at)
    scene.answer(CHOICE, lambda asked: GreedyBot().decide(None, asked)).dice(hit=[1] * 6)

    assert fights(scene)[0] == 1


def test_striking_first_is_worth_the_harm_that_it_adds_and_prevents(scene):
    pieces = scene.muster([dummy(), squad(3)], [dummy(), squad(3)], command_points=(0, 2))
    for piece, at in zip(pieces, [(20, 10), (20, 20), (21, 10), (21, 20)], strict=True):
        scene.line_up(piece, *at)
    has_charged(scene, pieces[0], pieces[2])
    gains = []
    scene.answer(COUNTER, lambda asked: gains.append(asked.options[1].forecast().inflicted) or asked.suggest())
    scene.dice(hit=[1] * 6)

    fights(scene)

    each_way = 30 / 9
    assert gains == [pytest.approx(2 * each_way / 9)]
