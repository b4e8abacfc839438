import pytest

from tests.rulesets.hh2.manoeuvres import PASS, blows, leaderships, lock, melee, needed, was_asked, why_not
from tests.rulesets.hh2.troops import blade, squad
from wartable.engine import events
from wartable.rulesets.hh2.assault.challenges import ACCEPT, ISSUE, REFUSE
from wartable.rulesets.hh2.assault.terms import DUELLING


def champion(*arms, **changes):
    return squad(1, *arms, **{"kind": "Infantry (Character)", "Sv": "-"} | changes)


def onlookers(count=1, **changes):
    return squad(count, **{"A": 0, "Sv": "-"} | changes)


def duellists(scene):
    return [model.id for model in scene.battle.models if DUELLING.on(model) and not model.slain]


def challenge(scene, answer="Accept"):
    return scene.answer(ISSUE, "Challenge with").answer(ACCEPT, answer)


@pytest.mark.rule("hh2.assault.challenges")
def test_duellists_use_each_others_skill_and_toughness_and_nothing_spills(scene):
    _, enemy = melee(scene, champion(A=3, I=5), champion(WS=5, T=3) + onlookers(2, WS=2, T=5))

    challenge(scene).dice(hit=[6, 6, 6], wound=[6, 6, 6], leadership=PASS).fight()

    assert (needed(scene, "hit"), needed(scene, "wound")) == ([5], [3])
    assert enemy.wounds == [0, 1, 1]
    assert leaderships(scene) == [6]
    assert duellists(scene) == []


@pytest.mark.rule("hh2.assault.challenges")
def test_no_one_else_can_strike_a_duellist(scene):
    unit, enemy = melee(scene, champion(), champion(I=3) + squad(2, I=5))

    challenge(scene).dice(hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, 4, 1), (enemy.id, 3, 1)]


@pytest.mark.rule("hh2.assault.challenges")
def test_a_victor_strikes_no_one_else_and_cannot_be_wounded_in_that_phase(scene):
    unit, enemy = melee(scene, champion(I=5) + onlookers(), champion() + squad(2, A=2, I=3))

    challenge(scene).dice(hit=[6] * 5, wound=[6] * 5).fight()

    assert unit.wounds == [1, 0]
    assert enemy.wounds == [0, 1, 1]


@pytest.mark.rule("hh2.assault.challenges")
def test_a_challenge_goes_on_while_both_live(scene):
    unit, enemy = melee(scene, champion() + onlookers(), champion() + onlookers())
    challenge(scene).dice(hit=[1, 1]).fight()
    scene.next_turn()
    scene.asked.clear()

    scene.dice(hit=[1, 1]).fight()

    assert not was_asked(scene, ISSUE)
    assert duellists(scene) == [unit.models[0], enemy.models[0]]


@pytest.mark.rule("hh2.assault.challenges")
def test_one_who_refuses_neither_strikes_nor_leads(scene):
    unit, enemy = melee(scene, champion(), champion(I=5, Ld=10) + onlookers(2))

    challenge(scene, "Refuse").dice(hit=[6], wound=[6], leadership=PASS).fight()

    assert blows(scene) == [(unit.id, 4, 1)]
    assert enemy.wounds[0] == 1
    assert leaderships(scene) == [6]


@pytest.mark.rule("hh2.assault.challenges")
def test_a_lone_character_cannot_refuse(scene):
    melee(scene, champion(), champion())

    scene.answer(ISSUE, "Challenge with").dice(hit=[1, 1]).fight()

    assert "Heroic Stand" in why_not(scene, REFUSE)
    assert len(duellists(scene)) == 2


@pytest.mark.rule("hh2.assault.challenges")
def test_the_other_player_may_challenge_if_the_active_one_does_not(scene):
    melee(scene, champion(), champion())

    scene.answer(ISSUE, "no challenge", "Challenge with").dice(hit=[1, 1]).fight()

    assert [asked.player for asked in scene.asked if asked.rule == ISSUE] == [0, 1]
    assert len(duellists(scene)) == 2


@pytest.mark.rule("hh2.assault.challenges")
def test_a_challenger_swaps_places_to_reach_its_opponent(scene):
    unit, enemy = melee(scene, champion() + onlookers(), onlookers() + champion())
    before = [at.point for at in unit.positions]

    challenge(scene).dice(hit=[1, 1]).fight()

    assert [at.point for at in unit.positions] == before[::-1]
    assert duellists(scene) == [unit.models[0], enemy.models[1]]


@pytest.mark.rule("hh2.assault.challenges")
def test_a_character_that_is_not_engaged_cannot_be_challenged(scene):
    unit, enemy = scene.muster([champion()], [onlookers(2) + champion(A=0)])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), (24, 20), (27, 20))
    lock(scene, unit, enemy)

    scene.dice(hit=[1]).fight()

    assert not was_asked(scene, ISSUE)


@pytest.mark.rule("hh2.special.chosen-warriors")
@pytest.mark.parametrize(("rules", "may"), [([], False), (["Chosen Warriors"], True)])
def test_chosen_warriors_may_be_challenged(scene, rules, may):
    melee(scene, champion(), squad(rules=rules))

    scene.dice(hit=[1, 1]).fight()

    assert was_asked(scene, ISSUE) == may


@pytest.mark.rule("hh2.special.duellists-edge")
@pytest.mark.parametrize(("answers", "step"), [(["Challenge with"], 6), (["no challenge"] * 2, 4)])
def test_duellists_edge_quickens_only_in_a_challenge(scene, answers, step):
    unit, _ = melee(scene, champion(blade("Duellist's Edge (2)")), champion(A=0))

    scene.answer(ISSUE, *answers).dice(hit=[1]).fight()

    assert blows(scene) == [(unit.id, step, 1)]


def test_the_suggestion_is_for_the_stronger_to_challenge_and_the_weaker_to_refuse(scene):
    hero = champion(blade(ap=2, s="+2"), WS=6, A=2, W=3, I=5, Sv="2+")
    melee(scene, hero + onlookers(), champion(W=2) + onlookers(2))

    scene.dice(hit=[1, 1]).fight()

    assert scene.offered(ISSUE)[0].startswith("Challenge with")
    assert scene.events(events.Noted, rule=REFUSE)
