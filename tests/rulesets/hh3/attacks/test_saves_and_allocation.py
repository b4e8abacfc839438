import pytest

from tests.rulesets.hh3.attacks.volleys import attack, attacking, duel
from tests.rulesets.hh3.troops import blade, gun, squad, together
from wartable.engine.events import NotApplied, Rolled
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.defence import Cover, defence_of
from wartable.rulesets.hh3.attacks.hazards import inflict, inflict_wounds, suffer_misfires
from wartable.rulesets.hh3.attacks.hits import roll_to_hit
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.casualties import DESTROYED_BY
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Fact
from wartable.table.templates import Teardrop
from wartable.table.terrain import Kind, Terrain

rule = pytest.mark.rule
RUINS = Terrain(Kind.RUINS, ((25, 15), (35, 15), (35, 30), (25, 30)))


def protection(ours, theirs, *facts, cover=None):
    """The name and Target Number of the save and of the Damage Mitigation Test."""
    wound = attack(ours, theirs, *facts).to_wound.outcomes[-1]
    found = defence_of(ours.battle, theirs.models[0], wound, cover)
    return [(check.name, check.need) for check in (found.save, found.mitigation) if check]


@rule("hh3.core.saves-and-damage", "hh3.core.invulnerable-tests")
@pytest.mark.parametrize(
    ("ap", "cover", "save"),
    [(4, None, ("Armour Save", 3)), (3, None, ("Invulnerable Save", 5)), (3, Cover(4, "x"), ("Cover Save (x)", 4))],
)
def test_a_model_takes_its_one_best_save(scene, ap, cover, save):
    assert protection(*duel(scene, gun(ap=ap), squad(inv=5)), cover=cover) == [save]


@rule("hh3.core.saves-and-damage")
def test_damage_beyond_a_models_last_wound_is_lost(scene):
    ours, theirs = duel(scene, gun(fp=3, ap=2, d=2), squad(3, W=3))
    scene.dice(hit=[3] * 3, wound=[4] * 3)
    toll = scene.run(attacking(ours, theirs))
    assert (toll.unsaved, toll.lost, toll.slain, sorted(theirs.wounds)) == (3, 5, 1, [0, 1, 3])


def test_area_terrain_gives_cover_to_the_models_inside_it(scene):
    ours, theirs = scene.face_off(squad(1, gun(ap=2)), squad(), inches=6, terrain=[RUINS])
    scene.dice(hit=[3], wound=[4], save=[5])
    assert scene.run(attacking(ours, theirs)).unsaved == 0
    assert scene.events(Rolled, rule="Cover Save (ruins)", need=5)


@rule("hh3.unit-type.cavalry")
def test_there_is_no_cover_for_cavalry_nor_from_blows_or_overwatch(scene):
    guns, swords, foot, horse = scene.muster(
        [squad(1, gun(ap=2)), squad(1, blade(ap=2))], [squad(), squad(kind="Cavalry")]
    )
    cases = (guns, foot), (guns, horse), (swords, foot), (guns, foot, Fact.OVERWATCH)
    assert [len(protection(*case, cover=Cover(4, "x"))) for case in cases] == [1, 0, 0, 0]


@rule("hh3.special.feel-no-pain")
def test_one_damage_mitigation_test_follows_a_failed_save(scene):
    ours, theirs = duel(scene, gun(fp=2), squad(2, rules=["Feel No Pain (5+)", "Shrouded (6+)"]))
    scene.dice(hit=[3, 3], wound=[4, 4], save=[1, 1], mitigation=[5, 4])
    assert scene.run(attacking(ours, theirs)).slain == 1


@rule("hh3.special.shrouded")
def test_shrouded_works_only_against_shooting_other_than_overwatch(scene):
    guns, swords, theirs = scene.muster([squad(1, gun(ap=2)), squad(1, blade(ap=2))], [squad(rules=["Shrouded (4+)"])])
    assert protection(guns, theirs) == [("Shrouded", 4)]
    assert protection(swords, theirs) == protection(guns, theirs, Fact.OVERWATCH) == []


@rule("hh3.wargear.searchlights")
def test_searchlights_worsen_shrouded_and_give_their_bearer_away(scene):
    targets = [
        squad(rules=rules) for rules in (["Shrouded (4+)"], ["Shrouded (6+)"], ["Shrouded (4+)", "Searchlights"])
    ]
    ours, *theirs = scene.muster([squad(1, gun(ap=2), rules=["Searchlights"])], targets)
    assert [protection(ours, each) for each in theirs] == [[("Shrouded", 5)], [("Shrouded", 6)], []]
    assert protection(ours, theirs[0], AttackFact.UNSEEN) == [("Shrouded", 4)]


@rule("hh3.special.eternal-warrior")
@pytest.mark.parametrize(("damage", "lost"), [(4, 2), (2, 1)])
def test_an_eternal_warrior_takes_less_damage_but_at_least_one(scene, damage, lost):
    ours, theirs = duel(scene, gun(ap=2, d=damage), squad(W=6, rules=["Eternal Warrior (2)"]))
    scene.dice(hit=[3], wound=[4])
    assert scene.run(attacking(ours, theirs)).lost == lost


@rule("hh3.unit-type.command", "hh3.unit-type.paragon")
@pytest.mark.parametrize(
    ("kind", "weapon", "is_forced"),
    [("Infantry", gun, True), ("Infantry (Command)", gun, False), ("Paragon", gun, False), ("Paragon", blade, True)],
)
def test_a_wounded_model_must_take_the_next_wound_unless_it_commands(scene, kind, weapon, is_forced):
    ours, theirs = duel(scene, weapon(ap=2), together(squad(1, kind=kind, W=3), squad(2, W=3)))
    scene.battle.models[theirs.models[0]].wounds = 2
    scene.dice(hit=[4], wound=[4]).run(attacking(ours, theirs))
    assert (theirs.wounds[0] == 1, bool(scene.offered("Allocate Wounds"))) == (is_forced, not is_forced)


