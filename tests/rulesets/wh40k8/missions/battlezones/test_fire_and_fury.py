import pytest

from tests.rulesets.wh40k8.melee.brawl import charges
from tests.rulesets.wh40k8.missions.battlezones.weather import under
from tests.rulesets.wh40k8.missions.staging import hero
from tests.rulesets.wh40k8.movement.stagecraft import move, strip, to
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import Pointed
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8.missions.warlord import TRAIT_RULE, name_warlords, take_warlord_traits
from wartable.rulesets.wh40k8.movement.prospects import speed
from wartable.rulesets.wh40k8.movement.speed import determine_moves
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.terms import Act, Phase
from wartable.table.terrain import Kind

ZONE, DEBRIS = "fire-and-fury", "Meteoroid Debris"
FAR_OFF = [(squad(), (60, 40))]


@pytest.mark.rule("wh40k8.battlezone.burning-skies")
@pytest.mark.parametrize(
    ("keyword", "x", "roll", "left"),
    [("FLY", 25, [1], 2), ("FLY", 25, [2], 5), ("FLY", 20, [], 5), ("INFANTRY", 25, [], 5)],
)
def test_a_unit_that_flies_is_hurt_on_a_one(scene, keyword, x, roll, left):
    ours, _ = under(scene, ZONE, [(squad(keywords=[keyword], W=5), (20, 20))], FAR_OFF)
    scene.dice(hazard=roll, mortal_wounds=[5] * (left < 5)).answer("Movement", to(x, 20))

    move(scene, ours, "Move")

    assert ours.wounds == [left]


@pytest.mark.rule("wh40k8.battlezone.earth-cracks")
@pytest.mark.parametrize(
    ("keyword", "kind", "x", "inches"),
    [
        ("BIKER", Kind.CRATER, 23, 4),
        ("BIKER", Kind.CRATER, 22.2, 7),
        ("FLY", Kind.CRATER, 23, 7),
        ("BIKER", Kind.HILL, 23, 7),
        ("BIKER", Kind.ROAD, 23, 7),
    ],
)
def test_one_model_wholly_in_terrain_halves_its_units_move_for_the_turn(scene, keyword, kind, x, inches):
    ours, _ = under(scene, ZONE, [(squad(2, keywords=[keyword], M=7), None)], FAR_OFF, terrain=[strip(kind)])
    scene.place(ours, (x, 20), (20.5, 20))

    scene.battle.state.phase = ""
    scene.run(scene.battle.mission.before_turn(scene.battle))

    assert list(scene.run(determine_moves(scene.battle, ours.unit)).values()) == [inches] * 2
    assert speed(scene.battle, ours.unit) == inches
    scene.next_turn()
    assert speed(scene.battle, ours.unit) == 7


@pytest.mark.rule("wh40k8.battlezone.earth-cracks")
@pytest.mark.parametrize(
    ("keyword", "west", "roll", "left"),
    [("BIKER", 22, [1], 4), ("BIKER", 22, [2], 5), ("FLY", 22, [], 5), ("BIKER", 2, [], 5)],
)
def test_a_charge_through_terrain_hurts_on_a_one(scene, keyword, west, roll, left):
    terrain = [strip(Kind.RUBBLE, west, west + 2)]
    ours, _ = under(scene, ZONE, [(squad(keywords=[keyword], W=5), (20, 20))], [(squad(), (27, 20))], terrain=terrain)

    charges(scene.dice(hazard=roll, mortal_wounds=[1] * (left < 5)), "Charge", roll=[6, 6])

    assert ours.wounds == [left]


def shooting_begins(scene):
    scene.enter(Phase.SHOOTING)
    scene.run(scene.battle.mission.before_phase(scene.battle))


