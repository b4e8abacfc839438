from dataclasses import replace

import pytest
from msgspec import structs

from tests.rulesets.wh40k8.missions.narrative.staging import about_to_set_up, purses, set_up
from tests.rulesets.wh40k8.missions.staging import hero
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.bots.registry import BOTS
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked, Pointed
from wartable.engine.events import Deployed, Noted, TokenPlaced, TokenRemoved
from wartable.engine.game import Game
from wartable.rulesets.wh40k8.missions import catalogue
from wartable.rulesets.wh40k8.missions.narrative.concealment import HIDING, ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.revealing import DISPLACED
from wartable.rulesets.wh40k8.missions.narrative.set_up_markers import RULE, concealed
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import IN_RESERVE
from wartable.table.footprints import Footprint
from wartable.table.marching import Step
from wartable.table.measure import Position

concealment = pytest.mark.rule("wh40k8.mission-rule.concealed-deployment")
TANK = squad(keywords=("VEHICLE", "TRANSPORT"), rules=["Transport (10)"], base=Footprint.round(4, 2), name="Tank", W=9)
DROPPERS = squad(rules=['Deep strike (9")'], name="Droppers")


def at(scene, *points):
    return scene.answer(RULE, *map(Pointed, points))


def story(scene):
    told = (event for event in scene.battle.events if isinstance(event, TokenPlaced | TokenRemoved | Deployed))
    return [event.unit if isinstance(event, Deployed) else type(event).__name__ for event in told]


@concealment
def test_markers_go_down_then_the_attacker_and_then_each_unit_stands_exactly_on_its_marker(scene):
    at(scene, (40.3, 10.7), (60, 30)).answer(HIDING, "marker 2")

    _, first, second = set_up(scene, "blitz", [squad()], [squad(3), hero()])

    assert story(scene) == ["TokenPlaced", "TokenPlaced", 0, "TokenRemoved", 2, "TokenRemoved", 1]
    assert [first.positions[0].point, second.positions[0].point] == [(60, 30), (40.3, 10.7)]
    assert not scene.battle.state.secrets


@concealment
@pytest.mark.parametrize(
    ("points", "fault"), [([(59, 30), (57.5, 30)], "one model must stand"), ([(55, 30), (53.5, 30)], "wholly in")]
)
def test_a_revealed_unit_cannot_be_set_up_off_its_marker_or_out_of_its_zone(scene, points, fault):
    astray = Arranged(tuple(Step(model, (Position(*map(float, at)),)) for model, at in enumerate(points, 1)))
    at(scene, (55, 30)).answer("Deployment", lambda decision: decision.suggest(), astray)

    with pytest.raises(IllegalAnswerError, match=fault):
        set_up(scene, "blitz", [squad()], [squad(2)])


@concealment
def test_passengers_need_no_marker_and_a_tank_that_overhangs_the_zone_is_moved_in(scene):
    at(scene, (55, 30))

    _, tank, riders = set_up(scene, "blitz", [squad()], [TANK, squad(3)])

    assert len(scene.events(TokenPlaced)) == 1
    assert riders.unit.inside == tank.models[0]
    assert scene.events(Noted, text=DISPLACED, unit=tank.id)
    assert 56 <= tank.positions[0].x < 57


@pytest.mark.rule("wh40k8.mission.blitz")
@pytest.mark.parametrize(("third", "fault"), [((44, 30), "in the Second Line zone"), ((54, 30), "must be in")])
def test_in_blitz_neither_line_may_have_two_markers_more_than_the_other(scene, third, fault):
    at(scene, (40, 10), (40, 20), third)

    with pytest.raises(IllegalAnswerError, match=fault):
        set_up(scene, "blitz", [squad()], [squad()] * 3)


@pytest.mark.rule("wh40k8.mission.meat-grinder")
@pytest.mark.parametrize(("roll", "order"), [(3, [0, 1]), (4, [1, 0])])
def test_in_meat_grinder_no_defender_arrives_later_and_the_attacker_rolls_for_the_first_turn(scene, roll, order):
    scene.dice(first_turn=[roll])

    *_, droppers = set_up(scene, "meat-grinder", [squad()], [squad(), DROPPERS])

    assert scene.battle.on_table(droppers.unit)
    assert scene.battle.state.order == order


@pytest.mark.rule("wh40k8.mission.blitz")
def test_in_blitz_a_defender_may_be_held_back_and_the_attacker_goes_first(scene):
    *_, droppers = set_up(scene, "blitz", [squad()], [squad(), DROPPERS])

    assert IN_RESERVE.on(droppers.unit)
    assert (len(scene.events(TokenPlaced)), scene.battle.state.order) == (1, [0, 1])


