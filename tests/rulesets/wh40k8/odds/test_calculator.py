import tomllib

import pytest

from wartable import Question, attack_odds, matchup
from wartable.armies.army_file import army_from_toml
from wartable.errors import BadInputError
from wartable.odds.answer import mean
from wartable.odds.wording import Verdict, passages

PROFILE = 'M = 6, WS = "3+", BS = "3+", S = 4, T = 4, A = 2, Ld = 7, Sv = "3+"'
WEAPONS = """
Boltgun = { Range = 24, Type = "Rapid Fire 1", S = 4, AP = 0, D = 1 }
Pistol = { Range = 12, Type = "Pistol 1", S = 4, AP = 0, D = 1 }
Grenade = { Range = 6, Type = "Grenade 5", S = 4, AP = 0, D = 1 }
Cannon = { Range = 48, Type = "Heavy 1", S = 8, AP = -4, D = 3 }
Chainsword = { Range = "Melee", Type = "Melee", S = "User", AP = 0, D = 1, Abilities = ["Extra attacks (1)"] }
Fist = { Range = "Melee", Type = "Melee", S = "x2", AP = -4, D = 1, Abilities = ["Hit modifier (-1)"] }
Plasma.Standard = { Range = 24, Type = "Assault 1", S = 7, AP = -4, D = 1 }
Plasma.Supercharge = { Range = 24, Type = "Assault 1", S = 8, AP = -4, D = 2, Abilities = ["Overheats (slain)"] }
"""
A_BOLT = 2 / 3 / 2 / 3


def unit(name, count, *weapons, wounds=1, rules=(), keywords=("Infantry",)):
    return f"""
[[units]]
name = "{name}"
points = {10 * count}
[[units.models]]
name = "{name}"
count = {count}
keywords = {list(keywords)}
profile = {{ {PROFILE}, W = {wounds} }}
weapons = {list(weapons)}
rules = {list(rules)}
"""


UNITS = (
    unit("Squad", 3, "Boltgun", "Pistol", "Grenade"),
    unit("Marine", 1, "Boltgun", keywords=["Adeptus Astartes", "Infantry"]),
    unit("Gunner", 1, "Cannon"),
    unit("Burner", 1, "Plasma"),
    unit("Brawler", 1, "Chainsword", "Fist"),
    unit("Captain", 1, wounds=5, rules=['Rites = Re-roll hits (1), for friendly units within 6"']),
    unit("Crowd", 20),
)
ARMY = army_from_toml(tomllib.loads(f'ruleset = "wh40k8"\n[weapons]{WEAPONS}{"".join(UNITS)}'))


def ask(attacker, target="Crowd", **options):
    return attack_odds(ARMY, attacker, ARMY, target, Question(**options))


@pytest.mark.parametrize(("inches", "shots"), [(25, 0), (24, 3), (12, 6), (6, 2 + 2 + 5)])
def test_a_model_fires_its_gun_or_its_pistol_and_one_may_throw_a_grenade(inches, shots):
    assert mean(ask("Squad", range=inches).slain) == pytest.approx(shots * A_BOLT)


def test_a_weapon_may_be_named_and_one_out_of_range_is_explained():
    assert mean(ask("Squad", weapons=("pistol",)).slain) == pytest.approx(3 * A_BOLT)
    assert [(each.name, each.why) for each in ask("Squad").reasons] == [("Grenade", 'its range is 6"')]
    with pytest.raises(BadInputError, match="ranged weapon"):
        ask("Squad", weapons=("Lance",))


def test_moving_and_cover_count():
    assert mean(ask("Gunner", moved=True, in_cover=True).slain) == pytest.approx(1 / 2 * 5 / 6 * 5 / 6)


@pytest.mark.rule("wh40k8.matched-play.bolter-discipline")
def test_the_odds_are_of_matched_play_and_say_so():
    still, moving = ask("Marine", range=24), ask("Marine", range=24, moved=True)

    assert [mean(odds.slain) for odds in (still, moving)] == pytest.approx([2 * A_BOLT, A_BOLT])
    assert ([each.rule for each in still.influences], len(still.assumptions)) == (["Bolter Discipline"], 1)


def test_wasted_damage_is_shown():
    (funnel,) = ask("Gunner").funnel

    assert (funnel.wounds_lost, funnel.wasted) == pytest.approx((5 / 9, 2 * 5 / 9))


def test_mortal_wounds_spill_over_and_each_may_be_ignored():
    blast = ("Auto-hit", "On wound (2+: 2 mortal wounds instead)")

    odds = ask("Gunner", attacker_rules=blast, target_rules=("Ignore wounds (4+)",))

    assert odds.slain[:3] == pytest.approx([1 / 6 + 5 / 24, 5 / 12, 5 / 24])


def test_the_best_mode_is_fired_and_its_cost_is_given():
    odds = ask("Burner", "Captain")

    assert [each.weapon for each in odds.rolls] == ["Plasma (Supercharge)"]
    assert odds.own_losses.destroyed == pytest.approx(1 / 6)


def test_the_best_melee_weapon_is_used_and_another_adds_its_extra_attack():
    odds = ask("Brawler", melee=True, range=9)

    assert mean(odds.slain) == pytest.approx(2 * 5 / 12 + A_BOLT)
    assert odds.charge.chance == pytest.approx(15 / 36)


def test_in_a_fight_only_survivors_strike_back():
    odds = ask("Brawler", "Marine", fight=True)
    survives = (7 / 12) ** 2 * (1 - A_BOLT)

    assert odds.destroyed == pytest.approx(1 - survives)
    assert odds.own_losses.destroyed == pytest.approx(survives * (1 - (1 - A_BOLT) ** 2))
    assert "The attacker loses on average " in [each.pieces[0] for each in passages(odds) if isinstance(each, Verdict)]


def test_a_character_who_stands_by_lends_an_aura():
    (influence,) = ask("Captain + Squad").influences

    assert (influence.rule, influence.wounds) == ("Rites", pytest.approx(A_BOLT))


def test_what_if_rules_are_phrases():
    odds = ask("Squad", attacker_rules=("Auto-hit", "Sparkles"), target_rules=('To be wounded (-1), within 12"',))

    assert (mean(odds.slain), odds.unapplied) == (pytest.approx(6 / 3 / 3), ("Sparkles",))


@pytest.mark.parametrize(
    "option", [{"cover": "5+"}, {"facing": "rear"}, {"under": 3}, {"ranks": 3}, {"profile": "Legs"}]
)
def test_the_options_of_other_editions_are_refused(option):
    with pytest.raises(BadInputError, match="In this edition"):
        ask("Squad", **option)


def test_a_matchup_has_each_units_own_odds():
    assert matchup(ARMY, ARMY).pairings[0][-1].points == pytest.approx(10 * 6 * A_BOLT)
