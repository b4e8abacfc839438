from dataclasses import replace

import pytest

from tests.rulesets.hh3.shooting.gunnery import REACTIONS, fire, fired, needs, targets_offered
from tests.rulesets.hh3.troops import gun, mounted, ordinatus, squad, titan, vehicle
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh3.profiles import Mount
from wartable.rulesets.hh3.shooting import declaring, discharge, fire_groups, off_table
from wartable.rulesets.hh3.shooting.attack_sub_phase import shoot
from wartable.rulesets.hh3.shooting.shots import SPLIT_FIRE
from wartable.rulesets.hh3.shooting.volleys import exchange_volleys
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans.condition import hull_points, profiles
from wartable.rulesets.hh3.titans.sabotage import spike_in
from wartable.rulesets.hh3.titans.terms import AUSPEX_FOULED
from wartable.table.templates import Teardrop

BLASTER = gun(inches=82, s=10, ap=2, d=5, traits=["Strategic"], name="Blaster")
DEFENSOR = mounted(gun(inches=48, s=9, d=2, traits=["Tactical"], name="Defensor"), Mount.FRONT)
VOLCANO = gun("Power Hungry", inches=120, s=13, ap=2, d=12, traits=["Strategic"], name="Volcano")
SPLIT = "Split fire"


def duel(scene, ours, *theirs, inches=20):
    """The first enemy faces our unit, and any others stand to its side."""
    pieces = scene.muster([ours], list(theirs))
    scene.place(pieces[0], (10, 20))
    for index, piece in enumerate(pieces[1:]):
        scene.place(piece, (10 + inches, 20 + 10 * index, 0, 180))
    return pieces


def hurt(scene, piece):
    printed = profiles(scene.battle, piece.unit)
    lost = {part: each.hull_points - hull_points(scene.battle, piece.unit, part) for part, each in printed.items()}
    return {part: count for part, count in lost.items() if count}


@pytest.fixture
def bunker(monkeypatch):
    """A target off the table. It lists the weapons that are fired at it."""
    weapons = []

    def take(shots):
        weapons.extend(mode.name for _, _, mode, _ in shots)
        yield from ()

    target = off_table.DistantTarget("the Bunker", lambda shots: 0.5 * len(shots), take)
    monkeypatch.setattr(off_table, "_OFFERS", [lambda *_: [target]])
    return weapons


@pytest.mark.rule("hh3.titan.targeting")
@pytest.mark.parametrize(("part", "need"), [(Part.LEGS, 3), (Part.ARMS, 3), (Part.HEAD, 5)])
def test_every_fire_group_strikes_the_declared_profile_and_the_head_takes_snap_shots(scene, part, need):
    ours, theirs = duel(scene, vehicle(BLASTER, gun(s=10, name="Other")), titan())
    fire(scene.dice(hit=[6, 6], penetration=[6, 6]), ours, f"the {part} of")

    assert (hurt(scene, theirs), set(needs(scene).values())) == ({part: 6}, {need})


@pytest.mark.rule("hh3.titan.targeting")
def test_a_profile_out_of_sight_is_not_offered(scene):
    ours, _ = scene.face_off(squad(1, BLASTER), titan(), inches=9)

    assert targets_offered(scene, ours) == [f"Shoot at the {part} of Titan" for part in ("Legs", "Arms", "Carapace")]


@pytest.mark.rule("hh3.titan.blasts-and-templates")
def test_a_template_reaches_only_the_legs(scene):
    ours, _ = duel(scene, squad(1, gun("Template", inches=Teardrop.TEMPLATE)), titan(), inches=8)

    assert targets_offered(scene, ours) == ["Shoot at the Legs of Titan"]


@pytest.mark.rule("hh3.titan.blasts-and-templates")
def test_a_blast_hits_the_declared_profile_unless_it_scatters_when_the_defender_chooses(scene):
    ours, theirs = duel(scene, squad(1, gun('Blast (7")', fp=2, s=12)), titan())
    scene.dice(hit=[6, 1], scatter=[1], direction=[90], distance=[1], penetration=[6, 6])
    fire(scene.answer(discharge.STRAY_BLAST, "Carapace"), ours, "the Arms of")

    assert hurt(scene, theirs) == {Part.ARMS: 1, Part.CARAPACE: 1}
    assert [each.player for each in scene.asked if each.rule == discharge.STRAY_BLAST] == [1]