@concealment
def test_the_attacker_may_be_the_one_who_hides(scene, monkeypatch):
    blitz = catalogue.MISSIONS["blitz"]
    steps = (
        ConcealedDeployment(Side.ATTACKER) if isinstance(step, ConcealedDeployment) else step for step in blitz.set_up
    )
    monkeypatch.setitem(catalogue.MISSIONS, "blitz", replace(blitz, set_up=tuple(steps)))

    set_up(scene, "blitz", [squad()], [squad()])

    assert story(scene) == ["TokenPlaced", 1, "TokenRemoved", 0]


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-decoys", "wh40k8.stratagem.blitz-decoys")
@pytest.mark.parametrize("mission", ["meat-grinder", "blitz"])
def test_decoys_are_two_more_markers_that_are_simply_removed(scene, mission):
    scene.answer("Decoys", "Decoys").dice(first_turn=[1] * (mission != "blitz"))

    set_up(scene, mission, [squad()], [squad()], (0, 1))

    assert [event.fate for event in scene.events(TokenRemoved)] == ["a decoy", "a decoy", "revealed as Squad"]
    assert purses(scene) == [0, 0]


@pytest.mark.rule("wh40k8.stratagem.meat-grinder-spies")
def test_spies_have_one_marker_revealed_and_its_unit_set_up_before_the_attacker_deploys(scene):
    at(scene, (20, 30), (50, 30)).answer(HIDING, "marker 1").answer("Spies", "marker 2").dice(first_turn=[1])

    set_up(scene, "meat-grinder", [squad()], [squad(), hero()], (1, 0))

    assert story(scene)[2:] == ["TokenRemoved", 2, 0, "TokenRemoved", 1]
    assert purses(scene) == [0, 0]


def twins():
    """Two battles, as the first unit is to be hidden. The Defender has two decoys, and the Attacker can spy."""
    defenders = [TANK, squad(3, BOLTGUN), squad(12, BOLTGUN), hero(keywords=("BIKER", "CHARACTER"))]
    game = Game(about_to_set_up("meat-grinder", [squad(3, BOLTGUN), hero()], defenders, (1, 1)))
    while game.decision.rule != HIDING:
        game.answer(Picked((1,)) if game.decision.rule == "Decoys" else game.decision.suggest())
    return game, game.fork()


def seen(view):
    return view.picture(), view.events, view.secrets(), view.decisions, view.units(), view.imagine(3).record()


@concealment
@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_whatever_is_under_the_markers_the_enemy_and_spectators_see_imagine_and_answer_the_same(bot):
    games, asked = twins(), []
    while games[0].battle.state.secrets or games[0].decision.rule == HIDING:
        for viewer in 0, None:
            assert seen(games[0].view(viewer)) == seen(games[1].view(viewer))
        if games[0].decision.rule == HIDING:
            answers = [Picked((0,)), Picked((len(games[1].decision.options) - 1,))]
        else:
            assert games[0].view(1).picture() != games[1].view(1).picture()
            answers = [BOTS[bot](1).decide(game.view(0), game.decision) for game in games]
            assert answers[0] == answers[1]
            answers = [Picked((0,))] * 2 if games[0].decision.rule == "Spies" else answers
        asked.append(games[0].decision.rule)
        for game, answer in zip(games, answers, strict=True):
            game.answer(answer)

    assert {HIDING, "Spies", "Deployment"} <= set(asked)


@concealment
def test_guesses_put_each_unit_under_a_marker_of_its_own_and_never_under_one_that_was_spied_on():
    game, _ = twins()
    while game.decision.rule == HIDING:
        game.answer(Picked((0,)))
    game.answer(Picked((next(at for at, each in enumerate(game.decision.options) if "marker 1" in each.label),)))

    guesses = [concealed(game.view(0).imagine(seed).battle, 1) for seed in range(30)]

    assert {len(guess) for guess in guesses} == {2}
    assert {marker for guess in guesses for marker in guess} == {2, 3, 4, 5}


def test_where_a_unit_is_suggested_to_hide_changes_with_the_seed_and_markers_show_only_their_numbers():
    suggested = set()
    for seed in range(6):
        battle = about_to_set_up("meat-grinder", [squad()], [squad()] * 3)
        battle.setup = structs.replace(battle.setup, seed=seed)
        game, points = Game(battle), iter([(20, 30), (30, 31), (40, 32)])
        while game.decision.rule != HIDING:
            game.answer(Pointed(next(points)) if game.decision.rule == RULE else game.decision.suggest())
        suggested.add(game.decision.suggest().options)

    assert len(suggested) > 1
    assert [each.label for each in game.view(0).picture().overlays if each.kind == "token"] == ["1", "2", "3"]
