import io
import re
import tomllib
import zipfile
from importlib import resources
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from wartable.cli.lineup import mission_from
from wartable.errors import BadInputError
from wartable.files import as_toml
from wartable.rulesets.armies import army_in, rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Strength
from wartable.rulesets.hh3.lists.datasheets import datasheets as hh3_datasheets
from wartable.rulesets.own_missions import mission_in
from wartable.rulesets.registry import RULESETS
from wartable.rulesets.wh40k8.missions.fortifications.stock import STOCK
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import STAND_INS
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.table.table_file import table_in

# ruff: noqa: RUF001 - curly quotes and dashes are the point
ARMY, ARMY_HH3, ARMY_40K = (
    (Path(__file__).parent / "armies" / f"version-1{ruleset}.toml").read_text(encoding="utf-8")
    for ruleset in ("", "-hh3", "-wh40k8")
)
TABLE = 'version = 1\nsize = [48, 24]\n[[piece]]\nkind = "tank traps"\nat = [14, 12.5]\ndangerous = true\n'
MISSION = """ruleset = "wh40k8"
name = "Pumps"
rounds = 4
further_rounds = [4]
[[scoring]]
kind = "Slay the Warlord"
"""


def plan_in(content, source):
    plan = RULESETS["wh40k8"].kit.plan(mission_in(content, source))
    return plan.name, plan.rounds, plan.further_rounds, [part.kind for part in plan.scoring]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a = “Bolter”", "Bolter"),
        ("a = „Bolter“", "Bolter"),
        ('a = "Bolter” # it’s “new”', "Bolter"),
        ("a = [‘Raven’s talon’, “Fear”]", ["Raven’s talon", "Fear"]),
        ("a = { “Power fist” = “x2”, b = 1 }", {"Power fist": "x2", "b": 1}),
        ("a = “Heavy 1, Blast (3”), Pinning”", "Heavy 1, Blast (3”), Pinning"),
        ("a = “Deep strike (9\\”)”", 'Deep strike (9")'),
        ('a = ["Explodes (6+, 6", D3)", "Fear"]', ['Explodes (6+, 6", D3)', "Fear"]),
        ('a = { M = "7"", R = "12"-60"" }', {"M": '7"', "R": '12"-60"'}),
        ('a = { M = 7", Sv = 3+, Inv = 4++, S = +1 }', {"M": '7"', "Sv": "3+", "Inv": "4++", "S": "+1"}),
        ("a = ‘lists\\new.rosz’", "lists\\new.rosz"),
        ("\ufeff\xa0a\xa0=\xa0–3\u200b", -3),
        ("a = { True = True, b = FALSE }", {"True": True, "b": False}),
        ('a = "The “Wolves”, –1"', "The “Wolves”, –1"),
        ('a = """\n“one” = +1\n"""', "“one” = +1\n"),
        ("a = 1e+3", 1000),
    ],
)
def test_toml_is_read_as_it_was_meant(typed, meant):
    assert as_toml(typed, "file") == {"a": meant}


_AWKWARD = st.text("\"'“”‘’()\\#,=+.6 \n\xa0]}T", max_size=12)


@settings(max_examples=60)
@given(st.dictionaries(_AWKWARD, st.lists(_AWKWARD, max_size=3) | _AWKWARD, max_size=3), st.booleans())
def test_sound_strings_are_never_changed(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline)

    assert as_toml(text, "file") == tomllib.loads(text)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("rules = [“Bulky 2” “Fear”]", "Check its quotes, commas"),
        ("name = “The “Wolves””", "Check its quotes, commas"),
        ("S = x2", "Check its quotes, commas"),
        ('extends = "C:\\Users\\list.rosz"', "Put text that has a backslash"),
        ("version = 2", "That key or heading is given twice"),
    ],
)
def test_a_line_that_is_unclear_is_quoted_and_never_guessed_at(line, advice):
    with pytest.raises(BadInputError, match=rf"file: .*line 2.*{re.escape(line)} - {advice}"):
        as_toml(f"version = 1\n{line}\n", "file")


def test_a_strength_of_plus_one_without_quotes_is_not_a_strength_of_one():
    army = army_in(re.sub(r"(?m)^(Bolter = .*S = )4", r"\g<1>+1", ARMY).encode(), "list")

    assert datasheets(army)[0].models[0].weapons[0].modes[0].strength == Strength(add=1)


