import pytest

from tests.rulesets.wh40k8.attacks.firing import attack
from tests.rulesets.wh40k8.psychic.coven import in_a_row, psychic_phase, psyker
from tests.rulesets.wh40k8.shooting.gallery import RIFLE, Loaded, fired, shoot
from tests.rulesets.wh40k8.troops import blade, gun, squad
from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.rulesets.wh40k8.battle import COHERENCY
from wartable.rulesets.wh40k8.casualties import remove, slay
from wartable.rulesets.wh40k8.fight.terms import CHARGE_TARGET
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.routines import run_for_every_unit
from wartable.rulesets.wh40k8.terms import ADVANCED, CHARGED, Act, DiceTest, Fact, Phase, Timing
from wartable.rulesets.wh40k8.turn import before_deployment

ARMS = gun("Heavy 1"), gun("Rapid Fire 1"), gun("Pistol 1")


def rolled(scene, purpose, field):
    return [getattr(each, field) for each in scene.events(events.Rolled, purpose=purpose)]


def pierced(scene, marines, enemy):
    """Which of the three weapons get past a 3+ save when every die shows 3."""
    scene.battle.script = Loaded(3)
    attack(scene, marines, enemy, Fact.SHOOTING)
    return [not saved for saved in rolled(scene, "save", "passed")]


@pytest.mark.parametrize(
    ("number", "choice", "best"), [(1, [], 0), (2, [], 1), (3, ["Tactical"], 1), (3, ["Assault"], 2), (4, [], 2)]
)
def test_each_doctrine_improves_the_ap_of_its_own_weapons(scene, number, choice, best):
    marines = squad(1, *ARMS, rules=["Angels of Death"])
    marines, enemy = scene.face_off(marines, squad(W=9, T=3), inches=12, command_points=(1, 0))
    scene.battle.state.round = number
    scene.answer("Combat Doctrines", *choice).run(run_for_every_unit(scene.battle, Timing.START_OF_ROUND))

    assert pierced(scene, marines, enemy) == [weapon == best for weapon in range(3)]


@pytest.mark.parametrize(
    ("ally", "points", "applies"), [("SERVITORS", 1, True), ("INFANTRY", 1, False), ("SERVITORS", 0, False)]
)
def test_doctrines_are_only_for_a_battle_forged_army_that_all_has_them(scene, ally, points, applies):
    ours = [squad(1, *ARMS, rules=["Combat Doctrines"]), squad(keywords=[ally])]
    marines, _, enemy = in_a_row(scene, ours, [squad(W=9, T=3)], [0, -3, 12], command_points=(points, 0))

    assert pierced(scene, marines, enemy)[0] == applies


@pytest.mark.parametrize("rules", [["Hateful Assault"], ["Angels of Death"], ["Angels of Death", "Shock Assault"]])
def test_a_charge_gives_one_more_attack_however_often_the_ability_is_listed(scene, rules):
    ours, _ = scene.face_off(squad(rules=rules), squad(), inches=1)
    before = scene.battle.stat(0, Stat.A)
    scene.battle.give(ours.unit, CHARGED)

    assert (before, scene.battle.stat(0, Stat.A)) == (1, 2)


@pytest.mark.parametrize(("keyword", "hits"), [("IMPERIUM", [6, 1]), ("ORK", [6])])
def test_death_to_the_false_emperor_is_only_for_the_imperium(scene, keyword, hits):
    traitor = squad(1, blade(), rules=["Death to the False Emperor"])
    ours, theirs = scene.face_off(traitor, squad(keywords=[keyword]), inches=1)
    scene.dice(hit=hits, wound=[2])

    attack(scene, ours, theirs, Fact.MELEE)

    assert sum(map(len, rolled(scene, "hit", "faces"))) == len(hits)


def test_power_from_pain_grows_round_by_round(scene):
    ours, _ = scene.face_off(squad(rules=["Power from Pain"]), squad(), inches=6)
    battle, gifts = scene.battle, []
    scene.enter(Phase.MORALE)

    for battle.state.round in (1, 2, 4, 5):
        is_fearless = bool(battle.allows(ours.unit, Act.PASS_MORALE))
        gifts.append((len(battle.in_force(0, DiceTest.CHARGE)), is_fearless, battle.stat(1, Stat.LD)))

    assert gifts == [(0, False, 7), (1, False, 7), (1, True, 7), (1, True, 6)]


@pytest.mark.parametrize(("place", "target", "modifier"), [(-10, "Far", 0), (-26, "Near", 0), (-26, "Far", -1)])
def test_a_brood_out_of_synapse_shoots_worse_at_any_but_the_closest(scene, place, target, modifier):
    ours = [squad(1, RIFLE, rules=["Instinctive Behaviour"]), squad(rules=["Synapse"])]
    in_a_row(scene, ours, [squad(name="Near"), squad(name="Far")], [10, 10 + place, 16, (30, 35)])

    shoot(scene, target)

    assert rolled(scene, "hit", "modifier") == [modifier]


