"""Taking in, showing and altering armies."""

import pytest

from tests.web.pages import ROSTER, Page, key_in, upload
from wartable.rulesets.armies import army_in, check_army
from wartable.web.lobby.library import Library, starters

STARTER = "imperial-fists-2000"
BUNKER = """ruleset = "hh2"
name = "Works"
units = [{ name = "Bunker", role = "Fortification", models = [{ name = "Imperial Bunker", profile = {} }] }]
"""


@pytest.fixture
def patrol(http):
    return key_in(upload(http, "/armies", "patrol.ros", ROSTER.read_bytes()))


@pytest.fixture
def army(server):
    return Library(server.site).army


def submit(http, path, changes=(), to=""):
    """Post a page's form, with some fields changed."""
    return http.post(path + to, data=Page(http.get(path)).fields | dict(changes))


def test_a_roster_is_shown_as_read_with_its_legality_and_unapplied_rules(http, patrol):
    text = Page(http.get(f"/armies/{patrol}")).text

    assert "100 points · 1 unit · 5 models" in text
    assert "5 × Trooper Infantry (Line) Rifle" in text  # noqa: RUF001
    assert "Not legal, but it can be played all the same" in text
    assert "Marching Song†" in text
    assert "Stubborn†" not in text


def test_a_roster_dropped_in_twice_is_kept_once_and_saved_as_the_same_army(http, patrol):
    again = key_in(upload(http, "/armies", "again.ros", ROSTER.read_bytes()))
    saved = http.get(f"/armies/{patrol}/file")

    assert again == patrol
    assert saved.headers["Content-Disposition"] == 'attachment; filename="patrol.toml"'
    assert army_in(saved.content, "saved") == army_in(ROSTER.read_bytes(), "roster")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (ROSTER.read_text().replace("Horus Heresy (2022)", "Chess"), "this roster is for 'Chess'"),
        (f"version = 99\n{BUNKER}", "is version 99"),
        (f'ruleset = "hh2"\nroster = "{ROSTER.as_posix()}"', "There is no key 'roster'"),
    ],
    ids=["empty", "another game", "newer", "names a file on the server"],
)
def test_a_file_that_is_refused_is_named_with_the_cause(server, http, content, message):
    response = upload(http, "/armies", "mine.ros", content)

    assert response.status_code == 400
    assert message in Page(response).text.partition("mine.ros: ")[2].partition("Drop in")[0]
    assert Library(server.site).armies.stock().sound == {}


def test_a_card_has_the_values_that_a_list_leaves_to_the_rulebook(http):
    assert "Capacity" in upload(http, "/armies", "works.toml", BUNKER).text


def test_an_army_with_a_value_that_is_not_understood_is_kept_until_it_is_mended(http):
    key = key_in(shown := upload(http, "/armies", "a.ros", ROSTER.read_text().replace(">3+<", ">good<")))

    assert "It cannot be played until this is mended" in shown.text
    assert http.post("/new", data={"army": key}).status_code == 400
    submit(http, f"/armies/{key}/units/0", {"m0.stat.Sv": "3+"})
    assert "/play/" in http.post("/new", data={"army": key}).url.path


def test_an_army_is_made_of_starter_units_with_their_weapons(http, army):
    source = starters()[STARTER]

    key = key_in(http.post("/armies/new", data={"from": STARTER, "unit": [0, 1], "name": "Mine"}))
    submit(http, f"/armies/{key}/units", {"from": STARTER, "unit": [3]})

    made = army(key)
    assert (made.name, made.rules, made.units) == ("Mine", source.rules, (*source.units[:2], source.units[3]))
    assert set(made.weapons) == {each.name for unit in made.units for model in unit.models for each in model.weapons}


def test_saving_a_units_form_unchanged_changes_nothing(http, army):
    key = key_in(http.post("/armies/sons-of-horus-1000/copy"))
    before = army(key)

    for index in range(len(before.units)):
        submit(http, f"/armies/{key}/units/{index}").raise_for_status()

    assert army(key) == before