@pytest.mark.rule("wh40k8.battlezone.meteoroid-debris")
@pytest.mark.parametrize(("face", "wounds", "left"), [(2, [1, 6], [4, 2, 5]), (1, [], [5] * 3), (4, [], [5] * 3)])
def test_debris_falls_on_all_within_six_inches_of_the_die_whose_number_is_rolled(scene, face, wounds, left):
    pieces = under(scene, ZONE, [(squad(W=5), (27, 20))], [(squad(W=5), (36.5, 20)), (squad(W=5), (30, 26.6))])
    scene.answer(DEBRIS, Pointed((18, 20)), Pointed((30, 20)), Pointed((60, 40)))

    shooting_begins(scene.dice(debris=[face], mortal_wounds=wounds))

    assert [each.wounds[0] for each in pieces] == left
    assert [len(scene.asked[1].check(point)) for point in ((29.9, 20), (30, 20), (73, 20))] == [1, 0, 1]
    assert not scene.battle.state.tokens


@pytest.mark.rule("wh40k8.stratagem.fire-and-fury-orbital-bombardment")
def test_orbital_bombardment_places_six_dice_and_the_first_is_suggested_clear_of_friends(scene):
    ours, theirs = under(scene, ZONE, [(squad(W=5), (27, 20))], [(squad(W=5), (31, 20))], command_points=(2, 0))

    shooting_begins(scene.answer("Orbital Bombardment", "2 CP").dice(debris=[1], mortal_wounds=[3]))

    assert sum(each.rule == DEBRIS for each in scene.asked) == 6
    assert (ours.wounds, theirs.wounds, command_points(scene.battle, 0)) == ([5], [3], 0)


def led_by(scene, warlord):
    pieces = under(
        scene, ZONE, [(warlord, (20, 20)), (squad(), (29, 20)), (squad(), (10.9, 20))], [(squad(), (20, 25))]
    )
    scene.run(name_warlords(scene.battle))
    scene.run(take_warlord_traits(scene.battle))
    return pieces


@pytest.mark.rule("wh40k8.warlord-trait.insane-bravado")
@pytest.mark.parametrize("listed", [[], ["Inspiring Leader"]])
def test_insane_bravado_spares_friends_within_eight_inches_in_place_of_any_other_trait(scene, listed):
    pieces = led_by(scene.answer(TRAIT_RULE, "Insane Bravado"), hero(rules=listed))

    assert [bool(scene.battle.allows(each.unit, Act.PASS_MORALE)) for each in pieces] == [True, True, False, False]
    assert scene.battle.stat(pieces[0].models[0], Stat.LD) == 7


@pytest.mark.rule("wh40k8.warlord-trait.insane-bravado")
@pytest.mark.parametrize(("answer", "figures"), [("Keep the trait", [8, 6]), ("Insane Bravado", [7, 7])])
def test_insane_bravado_replaces_a_codex_trait_among_friends_and_enemies(scene, answer, figures):
    dread = 'Characteristic (-1 Ld), for enemy units within 6", as a Warlord Trait'
    rules = ["Has a Warlord Trait", f"Grim = Characteristic (+1 Ld), as a Warlord Trait; {dread}"]

    warlord, *_, enemy = led_by(scene.answer(TRAIT_RULE, answer), hero(rules=rules))

    assert [scene.battle.stat(each.models[0], Stat.LD) for each in (warlord, enemy)] == figures


def test_the_player_is_told_if_no_ability_is_marked_as_the_trait_that_is_replaced(scene):
    led_by(scene.answer(TRAIT_RULE, "Insane Bravado"), hero(rules=["Has a Warlord Trait"]))

    assert "loses no ability" in scene.events(Noted, rule=TRAIT_RULE)[-1].text


@pytest.mark.parametrize(("enemies", "is_worth_it"), [(6, True), (3, False)])
def test_orbital_bombardment_is_forecast_to_pay_when_more_dice_would_find_more_targets(scene, enemies, is_worth_it):
    theirs = [(squad(W=2), (10 + 26 * (at % 3), 20 + 25 * (at // 3))) for at in range(enemies)]
    under(scene, ZONE, [(squad(), (2, 2))], theirs, command_points=(2, 0))

    shooting_begins(scene.dice(debris=[6]))

    assert (scene.asked[0].options[1].forecast().gain > 0) is is_worth_it
