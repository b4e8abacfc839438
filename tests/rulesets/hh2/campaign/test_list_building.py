import pytest

from tests.rulesets.hh2.lists.test_legality import ALLIES, CORE, TROOPS, WARLORD, hero, unit
from wartable.armies.army import Army
from wartable.engine.setup import CampaignRule
from wartable.rulesets.hh2.ruleset import HorusHeresy2

BIG_GUNS, MASTERS, TITANS = "big-guns-never-tire", "masters-of-the-crusade", "titan-support"


def faults(units, *stratagems, points=2000, mission="crucible-of-war"):
    army, rules = Army("hh2", "Test", units, allegiance="Loyalist"), [CampaignRule(each, 0) for each in stratagems]
    return " ".join(HorusHeresy2.campaigning.problems(army, rules, points, mission))


def led_by_a_primarch(points):
    return (
        hero(),
        TROOPS,
        TROOPS,
        hero("Warlord", "Stoic Defender", name="Dorn", kind="Primarch", role="Primarch", points=points),
    )


def lord_of_war(points, sub_type="Titan"):
    return unit("Lords of War", name="Giant", kind=f"Infantry ({sub_type})", points=points)


@pytest.mark.rule("hh2.stratagem.big-guns-never-tire")
@pytest.mark.parametrize(("detachment", "most"), [("", 4), ("Allied", 2)])
def test_each_detachment_has_one_more_heavy_support_slot(detachment, most):
    gun = unit("Heavy Support", detachment=detachment)

    assert f"at most {most - 1} Heavy Support" in faults((*CORE, *ALLIES, *[gun] * most))
    assert faults((*CORE, *ALLIES, *[gun] * most), BIG_GUNS) == ""
    assert f"at most {most} Heavy Support" in faults((*CORE, *ALLIES, *[gun] * (most + 1)), BIG_GUNS)


@pytest.mark.rule("hh2.stratagem.big-guns-never-tire")
def test_the_further_gun_is_paid_for_and_no_other_role_gains():
    assert "100 over the limit" in faults((*CORE, *[unit("Heavy Support")] * 4), BIG_GUNS, points=600)
    assert "at most 3 Fast Attack" in faults((*CORE, *[unit("Fast Attack")] * 4), BIG_GUNS)


@pytest.mark.rule("hh2.stratagem.big-guns-never-tire")
def test_the_zone_mortalis_chart_gains_the_slot_too():
    army = (*CORE, *[unit("Heavy Support")] * 3)

    assert "at most 2 Heavy Support" in faults(army, mission="sector-control")
    assert faults(army, BIG_GUNS, mission="sector-control") == ""


@pytest.mark.rule("hh2.stratagem.masters-of-the-crusade")
@pytest.mark.parametrize(("mission", "limit"), [("crucible-of-war", "at most 25%"), ("sector-control", "2,000 points")])
def test_a_primarch_may_take_any_share_of_a_small_army(mission, limit):
    assert limit in faults(led_by_a_primarch(700), TITANS, points=1000, mission=mission)
    assert faults(led_by_a_primarch(700), MASTERS, points=1000, mission=mission) == ""
    assert "1 over the limit" in faults(led_by_a_primarch(701), MASTERS, points=1000, mission=mission)


@pytest.mark.rule("hh2.stratagem.masters-of-the-crusade")
def test_lords_of_war_keep_their_quarter_and_a_mission_its_ban():
    assert faults((*led_by_a_primarch(700), lord_of_war(500)), MASTERS) == ""
    assert "spends 501 on Giant." in faults((*led_by_a_primarch(700), lord_of_war(501)), MASTERS)
    assert "no Lord of War or Primarch" in faults(led_by_a_primarch(400), MASTERS, mission="pyre-of-ambition")


@pytest.mark.rule("hh2.stratagem.titan-support")
def test_only_a_titan_may_take_any_share():
    assert "at most 25%" in faults((*CORE, lord_of_war(1700)))
    assert faults((*CORE, lord_of_war(1700)), TITANS) == ""
    assert "at most 25%" in faults((*CORE, lord_of_war(501, "Knight")), TITANS)


@pytest.mark.rule("hh2.stratagem.titan-support")
def test_a_titan_needs_its_slot_and_the_compulsory_ones_filled():
    assert "at most 1 Lords of War" in faults((*CORE, lord_of_war(750), lord_of_war(750)), TITANS)
    assert "needs 2 Troops" in faults((WARLORD, TROOPS, lord_of_war(1500)), TITANS)
