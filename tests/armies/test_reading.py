import io
import json
import zipfile
from pathlib import Path

import pytest

from wartable.armies.limits import LARGEST_FILE
from wartable.armies.reading import read_list
from wartable.armies.roster import Profile, Rule
from wartable.errors import BadInputError

ARMY_FILE = Path(__file__).with_name("version-1.toml")
XML = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Æther" gameSystemId="id" gameSystemName="Game" xmlns="http://www.battlescribe.net/schema/rosterSchema">
<forces><force name="Outer"><forces><force name="Inner" catalogueName="Book"><selections>
  <selection name="  Squad " type="unit" number="1">
    <costs><cost name=" Pts" value="10.0"/></costs>
    <categories><category name="Infantry" primary="false"/><category name="Troops" primary="true"/></categories>
    <rules><rule name="Stubborn"><description>Stays.</description></rule><rule name="Gone" hidden="true"/></rules>
    <selections><selection name="Trooper" type="model" number="9"><selections/><profiles>
      <profile name="Trooper" typeName=" Unit"><characteristics>
        <characteristic name="M">7</characteristic><characteristic name="T"/>
      </characteristics></profile>
    </profiles></selection></selections>
  </selection>
</selections></force></forces></force></forces></roster>"""
SCHEMA_2_01 = XML.replace("typeName", "profileTypeName").replace('"M">7</characteristic>', '"M" value="7"/>')
TROOPER = {"name": "Trooper", "typeName": "Unit", "characteristics": [{"name": "M", "$text": 7}, {"name": "T"}]}
SQUAD = {
    "name": "Squad",
    "type": "unit",
    "costs": [{"name": "Pts", "value": 10}],
    "categories": [{"name": "Infantry", "primary": False}, {"name": "Troops", "primary": True}],
    "rules": [{"name": "Stubborn", "description": "Stays."}, {"name": "Gone", "hidden": True}],
    "selections": [{"name": "Trooper", "type": "model", "number": 9, "profiles": [TROOPER]}],
}
FORCES = [{"name": "Outer", "forces": [{"name": "Inner", "catalogueName": "Book", "selections": [SQUAD]}]}]
JSON = json.dumps({"roster": {"name": "Æther", "gameSystemId": "id", "gameSystemName": "Game", "forces": FORCES}})


def zipped(*contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.ros", content)
    return packed.getvalue()


def saved(folder, content):
    path = folder / "list.txt"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


ROSTERS = {
    "xml": XML,
    "schema 2.01": SCHEMA_2_01,
    "zip": zipped(XML),
    "utf-16": XML.encode("utf-16"),
    "byte-order mark": XML.encode("utf-8-sig"),
    "json": JSON,
}


@pytest.mark.parametrize("content", ROSTERS.values(), ids=ROSTERS)
def test_every_kind_of_roster_gives_the_same_tree(tmp_path, content):
    roster = read_list(saved(tmp_path, content))

    _, inner = roster.all_forces()
    squad, trooper = inner.selections[0].walk()
    assert (roster.name, roster.game_system_id, roster.game_system, inner.catalogue) == ("Æther", "id", "Game", "Book")
    assert (squad.name, squad.type, squad.number, squad.costs) == ("Squad", "unit", 1, {"Pts": 10})
    assert (squad.categories, squad.primary_category) == (("Infantry", "Troops"), "Troops")
    assert squad.rules == (Rule("Stubborn", "Stays."),)
    assert (trooper.number, trooper.profiles) == (9, (Profile("Trooper", "Unit", {"M": "7", "T": ""}),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_army_file_is_the_same_as_windows_saves_it(tmp_path, encoding):
    content = ARMY_FILE.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)

    assert read_list(saved(tmp_path, content)) == read_list(ARMY_FILE)


def test_an_army_file_is_the_same_with_carriage_returns_for_line_ends(tmp_path):
    content = ARMY_FILE.read_bytes().replace(b"\n", b"\r")

    assert read_list(saved(tmp_path, content)) == read_list(ARMY_FILE)


@pytest.mark.parametrize("name", ["附幢廉缸", "Легион", "ñ¿", "†"])
def test_utf_8_is_never_taken_for_a_code_page(tmp_path, name):
    content = ARMY_FILE.read_text(encoding="utf-8").replace("é", "e").replace("Line company", name)

    assert read_list(saved(tmp_path, content)).name == name


REFUSED = {
    "empty": (" \n", "empty"),
    "cut-off xml": (XML[:400], "cut off"),
    "cut-off json": (JSON[:100], "cut off"),
    "cut-off zip": (zipped(XML)[:100], "cut off"),
    "cut-off toml": ('ruleset = "hh', "cut off"),
    "two rosters": (zipped(XML, XML), "holds 2 files"),
    "zip bomb": (zipped(b" " * (LARGEST_FILE + 1)), "unpacks to over 20 MB"),
    "entities": ('<!DOCTYPE roster [<!ENTITY a "aa">]><roster name="&a;"/>', "document type"),
    "catalogue": ('<catalogue name="Legions"/>', "catalogue"),
    "html": ("<!DOCTYPE html><html><body>Praetor</body></html>", "HTML export"),
    "text": ("++ Crusade [500Pts] ++\n\nPraetor [120Pts]: Bolter", "text export"),
    "other json": ('{"units": []}', "no roster in this file"),
    "damaged json": ('{"roster": {"forces": 3}}', "damaged"),
    "deep xml": ("<roster>" + "<forces><force>" * 2000 + "</force></forces>" * 2000 + "</roster>", "levels deep"),
    "deep json": ('{"roster":' + '{"forces":[' * 100 + "]}" * 100 + "}", "levels deep"),
    "deep toml": ("rules = " + "[" * 5000, "not valid TOML"),
    "huge number": (XML.replace('number="9"', 'number="1000000000"'), "number of 'Trooper'"),
    "vast cost": (XML.replace("10.0", "1e308"), "value of 'Pts'"),
    "endless cost": (XML.replace("10.0", "inf"), "value of 'Pts'"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(BadInputError, match=rf"list\.txt: .*{cause}"):
        read_list(saved(tmp_path, content))


def test_a_file_over_the_limit_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="over 20 MB"):
        read_list(saved(tmp_path, b"#" * (LARGEST_FILE + 1)))