@rule("hh3.special.precision")
def test_the_attacker_allocates_precision_wounds_after_the_plain_ones(scene):
    ours, theirs = duel(scene, gun("Precision (6+)", fp=2, ap=2), together(squad(3), squad(kind="Infantry (Sergeant)")))
    scene.dice(hit=[6, 5], wound=[4, 4]).run(attacking(ours, theirs))
    assert [(each.rule, each.player) for each in scene.asked] == [("Allocate Wounds", 1), ("Precision", 0)]
    assert (len(theirs), theirs.wounds[-1]) == (2, 0)


@rule("hh3.special.precision")
@pytest.mark.parametrize(("rules", "facts"), [([], [Fact.SNAP_SHOT]), (['Blast (3")'], []), (["Reaping Blow (1)"], [])])
def test_wild_attacks_are_never_precise(scene, rules, facts):
    data = attack(*duel(scene, gun("Precision (2+)", *rules)), *facts)
    assert data.to_hit.outcomes[-1] == data.to_wound


@rule("hh3.unit-type.paragon")
def test_a_paragons_player_allocates_all_its_wounds(scene):
    ours, theirs = duel(scene, blade(ap=2), squad(3), kind="Paragon")
    scene.dice(hit=[4], wound=[4]).run(attacking(ours, theirs))
    assert [each.player for each in scene.asked] == [0]


def test_the_attacker_orders_the_changed_groups_after_the_plain_one(scene):
    ours, theirs = duel(scene, gun("Breaching (6+)", "Shred (5+)", fp=3), squad(2, W=4))
    scene.dice(hit=[3] * 3, wound=[6, 5, 4], save=[3, 3]).answer("Order of Groups", "AP 2")
    scene.run(attacking(ours, theirs))
    assert scene.offered("Order of Groups") == ["1 at AP -, Damage 2", "1 at AP 2, Damage 2"]


@rule("hh3.special.deflagrate")
def test_each_unsaved_wound_deflagrates_once(scene):
    ours, theirs = duel(scene, gun("Deflagrate (6)", fp=3, ap=2), squad(6))
    scene.dice(hit=[3] * 3, wound=[4, 4, 3, 2, 2], save=[3, 2])
    toll = scene.run(attacking(ours, theirs))
    assert (toll.hits, toll.slain) == (5, 3)


@rule("hh3.special.phage")
def test_phage_saps_the_whole_unit_once_and_only_for_an_unsaved_wound(scene):
    ours, theirs = duel(scene, gun("Phage (T & S)"), squad(4))
    seen = []
    for save in (3, 1, 1):
        scene.dice(hit=[3], wound=[4], save=[save]).run(attacking(ours, theirs))
        seen.append([scene.battle.stat(theirs.unit.models[0], stat) for stat in (Stat.T, Stat.S)])
    assert seen == [[4, 4], [3, 3], [3, 3]]


@rule("hh3.special.overload")
@pytest.mark.parametrize(("inches", "purpose", "hits"), [(24, "hit", 1), (Teardrop.TEMPLATE, "misfire", 3)])
def test_each_misfire_is_a_hit_on_the_firers(scene, inches, purpose, hits):
    weapon = gun("Overload (2)", inches=inches, fp=3, s=7, ap=2)
    ours, theirs = scene.face_off(together(squad(1, weapon, W=3), squad(2)), squad(), inches=6)
    scene.dice(**{purpose: [1, 2, 3]}, wound=[2, 2])
    rolled = scene.run(roll_to_hit(scene.battle, ours.unit, attack(ours, theirs), [ours.models[0]] * 3))
    scene.run(suffer_misfires(scene.battle, ours.unit, weapon.modes[0], rolled.misfires))
    assert (rolled.total, ours.wounds) == (hits, [1, 1, 1])


def test_automatic_hits_can_be_kept_to_one_model_and_pass_through_smoke(scene):
    _, theirs = duel(scene, gun(), squad(3, rules=["Shrouded (2+)"]))
    scene.dice(wound=[2, 2])
    scene.run(inflict(scene.battle, Aim(theirs.id, models=(theirs.models[1],)), Blow(8, 2, 1), 2, rule="Trampled"))
    assert theirs.wounds == [1, 0, 1]
    assert scene.events(NotApplied, rule="Shrouded")


def test_automatic_wounds_allow_only_an_invulnerable_save(scene):
    _, theirs = duel(scene, gun(), squad(W=4, sav=2, inv=5, rules=["Feel No Pain (2+)"]))
    scene.dice(save=[5, 4]).run(inflict_wounds(scene.battle, Aim(theirs.id), 2, ap=None, damage=2, rule="Perils"))
    assert theirs.wounds == [2]


def test_a_destroyed_unit_remembers_who_did_it(scene):
    theirs, ours = scene.face_off(squad(), squad(1, gun(ap=2)), inches=6)
    scene.dice(hit=[3], wound=[4]).run(attacking(ours, theirs))
    assert DESTROYED_BY.of(theirs.unit) == ours.id


def test_an_umpire_may_have_hits_wounds_and_saves_rerolled(scene):
    ours, theirs = duel(scene, gun(), squad(rules=["Re-roll saves"]), rules=["Re-roll hits", "Re-roll wounds"])

    toll = scene.dice(hit=[1, 6], wound=[1, 6], save=[1, 6]).run(attacking(ours, theirs))

    assert (toll.wounds, toll.unsaved) == (1, 0)
