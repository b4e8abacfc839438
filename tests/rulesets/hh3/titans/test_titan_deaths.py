import pytest

from tests.rulesets.hh3.titans.engines import CARAPACE, CARRIAGE, HEAD, LEGS, cripple, explode, stage, strike
from tests.rulesets.hh3.troops import ordinatus, squad, titan
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import Noted, Slain
from wartable.rulesets.hh3.terms import ROUTED, Phase
from wartable.rulesets.hh3.titans import falling
from wartable.rulesets.hh3.titans.condition import fate
from wartable.rulesets.hh3.titans.tables import Strike
from wartable.rulesets.hh3.titans.terms import UNSTEADY, Fate
from wartable.table.terrain import Kind

TROOPER = squad(sav=None, W=20)


def fail_the_reactor(scene, engine, by=None):
    cripple(scene, engine, LEGS)
    strike(scene.dice(critical_damage=[1, 6]), engine, LEGS, Strike(14, 14), by)


def topple(scene, engine, by):
    cripple(scene, engine, LEGS)
    explode(scene, engine, LEGS, by)
    explode(scene, engine, LEGS, by)


def hits_on(scene, piece):
    return [each.text.partition(" at ")[2] for each in scene.events(Noted, unit=piece.id) if "Strength" in each.text]


@pytest.mark.rule("hh3.titan.critical-damage-table")
def test_reactor_failure_leaves_a_hulk_where_the_titan_stood(scene):
    reaver, enemy = stage(scene)

    fail_the_reactor(scene, reaver, enemy)

    (hulk,) = scene.battle.table.terrain
    assert (hulk.kind, hulk.outline) == (Kind.IMPASSABLE, ((17, 20), (23, 20), (23, 28), (17, 28)))
    assert scene.events(Slain) == [Slain(0, enemy.id, rule="Reactor Failure")]
    assert fate(reaver.unit).leaves_a_hulk


@pytest.mark.rule("hh3.titan.a-mortal-blow")
def test_a_wounded_princeps_is_rolled_for_in_each_of_the_titans_own_end_phases(scene):
    reaver, enemy = stage(scene)
    cripple(scene, reaver, HEAD)
    explode(scene, reaver, HEAD, enemy)

    scene.dice(princeps=[4, 3])
    for _ in range(2):
        scene.play(Phase.END)
        scene.next_turn()
    assert len(reaver) == 1
    scene.play(Phase.END)

    assert scene.events(Slain) == [Slain(0, enemy.id, rule="A Mortal Blow")]
    assert fate(reaver.unit).leaves_a_hulk


@pytest.mark.rule("hh3.titan.reactor-cascade")
def test_an_exploding_titan_hits_every_model_once_and_the_nearest_hardest(scene):
    reaver, *others = stage(scene, titan(), *((TROOPER, (23.5 + gap, 24)) for gap in (6, 12, 40)))
    cripple(scene, reaver, CARAPACE)

    explode(scene.dice(reactor=[6], wound=[6, 6, 6]), reaver, CARAPACE)

    assert [20 - each.wounds[0] for each in others] == [10, 4, 1]
    assert hits_on(scene, others[0]) == ["Strength 16, AP 2, Damage 10"]
    assert (len(reaver), fate(reaver.unit).leaves_a_hulk, scene.battle.table.terrain) == (0, False, ())


@pytest.mark.rule("hh3.ordinatus.secondary-explosions")
def test_a_reactor_breach_reaches_12_inches(scene):
    engine, near, far = stage(scene, ordinatus(), (TROOPER, (35.5, 24)), (TROOPER, (36, 22)))
    cripple(scene, engine, CARRIAGE)

    explode(scene.dice(reactor=[5], wound=[2]), engine, CARRIAGE)

    assert (near.wounds, far.wounds, fate(engine.unit)) == ([16], [20], Fate.REACTOR_BREACH)


@pytest.mark.rule("hh3.titan.titan-fall", "hh3.titan.falling-titans")
def test_a_titan_that_is_made_unsteady_twice_falls_on_all_within_9_inches(scene):
    reaver, near, far = stage(scene, titan(), (TROOPER, (32.5, 24)), (TROOPER, (33, 22)))

    topple(scene.dice(wound=[2]), reaver, far)

    assert hits_on(scene, near) == ["Strength 14, AP 5, Damage 8"]
    assert (near.wounds, far.wounds, len(reaver), fate(reaver.unit)) == ([12], [20], 0, Fate.TITAN_FALL)
    assert not fate(reaver.unit).leaves_a_hulk


@pytest.mark.rule("hh3.titan.titan-fall")
def test_a_titan_finds_its_feet_by_the_end_of_its_next_turn(scene):
    reaver, _ = stage(scene)
    scene.next_turn()
    cripple(scene, reaver, LEGS)
    explode(scene, reaver, LEGS)

    scene.next_turn()
    assert reaver.has(UNSTEADY)
    scene.next_turn()
    explode(scene, reaver, LEGS)

    assert len(reaver) == 1


@pytest.mark.rule("hh3.titan.falling-titans")
def test_by_agreement_a_titan_falls_along_a_line_that_scatters(scene):
    places = (48, 24), (35, 30.5), (35, 17), (9, 24)
    reaver, *others = stage(scene, titan(), *((TROOPER, at) for at in places))
    scene.answer(falling.RULE, "Either", "along a line", Pointed((40, 24))).play(Phase.START)

    topple(scene.dice(scatter=[1], direction=[360], distance=[2], wound=[2, 2]), reaver, others[0])

    assert scene.asked[-1].player == 1
    assert [each.wounds for each in others] == [[12], [12], [20], [20]]


@pytest.mark.rule("hh3.titan.falling-titans", "hh3.titan.classes")
def test_a_scout_falls_no_more_than_10_inches(scene):
    warhound, enemy = stage(scene, titan(traits=["Scout"]))
    scene.answer(falling.RULE, "along a line", "along a line", Pointed((34, 24))).play(Phase.START)

    with pytest.raises(IllegalAnswerError, match='within 10"'):
        topple(scene, warhound, enemy)


def test_the_quicker_fall_is_used_if_either_player_insists(scene):
    stage(scene)

    scene.answer(falling.RULE, "along a line", "where it stands").play(Phase.START)

    assert falling.WAY_OF_FALLING.of(scene.battle.state) == falling.Way.WHERE_IT_STANDS


@pytest.mark.rule("hh3.special.legio-armsmen")
def test_armsmen_may_panic_when_their_titan_dies(scene):
    friends = [(squad(rules=["Legio Armsmen"]), (5, 5)), (squad(), (5, 10))]
    reaver, armsmen, others, _ = stage(scene, friends=friends)

    fail_the_reactor(scene.dice(leadership=[4, 4]), reaver)

    assert (armsmen.has(ROUTED), others.has(ROUTED)) == (True, False)
