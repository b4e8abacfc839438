import pytest

from tests.rulesets.hh2.lists import roster_parts as roster
from tests.rulesets.hh2.lists.test_legality import CORE, TROOPS, WARLORD, faults, unit
from tests.rulesets.hh2.missions.companies import hero, play
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.missions.forming import form_units

INDUCTII = "Infantry (Inductii)"


@pytest.mark.parametrize("guest", [hero(), squad(rules=["Apothecarion Detachment"])], ids=["joined", "assigned"])
@pytest.mark.parametrize(("kind", "models"), [("Infantry", 4), (INDUCTII, 3)])
def test_no_model_joins_them(scene, guest, kind, models):
    hosts, *_ = scene.muster([squad(3, kind=kind), guest], [squad()])
    play(scene, form_units)

    assert len(hosts) == models


def test_they_are_a_support_squad():
    assert "cannot fill a compulsory slot (Support Squad)" in faults(WARLORD, TROOPS, unit("Troops", kind=INDUCTII))


def test_they_have_no_artificer_armour():
    assert faults(*CORE, unit("Troops", "Artificer Armour"), unit("Troops", kind=INDUCTII)) == ""
    assert "no model may have artificer armour" in faults(*CORE, unit("Troops", "Artificer Armour", kind=INDUCTII))


def test_a_list_cannot_count_on_them_to_take_a_specialist():
    medics = unit("Elites", "Apothecarion Detachment", count=3)

    assert faults(*CORE, medics, TROOPS) == ""
    assert "more Apothecaries (3)" in faults(*CORE, medics, unit("Troops", kind=INDUCTII))


def test_a_roster_gives_the_sub_type_by_a_category():
    entry = roster.unit("Tactical Squad (Inductii)", roster.model("Legionary"), categories=("Inductii Sub-type",))

    assert roster.imported(entry).units[0].models[0].type == INDUCTII
