import pytest

from tests.rulesets.wh40k8.melee.brawl import has_charged, interventions, refused
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.terms import INTERVENED

RULE = "Heroic Intervention"
HERO = ("INFANTRY", "CHARACTER")


@pytest.mark.rule("wh40k8.charge.heroic-intervention")
@pytest.mark.parametrize(
    ("hero", "inches"), [(squad(keywords=HERO), 3), (squad(2, rules=['Heroic Intervention (6")']), 6)]
)
def test_a_character_near_the_enemy_steps_in_although_nobody_charged(scene, hero, inches):
    ours, theirs = scene.face_off(squad(), hero, inches=inches)
    scene.answer(RULE, "Intervene")

    interventions(scene)

    assert (scene.battle.engaged_with(theirs.unit), theirs.has(INTERVENED)) == ([ours.unit], True)


@pytest.mark.rule("wh40k8.charge.heroic-intervention")
@pytest.mark.parametrize(
    ("ours", "theirs", "inches"),
    [(squad(), squad(keywords=HERO), 3.1), (squad(), squad(), 2), (squad(keywords=HERO), squad(), 2)],
)
def test_only_the_other_players_characters_within_three_inches_may(scene, ours, theirs, inches):
    scene.face_off(ours, theirs, inches=inches)

    interventions(scene)

    assert not scene.asked


@pytest.mark.rule("wh40k8.charge.heroic-intervention")
@pytest.mark.parametrize(("end", "words"), [((24, 22), "no closer"), ((21, 21), "may move 3")])
def test_it_moves_three_inches_at_most_and_ends_closer(scene, end, words):
    _, hero = scene.face_off(squad(), squad(keywords=HERO), inches=3)
    scene.answer(RULE, "Intervene", scene.steps(hero, [[end]]))

    with refused(words):
        interventions(scene)


@pytest.mark.parametrize("charged_another", [False, True])
def test_the_forecast_knows_that_a_charger_cannot_strike_a_unit_that_intervenes(scene, charged_another):
    ours, _ = scene.face_off(squad(5), squad(keywords=HERO), inches=2)
    if charged_another:
        has_charged(scene, ours)

    interventions(scene)

    assert (scene.asked[0].options[1].forecast().suffered == 0) == charged_another