FORMS = {
    "utf-32": lambda text: text.encode("utf-32"),
    "two byte-order marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "curly quotes in a code page": lambda text: re.sub(r'= "([\w ]+)"', r"= “\1”", text).encode("cp1252"),
    "pasted from a page": lambda text: text.replace("\n", "\r\n\xa0\xa0").replace(" = ", "\xa0= ").encode("utf-16"),
    "capital keys": lambda text: re.sub(
        r"(?m)^\[*[a-z_.]+(?= =|\]\])", lambda key: key[0].upper().replace("_", "-"), text
    ).encode(),
    "quoted numbers": lambda text: re.sub(r"(?m)^(\w+) = (\d+|true)$", r'\1 = " \2 "', text).encode(),
}
SAMPLES = {
    "hh2": (army_in, ARMY),
    "hh3": (army_in, ARMY_HH3.replace("profiles.", "PROFILES.")),
    "wh40k8": (army_in, ARMY_40K),
    "table": (table_in, TABLE),
    "mission": (plan_in, MISSION),
}


@pytest.mark.parametrize("save", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(("read", "text"), SAMPLES.values(), ids=SAMPLES)
def test_a_file_is_the_same_however_it_is_saved(read, text, save):
    assert read(save(text), "file") == read(text.encode(), "file")


def test_tables_and_missions_take_values_as_they_are_printed():
    table = TABLE.replace("[14, 12.5]", '[14”, "12.5""]').replace("tank traps", " Tank  TRAPS")

    assert table_in(table.encode(), "file") == table_in(TABLE.encode(), "file")
    assert plan_in(MISSION.replace("[4]", "[4+]").encode(), "file") == plan_in(MISSION.encode(), "file")


def test_a_number_that_may_have_its_thousands_parted_is_refused():
    with pytest.raises(BadInputError, match=r"'points' must be a number .* not '1\.250'"):
        army_in(re.sub(r"points = \d+", 'points = "1.250"', ARMY).encode(), "list")


def test_a_mission_file_needs_no_extension_but_never_hides_a_mission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("dépôt", "only-war"):
        (tmp_path / name).write_text(MISSION)

    assert (mission_from("dépôt").text, mission_from("only-war")) == (MISSION, "only-war")


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("EXPLODES( 6+ ,6”,D3 )", 'Explodes (6+, 6", D3)'),
        ("psyker (Manifest 2, Deny 1)", "Psyker (manifest 2, deny 1)"),
        ("Hit modifier (–1), against [fly OR Not monster]", "Hit modifier (-1), against [FLY or not MONSTER]"),
        ("Aura=Re-roll hits (1), for friendly units within 6", 'Aura = Re-roll hits (1), for friendly units within 6"'),
        ("On wound (6+: ap -4 AND Damage d3)", "On wound (6+: AP -4 and damage D3)"),
        (
            "Power (6: ITSELF: Gains (Shell = Save modifier (+1)) until its next psychic PHASE)",
            "Power (6: itself: gains (Shell = Save modifier (+1)) until its next Psychic phase)",
        ),
    ],
)
def test_an_ability_is_the_same_in_any_case_and_spacing(typed, usual):
    assert ABILITIES.is_applied(typed)
    assert [each.effect for each in ABILITIES.effects(typed)] == [each.effect for each in ABILITIES.effects(usual)]


@pytest.mark.parametrize(
    ("text", "name", "hint"),
    [
        (ARMY.replace("Rapid Fire", "Rapid Fire, Pinnign"), "Pinnign", "Did you mean 'Pinning'?"),
        (ARMY.replace("Rapid Fire", "Rapid Fire, Rending"), "Rending", "It needs its value in brackets."),
        (ARMY.replace("Rapid Fire", "Rapid Fire, Phase Shift"), "Phase Shift", ""),
        (ARMY_40K.replace('"Infantry"', '"Infantrry"'), "The keyword INFANTRRY", "Did you mean 'INFANTRY'?"),
        (ARMY_HH3.replace('"Scout",', '"Scuot",'), "Scuot Trait", "Did you mean 'Scout'?"),
    ],
    ids=["misspelt", "no value", "unknown", "keyword", "trait"],
)
def test_a_rule_that_is_not_applied_says_if_it_looks_mistyped(text, name, hint):
    [use] = (use for use in rule_uses(army_in(text.encode(), "list")) if use.name == name)

    assert (use.applied, use.lacks) == (False, hint)


@pytest.mark.parametrize(
    ("read", "text", "key", "slip"),
    [
        (army_in, ARMY, "ruleset", "rulset"),
        (army_in, ARMY_40K, "Abilities", "Abilites"),
        (mission_in, MISSION, "kind", "kinnd"),
    ],
    ids=["ruleset", "abilities", "kind"],
)
def test_a_misspelt_key_gets_the_nearest(read, text, key, slip):
    with pytest.raises(BadInputError, match=f"no key '{slip}'. Did you mean '{key}'"):
        read(text.replace(f"{key} =", f"{slip} =").encode(), "file")


