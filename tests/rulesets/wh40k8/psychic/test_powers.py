import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row, psychic_phase, psyker
from tests.rulesets.wh40k8.troops import squad, together
from wartable.engine import events
from wartable.engine.marks import shown_statuses
from wartable.rulesets.wh40k8.abilities.doing import TARGET
from wartable.rulesets.wh40k8.fight.terms import MeleeAct
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.psychic.phase import CHOOSE_POWER
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Phase

FOR_A_ROUND = "until its next Psychic phase"
JUMP = 'another friendly unit within 12": is set up again 9" from the enemy'
TANK = squad(W=20, name="Tank")


def seer(terms, **profile):
    return psyker(f"Hex = Power (5: {terms})", **profile)


def cast(scene, **dice):
    scene.dice(psychic=[3, 4], **dice).answer(CHOOSE_POWER, "Hex")
    psychic_phase(scene)


@pytest.mark.parametrize(
    ("result", "dice", "lost"),
    [
        ("2 mortal wounds on 4+", [3], 0),
        ("1 mortal wound on 2-5 and 3 mortal wounds on 6", [6], 3),
        ("1 mortal wound on 6+ for each of its models", [6, 5, 6], 2),
        ("2 mortal wounds on 5+ for each of 4 dice", [5, 1, 6, 4], 4),
        ("3 mortal wounds if D6 beats its T", [4], 0),
        ("3 mortal wounds if D6 beats its T", [5], 3),
        ("1 mortal wound for each point by which 2D6 beats its Ld", [5, 6], 4),
        ("3 mortal wounds if it loses a duel of Ld and 1 mortal wound if it draws a duel of Ld", [2, 3], 3),
        ("3 mortal wounds if it loses a duel of Ld and 1 mortal wound if it draws a duel of Ld", [2, 4], 1),
    ],
)
def test_mortal_wounds_may_depend_on_a_roll(scene, result, dice, lost):
    _, enemy = scene.face_off(seer(f'an enemy unit within 18": {result}', Ld=9), squad(3, W=9), inches=12)

    cast(scene, ability=dice)

    assert sum(enemy.wounds) == 27 - lost


def test_mortal_wounds_on_a_picked_model_stop_with_it(scene):
    enemies = together(squad(2), squad(name="Sergeant"))
    _, enemy = scene.face_off(seer('a visible enemy model within 12": 3 mortal wounds'), enemies, inches=6)
    scene.answer(TARGET, "Sergeant")

    cast(scene)

    assert enemy.wounds == [1, 1, 0]


def test_a_power_may_strike_each_unit_in_range(scene):
    ours = [seer('each other unit within 6": 1 mortal wound'), TANK]
    pieces = in_a_row(scene, ours, [TANK, TANK], [0, -3, 7, (20, 27.1)])

    cast(scene)

    assert [each.wounds for each in pieces] == [[4], [19], [19], [20]]


def test_a_beam_strikes_the_enemy_units_under_it_as_far_as_the_dice_reach(scene):
    beam = seer('each enemy unit on a line to an enemy unit within 3D6": 1 mortal wound')
    _, *enemies = in_a_row(scene, [beam], [TANK] * 4, [0, 4, 8, 12, (24, 24)])
    scene.answer(TARGET, "Tank 2 and Tank 1")

    cast(scene, range=[3, 3, 3])

    assert [each.wounds for each in enemies] == [[19], [19], [20], [20]]


def test_a_boon_shows_as_its_name_and_lasts_until_the_psykers_next_psychic_phase(scene):
    curse = seer(f'an enemy unit within 18": gains (Characteristic (-1 T); Fights last) {FOR_A_ROUND}')
    _, enemy = scene.face_off(curse, squad(2), inches=12)
    cast(scene)
    assert list(shown_statuses(enemy.unit).values()) == ["Hex"]
    toughness = []

    for _ in range(2):
        scene.next_turn()
        for phase in (Phase.MOVEMENT, Phase.PSYCHIC):
            scene.enter(phase)
            toughness.append(scene.battle.stat(enemy.models[1], Stat.T))

    assert toughness == [3, 3, 3, 4]
    assert [(each.status, each.on) for each in scene.events(events.StatusChanged)] == [("Hex", True), ("Hex", False)]