def test_light_guns_are_suggested_first_to_strip_shields_and_those_that_cannot_last(scene):
    ours, _ = duel(
        scene, vehicle(gun(name="Rifle"), BLASTER, gun(s=8, name="Light")), titan(rules=["Titan Void Shield Array (2)"])
    )
    fire(scene.dice(hit=[1, 1, 1]), ours)

    assert fired(scene) == ["Light", "Blaster", "Rifle"]


@pytest.mark.rule("hh3.titan.shooting")
def test_a_titan_splits_all_its_weapons_with_no_penalty(scene):
    ours, _, _ = duel(scene, titan(BLASTER, DEFENSOR), titan(name="Foe"), squad())
    scene.answer(SPLIT_FIRE, "at Foe", "at Squad").answer(declaring.TARGETING_A_TITAN, "Arms")
    fire(scene.dice(hit=[1, 1]), ours, SPLIT)

    assert needs(scene) == {"Blaster": 3, "Defensor": 3}
    assert {each.target: each.because for each in scene.events(WeaponUsed)} == {1: ("at the Arms",), 2: ()}


def test_the_best_forecast_sends_each_weapon_where_it_can_do_harm(scene):
    ours, _, _ = duel(scene, titan(BLASTER, gun(fp=6, s=5, name="Bolter")), titan(name="Foe"), squad())
    options = next(shoot(scene.battle, ours.unit)).options[:-1]
    fire(scene.dice(hit=[1] * 7), ours, max(options, key=lambda each: each.forecast().gain).label)

    assert {each.weapon: each.target for each in scene.events(WeaponUsed)} == {"Blaster": 1, "Bolter": 2}


@pytest.mark.rule("hh3.titan.shooting")
def test_a_weapon_outside_its_arc_or_too_near_is_not_fired(scene):
    ours, _ = duel(scene, titan(BLASTER, DEFENSOR, mounted(gun(name="Stern"), Mount.REAR)), squad(), inches=8)
    fire(scene.dice(hit=[1]), ours)

    assert fired(scene) == ["Defensor"]


@pytest.mark.rule("hh3.weapon-type.strike")
@pytest.mark.parametrize(
    ("target", "may"),
    [
        (titan(), True),
        (vehicle(kind="Vehicle (Knight)"), True),
        (squad(W=11), True),
        (squad(W=10), False),
        (vehicle(HP=12), False),
    ],
)
def test_a_strike_weapon_is_only_for_the_largest_foes(scene, target, may):
    ours, _ = duel(scene, titan(gun(inches=6, s=12, traits=["Strike"])), target, inches=8)

    assert bool(targets_offered(scene, ours)) is may


@pytest.mark.rule("hh3.weapon-type.strategic")
def test_only_strategic_weapons_attack_targets_off_the_table(scene, bunker):
    ours, _ = duel(scene, titan(BLASTER, DEFENSOR), squad())
    fire(scene, ours, "Strategic Attack on the Bunker")

    assert (bunker, fired(scene)) == (["Blaster"], [])


@pytest.mark.rule("hh3.special.power-hungry")
def test_a_power_hungry_weapon_leaves_the_others_snap_shots_at_any_target(scene, bunker):
    ours, _ = duel(scene, titan(VOLCANO, DEFENSOR), squad())
    fire(scene.answer(SPLIT_FIRE, "Bunker", "Squad").dice(hit=[1]), ours, SPLIT)

    assert (bunker, needs(scene)) == (["Volcano"], {"Defensor": 5})


@pytest.mark.rule("hh3.special.power-hungry")
@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["Fire", "Hold", "Fire"], {"Volcano": 3, "Blaster": 5}),
        (["Fire", "Fire", "Hold"], {"Volcano": 5}),
        (["Hold", "Hold", "Fire"], {"Blaster": 3}),
    ],
)
def test_a_power_hungry_weapon_spares_only_itself(scene, answers, expected):
    ours, _ = duel(scene, titan(VOLCANO, mounted(VOLCANO, Mount.ARM_RIGHT), BLASTER), titan())
    fire(scene.answer(declaring.RULE, *answers).dice(hit=[1] * answers.count("Fire")), ours)

    assert needs(scene) == expected