def test_traits_and_factions_that_the_rules_name_are_found_in_any_case():
    typed = ARMY_HH3.replace("Strategic", "STRATEGIC").replace("Legio Titanicus", "legio titanicus")

    titan = hh3_datasheets(army_in(typed.encode(), "list"))[1]

    assert titan.faction == "Legio Titanicus"
    assert "Strategic" in {trait for weapon in titan.models[0].weapons for trait in weapon.modes[0].traits}


def test_an_army_is_named_after_a_file_whose_name_is_in_a_code_page():
    unnamed = ARMY.replace('name = "Line company"', "")

    assert army_in(unnamed.encode(), "L\udce9gion.toml").name == "L?gion"


WRONG_KINDS = {
    "pdf": (army_in, b"%PDF-1.7\n\xe2\xe3", "a PDF.*Export the list"),
    "word": (army_in, zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "document.*plain text"),
    "rich text": (table_in, b"{\\rtf1\\ansi size = [72, 48]}", "document.*plain UTF-8 text"),
    "part of a page": (army_in, b"<h2>Praetor</h2><p>120 pts</p>", "HTML export.*Export the list"),
    "text with a sum": (army_in, b"Praetor [120]\nTotal = 120\n", "text export.*Export the list"),
    "zip of a zip": (army_in, zipped({"a.rosz": zipped({"a.ros": ""})}), "Unzip it"),
    "other edition": (army_in, b'<roster gameSystemName="Kill Team"/>', "'Kill Team'.*export it as .rosz"),
    "record": (army_in, b'{"format":"wartable record","version":1}', "wartable replay"),
    "a table in utf-16 with no mark": (table_in, "width = 48".encode("utf-16-be"), "Save it as UTF-8"),
    "utf-16 with no mark": (army_in, ARMY.encode("utf-16-le"), "Save it as UTF-8"),
    "table as army": (army_in, TABLE.encode(), "a table file, not an army file"),
    "mission as army": (army_in, MISSION.encode(), "a mission file, not an army file"),
    "army as table": (table_in, ARMY.encode(), "an army file, not a table file"),
    "army as mission": (mission_in, ARMY.encode(), "an army file, not a mission file"),
    "roster as mission": (mission_in, zipped({"a.ros": ""}), "a roster, not a mission"),
}


@pytest.mark.parametrize(("read", "content", "advice"), WRONG_KINDS.values(), ids=WRONG_KINDS)
def test_a_file_of_the_wrong_kind_says_what_to_give_instead(read, content, advice):
    with pytest.raises(BadInputError, match=f"^mine: .*{advice}"):
        read(content, "mine")


def test_what_an_archiver_adds_to_a_zip_is_left_out():
    packed = zipped({"lists/mine.toml": ARMY, "lists/.DS_Store": "x", "Desktop.ini": "x"})

    assert army_in(packed, "mine") == army_in(ARMY.encode(), "mine")


@pytest.fixture
def house_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / "house-rules").mkdir()
    return tmp_path / "house-rules"


@pytest.mark.parametrize("name", ["defences", "Defences.TOML", "defences.toml.txt"])
def test_a_house_rule_is_read_however_it_is_named_and_typed(house_rules, name):
    typed = 'From-the-Book = "True"\nplanetstrike = [“quad–gun  emplacement”]\nSTRONGHOLD_ASSAULT = ["bunker"]\n'
    (house_rules / name).write_text(f'{typed}defence_lines = "3"', encoding="utf-16")
    (house_rules / "defences.toml.bak").write_text("not read")

    assert STOCK.current() == (
        '{"planetstrike":["Quad-gun Emplacement"],"stronghold_assault":["Bunker"],'
        '"defence_lines":3,"from_the_book":true}'
    )


def test_two_files_for_one_house_rule_are_refused(house_rules):
    for name in ("defences.toml", "defences.txt"):
        (house_rules / name).write_text("#")

    with pytest.raises(BadInputError, match=r"both stand for defences\.toml"):
        STOCK.current()


@pytest.mark.parametrize(
    ("rules", "old", "new", "cause"),
    [
        (STAND_INS, "count = 10", "cuont = 10", "sentries: models: There is no key 'cuont'. Did you mean 'count'?"),
        (DrawMap("blitz").file, '"west"', '"wesst"', "edges: There is no choice 'wesst'. Did you mean 'west'?"),
    ],
)
def test_a_slip_in_a_house_rule_is_named(house_rules, rules, old, new, cause):
    shipped = resources.files(rules.package).joinpath(rules.file).read_text("utf-8")
    (house_rules / rules.file).write_text(shipped.replace(old, new), encoding="utf-8")

    with pytest.raises(BadInputError, match=re.escape(cause)):
        rules.current()