@pytest.mark.parametrize(("keyword", "total"), [("INFANTRY", 3), ("TYRANIDS", 4)])
def test_the_shadow_in_the_warp_hinders_all_but_tyranids(scene, keyword, total):
    scene.face_off(psyker(keywords=[keyword]), squad(rules=["Shadow in the Warp"]), inches=18)
    scene.dice(psychic=[1, 3])

    psychic_phase(scene)

    assert rolled(scene, "psychic", "total") == [total]


def test_battle_focus_lets_all_but_heavy_weapons_fire_after_an_advance(scene):
    ours, _ = scene.face_off(squad(1, *ARMS[:2], rules=["Battle Focus"]), squad(), inches=20)
    scene.battle.give(ours.unit, ADVANCED)

    shoot(scene)

    assert fired(scene) == {("Rapid Fire 1 gun", "Squad"): 1}


def necrons(scene, *dice):
    """Five, of whom one has fled and two are slain, as their turn begins."""
    warriors, enemy = scene.face_off(squad(5, rules=["Reanimation Protocols"], W=2), squad(), inches=1.1)
    scene.run(remove(scene.battle, 4, rule="test"))
    for model in (3, 2):
        scene.run(slay(scene.battle, model, rule="test"))
    scene.dice(ability=dice).run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))
    return warriors, enemy


def test_the_slain_come_back_whole_on_a_five_in_coherency_and_clear_of_the_enemy(scene):
    warriors, enemy = necrons(scene, 4, 5)

    assert warriors.wounds == [2, 2, 0, 2, 0]
    assert len(COHERENCY.groups(scene.battle.field, warriors.unit.models)) == 1
    assert scene.battle.distance(warriors.unit, enemy.unit) > 1


@pytest.mark.parametrize(("point", "reason"), [((10, 20), "coherency"), ((21.6, 21.5), "enemy")])
def test_a_model_cannot_come_back_just_anywhere(scene, point, reason):
    scene.answer("Reanimation Protocols", Pointed(point))

    with pytest.raises(IllegalAnswerError, match=reason):
        necrons(scene, 4, 5)


@pytest.mark.parametrize(("modifier", "needed"), [("-1", 4), ("-2", 5), ("+1", 3)])
def test_a_doctrine_does_not_add_up_with_other_improvements_to_ap(scene, modifier, needed):
    marines = squad(1, gun("Heavy 1", f"AP modifier ({modifier})"), rules=["Combat Doctrines"])
    marines, enemy = scene.face_off(marines, squad(W=9, T=3), inches=12, command_points=(1, 0))

    pierced(scene, marines, enemy)

    assert 3 - rolled(scene, "save", "modifier")[0] == needed


@pytest.mark.parametrize(("fleet", "is_held"), [("EELS", True), ("GNATS", False)])
def test_synapse_and_instinct_are_within_one_hive_fleet(scene, fleet, is_held):
    brood = squad(keywords=[fleet], rules=[f"Instinctive Behaviour ([{fleet}])"])
    brood, *_ = in_a_row(
        scene, [brood, squad(keywords=["EELS"], rules=["Synapse = Synapse ([EELS])"])], [squad()], [0, 3, 30]
    )

    assert bool(scene.battle.allows(brood.unit, Act.PASS_MORALE)) == is_held
    assert bool(scene.battle.in_force(0, DiceTest.CHARGE)) != is_held


@pytest.mark.parametrize(("keyword", "rerolls"), [("SLAANESH", 1), ("ORK", 0)])
def test_ancient_doom_goes_by_who_charged_and_not_by_who_is_struck(scene, keyword, rerolls):
    ours = [squad(1, blade(), rules=["Ancient Doom"])]
    aeldari, charger, other = in_a_row(scene, ours, [squad(keywords=[keyword]), squad()], [0, 1.5, -1.5])
    scene.battle.note(charger.unit, CHARGE_TARGET.about(aeldari.id))
    scene.battle.script = Loaded(1)

    attack(scene, aeldari, other, Fact.MELEE)

    assert len(rolled(scene, "hit", "rerolls")[0]) == rerolls


def test_a_drug_that_is_taken_cannot_be_picked_again_but_may_be_rolled(scene):
    wyches = squad(rules=["Combat Drugs"])
    scene.muster([wyches, wyches], [squad()])
    scene.answer("Combat Drugs", "Hypex", "Roll").dice(ability=[3])

    scene.perform(before_deployment())

    assert [scene.battle.stat(model, Stat.M) for model in range(3)] == [8, 8, 6]
    assert [len(each.options) for each in scene.asked] == [7, 6]


@pytest.mark.parametrize(("dice", "wounds"), [([3, 4], 3), ([3, 3], 4)])
def test_a_strong_power_has_an_aftermath(scene, dice, wounds):
    caster = psyker('Fallout = After manifesting (7+: the closest enemy unit within 7": 1 mortal wound)')
    _, enemy = scene.face_off(caster, squad(W=5), inches=6)
    scene.dice(psychic=dice, mortal_wounds=[1])

    psychic_phase(scene)

    assert enemy.wounds == [wounds]
