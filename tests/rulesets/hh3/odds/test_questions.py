"""Questions as a player asks them, with answers worked out by hand."""

from itertools import product

import pytest

from tests.rulesets.hh3.troops import blade, gun, squad, titan
from wartable.armies.army import Army
from wartable.errors import BadInputError
from wartable.odds.answer import mean
from wartable.odds.question import Question
from wartable.rulesets.armies import load_army
from wartable.rulesets.hh3.shooting.refusals import TARGETING
from wartable.rulesets.hh3.terms import Phase
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans.terms import UNSTEADY
from wartable.rulesets.odds import attack_odds, matchup
from wartable.table.terrain import Kind, Terrain

MAN = 'M = 7, WS = 4, BS = 4, S = 4, T = 4, I = 4, A = 1, LD = 7, CL = 7, WP = 7, IN = 7, SAV = "-", INV = "-"'
WEAPONS = {
    "Rifle": (1, 4, 1, "Heavy (FP)", "-"),
    "Pistol": (1, 4, 1, "Pistol", "-"),
    "Mixer": (3, 8, 2, "Shred (6+)", "-"),
    "Mortar": (1, 4, 1, 'Blast (5\\")', "-"),
    "Plasma": (1, 8, 1, "Overload (1)", "-"),
    "Stripper": (1, 12, 1, "-", "Tactical"),
    "Volcano": (1, 15, 20, "Power Hungry", "Strategic"),
    "Sunderer": (2, 15, 12, "-", "Strategic"),
}
PROFILES = ", ".join(f"{part} = {{ BS = 4, Primary = 14, Exposed = 12, HP = 12 }}" for part in list(Part)[:3])


def unit(name, kind, count, profile, weapons, rules=()):
    model = f'name = "{name}"', f'type = "{kind}"', f"count = {count}", profile
    gear = f"weapons = {list(weapons)}", f"rules = {list(rules)}"
    return "\n".join([model[0], "points = 480", "[[units.models]]", *model, *gear])


def men(name, count, *weapons, wounds=1):
    return unit(name, "Infantry", count, f"profile = {{ {MAN}, W = {wounds} }}", weapons)


def engine(name, *weapons, rules=()):
    profiles = f"profiles = {{ {PROFILES}, Legs = {{ M = 10, Primary = 14, Exposed = 12, HP = 12 }} }}"
    return unit(name, "Vehicle (Titan)", 1, profiles, weapons, rules)


@pytest.fixture(scope="module")
def army(tmp_path_factory) -> Army:
    lines = [
        f'{name} = {{ R = 48, FP = {fp}, RS = {rs}, AP = 2, D = {d}, Rules = "{rules}", Traits = "{traits}" }}'
        for name, (fp, rs, d, rules, traits) in WEAPONS.items()
    ]
    units = [
        men("Rifleman", 1, "Rifle"),
        men("Gunslinger", 1, "Pistol", "Pistol", "Mortar"),
        men("Gunners", 2, "Plasma", "Mixer"),
        men("Mob", 10),
        men("Ogres", 2, wounds=3),
        engine("Hunter", "Volcano", "Stripper"),
        engine("Slayer", "Sunderer"),
        engine("Shielded", rules=["Titan Void Shield Array (1)"]),
    ]
    path = tmp_path_factory.mktemp("odds") / "army.toml"
    path.write_text(
        "\n".join(['ruleset = "hh3"\nname = "Cases"\n[weapons]', *lines, *(f"[[units]]\n{it}" for it in units)])
    )
    return load_army(str(path))


@pytest.fixture
def ask(army):
    return lambda ours, target, **question: attack_odds(army, ours, army, target, Question(**question))


def test_moving_and_cover_and_what_if_rules(ask):
    questions = {}, {"moved": True}, {"cover": "4+"}, {"attacker_rules": ("Snap Shots",)}, {"range": 49}
    assert [mean(ask("Rifleman", "Mob", **each).slain) for each in questions] == pytest.approx(
        [2 / 3, 1 / 3, 1 / 3, 1 / 3, 0]
    )


def test_a_model_fires_two_pistols_or_one_other_weapon(ask):
    assert [each.name for each in ask("Gunslinger", "Mob", under=1).funnel] == ["Pistol"]
    assert mean(ask("Gunslinger", "Mob", under=1).slain) == pytest.approx(2 / 3)
    assert mean(ask("Gunslinger", "Mob", under=4).slain) == pytest.approx(2 / 3 * 4 / 2)


def test_a_blast_that_misses_may_still_hit_as_it_scatters(ask):
    aimed, wild = (
        ask("Gunslinger", "Mob", weapons=("mortar",), attacker_rules=it) for it in ((), ("Hit modifier (-9)",))
    )
    assert 0 < mean(wild.slain) < mean(aimed.slain)
    assert mean(wild.slain) == pytest.approx(wild.funnel[0].hits / 2)


def test_plain_wounds_fall_before_changed_ones(ask):
    expected = [0.0] * 7
    for damages in product((0, 2, 3), repeat=6):
        chance, lost = 1.0, 0
        for damage in sorted(damages):
            chance *= {0: 4 / 9, 2: 4 / 9, 3: 1 / 9}[damage]
            lost = min(6, lost + min(damage, 3 - lost % 3))
        expected[lost] += chance
    assert ask("Gunners", "Ogres", weapons=("Mixer",)).wounds_lost == pytest.approx(expected)