def test_only_friends_with_the_keywords_may_be_picked_and_the_dearest_gains_most(scene):
    blessing = seer(f'a friendly [ORK] unit within 12": gains (Ignore wounds (5+)) {FOR_A_ROUND}')
    mobs = [squad(count, name=f"{count} Orks", keywords=["ORK"]) for count in (1, 5, 9)]
    in_a_row(scene, [blessing, *mobs], [squad(keywords=["ORK"])], [0, 3, 6, 14, -3])

    gains = {}

    def weigh(decision):
        gains.update({option.label: option.forecast().gain for option in decision.options})
        return decision.suggest()

    cast(scene.answer(TARGET, weigh))

    assert list(gains) == ["1 Orks", "5 Orks"]
    assert gains["5 Orks"] > gains["1 Orks"] > 0


def test_an_aura_that_a_power_gives_is_felt_only_once_it_is_manifested(scene):
    dread = seer(f'itself: gains (Characteristic (-1 Ld), for enemy models within 6") {FOR_A_ROUND}')
    _, enemy = scene.face_off(dread, squad(2), inches=6)
    before = [scene.battle.stat(model, Stat.LD) for model in enemy.models]

    cast(scene)

    assert (before, [scene.battle.stat(model, Stat.LD) for model in enemy.models]) == ([7, 7], [6, 7])


def test_a_halved_test_rounds_up(scene):
    _, tank = scene.face_off(psyker("Halve Psychic tests"), TANK, inches=6)
    scene.dice(psychic=[4, 4])
    psychic_phase(scene)
    scene.next_turn()
    scene.next_turn()
    scene.dice(psychic=[4, 5], mortal_wounds=[1])

    psychic_phase(scene)

    assert tank.wounds == [19]


def test_healing_stops_at_a_models_full_wounds(scene):
    _, tank, _ = in_a_row(scene, [seer('a friendly model within 12": regains D3 wounds'), TANK], [TANK], [0, 3, 30])
    scene.battle.wound(scene.battle.models[1], 2, rule="test")

    cast(scene, healing=[6])

    assert tank.wounds == [20]


def test_a_unit_that_is_set_up_again_keeps_its_distance_and_counts_as_having_moved(scene):
    _, mob, enemy = in_a_row(scene, [seer(JUMP), squad(3)], [squad()], [0, 3, (36, 24)])
    before = mob.positions

    cast(scene)

    assert mob.positions != before
    assert scene.battle.distance(mob.unit, enemy.unit) > 9
    assert scene.battle.has_moved(mob.models[0])


def test_a_unit_that_is_set_up_again_is_kept_away_like_any_reinforcements(scene):
    watchers = squad(rules=['Denies reinforcements (12")'])
    _, mob, enemy = in_a_row(scene, [seer(JUMP), squad(3)], [watchers], [0, 3, (36, 24)])

    cast(scene)

    assert scene.battle.distance(mob.unit, enemy.unit) > 12


def test_no_power_takes_the_relic_off_the_table(scene):
    in_a_row(scene, [seer(JUMP), squad(rules=["Carrying the Relic"])], [squad()], [0, 3, 30])

    cast(scene)

    assert scene.events(events.Withdrawn) == []


@pytest.mark.rule("wh40k8.core.reinforcements")
def test_no_power_moves_a_unit_in_the_turn_in_which_it_arrives(scene):
    sheets = [seer('another friendly unit within 60": moves 6"'), squad(rules=['Deep strike (9")'])]
    caster, late, enemy = scene.muster(sheets, [squad()])
    scene.place(caster, (20, 20))
    scene.place(enemy, (50, 20))
    scene.battle.note(late.unit, IN_RESERVE)
    scene.play(Phase.MOVEMENT)

    cast(scene)

    assert scene.battle.on_table(late.unit)
    assert [event.why for event in scene.events(events.NotApplied, rule="Hex")] == ["there is no target"]


def test_an_aura_that_a_power_gives_may_reach_single_models(scene):
    zone = 'Zone = Power (5: itself: gains (Fights last, for enemy models within 6") until its next Psychic phase)'
    caster, enemy = scene.muster([psyker(zone)], [squad(2)])
    scene.place(caster, (20, 20))
    scene.place(enemy, (27, 20), (28.5, 20))

    def slowed():
        return [bool(scene.battle.allows(model, MeleeAct.FIGHT_LAST)) for model in enemy.unit.models]

    before = slowed()
    scene.answer(CHOOSE_POWER, "Zone").dice(psychic=[3, 3])
    psychic_phase(scene)

    assert (before, slowed()) == ([False, False], [True, False])