def test_a_unit_is_altered_and_a_starters_weapon_brings_its_profile(http, army, patrol):
    changes = {"m0.count": 8, "m0.stat.T": 5, "m0.weapon": ["plasma gun"], "rule": ["Fearless", ""], "points": 150}

    submit(http, f"/armies/{patrol}/units/0", changes)

    (unit,) = army(patrol).units
    assert (unit.points, unit.rules, unit.models[0].count, unit.models[0].profile["T"]) == (150, ("Fearless",), 8, 5)
    assert army(patrol).weapons == {"Plasma gun": starters()[STARTER].weapons["Plasma gun"]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"m0.stat.T": "tough"}, "'tough'"),
        ({"m0.weapon": "Ray gun"}, "The weapon 'Ray gun' has no profile"),
        ({"parent": "0"}, "bought with"),
    ],
)
def test_a_unit_that_could_not_be_played_is_not_saved_and_its_form_keeps_what_was_typed(
    http, army, patrol, changes, message
):
    before = army(patrol)

    response = submit(http, f"/armies/{patrol}/units/0", changes | {"name": "Typed"})

    assert (response.status_code, army(patrol)) == (400, before)
    assert message in Page(response).text
    assert Page(response).fields["name"] == ["Typed"]


def test_a_models_entry_is_copied_and_saved_with_its_unit(http, army, patrol):
    path = f"/armies/{patrol}/units/0"
    longer = Page(submit(http, path, {"copy model": 0})).fields

    http.post(path, data=longer | {"m1.name": "Sergeant"})

    assert [(each.name, each.count) for each in army(patrol).units[0].models] == [("Trooper", 5), ("Sergeant", 1)]


def test_a_double_click_or_an_old_page_removes_no_second_unit(http, army):
    key = key_in(copy := http.post(f"/armies/{STARTER}/copy"))
    names = [unit.name for unit in army(key).units]

    first, second = (http.post(f"/armies/{key}/units/0/delete", data=Page(copy).fields) for _ in range(2))

    assert (first.status_code, second.status_code) == (200, 400)
    assert [unit.name for unit in army(key).units] == names[1:]


def test_a_transport_stays_with_its_squad_as_units_come_and_go(http, army):
    def families():
        units = army(key).units
        return [(unit.name, units[unit.parent].name) for unit in units if unit.parent is not None]

    key = key_in(http.post(f"/armies/{STARTER}/copy"))
    before = families()

    submit(http, f"/armies/{key}", to="/units/1/copy")
    submit(http, f"/armies/{key}", to="/units/0/delete")

    assert families() == before != []
    assert army(key).units[-1].name == army(key).units[0].name


def test_an_armys_details_are_saved_and_checked(http, army):
    key = key_in(http.post(f"/armies/{STARTER}/copy"))

    page = submit(http, f"/armies/{key}/details", {"name": "Second Company", "points limit": 1500})

    assert (army(key).name, army(key).rules) == ("Second Company", starters()[STARTER].rules)
    assert check_army(army(key)).problems[0] in Page(page).text


def test_a_starter_cannot_be_altered_or_deleted(http):
    assert {http.post(f"/armies/{STARTER}/{deed}").status_code for deed in ("delete", "details", "units/0")} == {404}


def test_a_damaged_file_in_the_folder_is_named_and_can_be_deleted(server, http, patrol):
    (server.site.home / "armies" / f"{patrol}.toml").write_text("name = ")

    assert "not valid TOML" in http.get("/armies").text
    assert http.get("/new").status_code == 200
    assert "not valid TOML" not in http.post(f"/armies/{patrol}/delete").text


def test_no_name_can_choose_where_an_army_is_kept_or_break_a_header(server, http):
    key = key_in(upload(http, "/armies", "a.toml", BUNKER.replace("Works", r"../../ü\"; x=1")))

    assert [path.name for path in (server.site.home / "armies").iterdir()] == [f"{key}.toml"]
    assert http.get(f"/armies/{key}/file").headers["Content-Disposition"] == 'attachment; filename="u-x-1.toml"'


def test_built_in_units_are_picked_with_their_options_and_keep_them_through_the_units_form(http, army):
    key = key_in(submit(http, "/armies/new/pick?unit=Reaver", {"option.crew": "Senioris"}))
    submit(http, f"/armies/{key}/pick?unit=Cohort", {"option.models": "12"})
    before = army(key)

    page = submit(http, f"/armies/{key}/units/0").raise_for_status()

    assert [(unit.name, unit.points) for unit in before.units] == [("Reaver Titan", 1600), ("Secutarii Cohort", 195)]
    assert army(key) == before
    assert "Carapace-4151412" in Page(page).text.replace(" ", "")
    assert http.get(f"/armies/{key}/pick?unit=Imperator").status_code == 400


def test_a_unit_copied_from_another_factions_starter_keeps_its_faction(http, army):
    key = key_in(http.post("/armies/titans-warlord/copy"))

    submit(http, f"/armies/{key}/units", {"from": "legion-titan-hunters", "unit": [1]})

    assert [unit.faction for unit in army(key).units] == ["Legio Titanicus", "Legiones Astartes"]