def test_misfires_are_hits_on_the_firers(ask):
    assert mean(ask("Gunners", "Mob", weapons=("Plasma",)).own_losses.slain) == pytest.approx(2 * 1 / 6 * 5 / 6)


def test_light_guns_strip_the_shields_and_a_power_hungry_one_hurries_them(ask):
    odds = ask("Hunter", "Shielded", range=30, profile="arms")
    assert [each.name for each in odds.funnel] == ["Stripper (Snap Shots)", "Volcano"]
    assert dict(odds.milestones)["its Arms Profile is Crippled"] == pytest.approx(1 / 3 * 2 / 3)
    assert dict(odds.milestones)["all its void shields are down"] == pytest.approx(1 - 2 / 3 * 1 / 3)


def test_a_second_hit_on_a_crippled_carapace_may_explode_the_reactor(ask):
    odds = ask("Slayer", "Hunter", range=30, profile="Carapace")
    assert (odds.wounds_lost[12], odds.destroyed) == pytest.approx((8 / 9, 4 / 9 * 1 / 6))


def test_a_strategic_objective_is_destroyed_at_once_or_over_several_turns(ask):
    odds = ask("Slayer", "Slayer", objective="bunker")
    assert (odds.target, odds.destroyed) == ("Communications Bunker", pytest.approx(4 / 9))
    assert odds.milestones[0] == ("2 turns of this destroy it", pytest.approx(1 - 1 / 81 - 8 / 81))
    endless = ask("Slayer", "Slayer", objective="macro")
    assert (endless.destroyed, [it for _, it in endless.milestones]) == (0, pytest.approx([8 / 9, 8 / 9, 4 / 9]))
    assert not ask("Rifleman", "Mob", objective="post").rolls


def test_a_round_of_combat_counts_models_slain_and_who_has_more(ask):
    odds = ask("Rifleman", "Gunners", fight=True)
    lives, kills = (3 / 4) ** 2, 1 / 4
    assert odds.combat.attacker.wins == pytest.approx(lives * kills)
    assert odds.combat.attacker.breaks == pytest.approx(lives * (1 - kills) * 21 / 36)


def test_a_titan_answers_a_fight_with_its_feet(ask):
    assert mean(ask("Mob", "Slayer", fight=True).own_losses.slain) == pytest.approx(3 * 5 / 6)


@pytest.mark.parametrize(
    ("target", "question", "complaint"),
    [
        ("Mob", {"profile": "Head"}, "Only Titans and Ordinatus"),
        ("Slayer", {"profile": "Gun"}, "Head, Carapace, Arms, Legs"),
        ("Slayer", {"profile": "Tail"}, "Tail"),
        ("Mob", {"objective": "Comm"}, "could be any of"),
        ("Mob", {"objective": "bunker", "melee": True}, "only be shot at"),
        ("Mob", {"in_cover": True}, "--cover 5"),
    ],
)
def test_a_question_that_has_no_answer_says_why(ask, target, question, complaint):
    with pytest.raises(BadInputError, match=complaint):
        ask("Rifleman", target, **question)


def test_a_matchup_spreads_a_titans_points_over_all_its_profiles(army):
    found = matchup(army, army, Question(range=30, profile="Arms"))
    assert found.pairings[6][5].points == pytest.approx(480 * 8 / 9 * 12 / 48)


def odds_of(scene, phase, label):
    """Those of the first option with a label, asked for while its Decision is open."""
    found = []

    def look(decision):
        found.extend(each.odds() for each in decision.options if label in each.label)
        return decision.suggest()

    scene.answer("Declare Charge" if phase is Phase.ASSAULT else TARGETING, look)
    return found


def test_a_target_in_battle_has_odds_with_its_real_cover(scene):
    woods = Terrain(Kind.WOODS, ((26, 15), (29, 15), (29, 30), (26, 30)))
    scene.face_off(squad(1, gun(ap=2)), squad(2), inches=6, terrain=[woods])
    found = odds_of(scene, Phase.SHOOTING, "Shoot at")
    scene.dice(hit=[1]).play(Phase.SHOOTING)
    assert mean(found[0].slain) == pytest.approx(2 / 3 * 1 / 2 * 2 / 3)


def test_a_titan_in_battle_has_odds_with_the_damage_that_it_has(scene):
    _, theirs = scene.face_off(squad(1, gun(s=13, d=6, inches=48)), titan(), inches=12)
    scene.battle.wound(scene.battle.models[theirs.models[0]], 12, rule="", part=Part.LEGS)
    scene.battle.give(theirs.unit, UNSTEADY)
    found = odds_of(scene, Phase.SHOOTING, "Legs")
    scene.dice(hit=[1]).play(Phase.SHOOTING)
    assert (found[0].wounds_lost, found[0].destroyed) == (pytest.approx((1,)), pytest.approx(2 / 3 * (5 + 35 / 36) / 6))


def test_a_charge_in_battle_has_the_odds_of_the_round_that_follows(scene):
    scene.face_off(squad(1, blade("Impact (A)", im=1, ap=2)), squad(2), inches=6)
    found = odds_of(scene, Phase.ASSAULT, "Charge")
    scene.play(Phase.ASSAULT)
    assert (mean(found[0].slain), found[0].charge.chance) == pytest.approx((2 / 4, 8 / 9))