@pytest.mark.rule("hh3.special.power-hungry")
def test_a_power_hungry_weapon_is_not_fired_in_a_reaction(scene):
    ours, _ = duel(scene, squad(1, BLASTER), squad(1, VOLCANO))
    fire(scene.dice(hit=[1]), ours)

    assert not scene.offered(REACTIONS)


@pytest.mark.rule("hh3.special.macro-auspex")
@pytest.mark.parametrize(
    ("target", "need"), [(titan(), 3), (vehicle(kind="Vehicle (Super-heavy)"), 3), (squad(W=10), 3), (vehicle(), 5)]
)
def test_a_macro_auspex_takes_snap_shots_at_small_targets(scene, target, need):
    ours, _ = duel(scene, titan(gun("Macro-auspex", s=12, name="Quake")), target)
    fire(scene.dice(hit=[1]), ours)

    assert needs(scene) == {"Quake": need}


@pytest.mark.rule("hh3.titan.reactions")
@pytest.mark.parametrize(
    ("firer", "may"),
    [
        (vehicle(gun(s=9)), False),
        (squad(1, gun(s=9), kind="Paragon"), False),
        (vehicle(gun(s=10)), True),
        (vehicle(gun(s=9), kind="Vehicle (Super-heavy)"), True),
        (titan(gun(s=9)), True),
    ],
)
def test_a_titan_reacts_to_its_peers_and_to_strength_ten(scene, firer, may):
    ours, _ = duel(scene, firer, titan(DEFENSOR))
    fire(scene.dice(hit=[1]), ours)

    assert bool(scene.offered(REACTIONS)) is may


@pytest.mark.rule("hh3.weapon-type.tactical", "hh3.weapon-type.strategic")
def test_a_titan_returns_fire_with_tactical_weapons_and_never_with_strategic(scene):
    weak = replace(gun(s=5, traits=["Strategic"]), mount=Mount.FRONT)
    ours, theirs = duel(scene, vehicle(BLASTER), titan(weak, DEFENSOR))
    fire(scene.dice(hit=[1, 1]), ours, reaction="Return Fire")

    assert fired(scene, theirs) == ["Defensor"]


@pytest.mark.rule("hh3.weapon-type.tactical", "hh3.core.volleys")
def test_a_titan_fires_a_volley_with_tactical_weapons_at_full_skill(scene):
    ours, theirs = duel(scene, squad(), titan(BLASTER, DEFENSOR), inches=12)
    scene.dice(hit=[1]).run(exchange_volleys(scene.battle, ours.unit, theirs.unit))

    assert needs(scene) == {"Defensor": 3}


@pytest.mark.parametrize(("face", "target"), [(2, "Foe"), (6, "Friend")])
def test_a_fouled_auspex_may_turn_an_attack_on_a_friend(scene, face, target):
    pieces = scene.muster([titan(BLASTER), squad(name="Friend")], [squad(name="Foe")])
    for piece, x in zip(pieces, (10, 30, 35), strict=True):
        scene.place(piece, (x, 20))
    scene.battle.give(pieces[0].unit, AUSPEX_FOULED)
    fire(scene.dice(sabotage=[face], hit=[1]), pieces[0])

    assert [scene.battle.unit_cards[each.target].name for each in scene.events(WeaponUsed)] == [target]


def test_a_spiked_gun_that_backfires_is_not_fired(scene):
    ours, _ = duel(scene, titan(BLASTER, DEFENSOR), squad())
    model = ours.models[0]
    scene.battle.give(ours.unit, spike_in(scene.battle, model, scene.battle.profiles[model].weapons[0]))
    fire(scene.dice(sabotage=[1], penetration=[6], hit=[1]), ours)

    assert (fired(scene), hurt(scene, ours)) == (["Defensor"], {Part.ARMS: 5})


def test_dispersal_blunts_one_fire_group_only(scene):
    ours, theirs = duel(scene, vehicle(BLASTER, gun(s=10, d=2, name="Other")), ordinatus(rules=["Dispersal Field"]))
    scene.answer(fire_groups.RULE, "Blaster").dice(hit=[6, 6], penetration=[6, 6])
    fire(scene, ours, "Carriage", reaction="Dispersal")

    assert hurt(scene, theirs) == {Part.CARRIAGE: 1 + 2}
