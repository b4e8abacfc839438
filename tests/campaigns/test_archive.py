"""The sample is a file that an earlier release wrote. It is never made again: whatever changes, it must still open."""

import csv
import hashlib
import io
import json
from pathlib import Path

import pytest

from tests.campaigns.club import Club
from wartable.campaigns.amending import amend
from wartable.campaigns.answers import Chosen, Paired, Result, Rolled
from wartable.campaigns.archive import exported, imported
from wartable.campaigns.charter import Commander
from wartable.campaigns.spreadsheet import as_csv
from wartable.errors import BadInputError

SAMPLE = Path(__file__).with_name("samples").joinpath("version-1.json").read_text(encoding="ascii")
CAMPAIGN = imported(SAMPLE.encode(), "the sample")


def rewritten(change):
    """The sample as another program might write it: changed, but with a checksum that agrees."""
    document = json.loads(SAMPLE)
    change(document["campaign"])
    document["checksum"] = hashlib.sha256(json.dumps(document["campaign"], sort_keys=True).encode()).hexdigest()
    return json.dumps(document)


def first_unit(campaign):
    return campaign["charter"]["commanders"][0]["army"]["units"][0]


def first_model(campaign):
    return first_unit(campaign)["models"][0]


def test_the_version_1_sample_stands_where_it_stood():
    club = Club(hands=False)
    club.campaign = CAMPAIGN

    assert {type(entry.answer) for entry in CAMPAIGN.journal} == {Chosen, Rolled, Paired, Result, type(None)}
    assert (club.report().stage, club.report().set_aside, len(club.report().corrections)) == ("Round 2", (), 3)
    assert [row[:2] for row in club.rows("Sides")] == [("Loyalists", 0), ("Traitors", 1)]
    assert [row[1:3] for row in club.rows("Injuries")] == [
        ("Legion Praetor", "Badly Hurt"),
        ("Evander Garrius", "Mortally Wounded"),
    ]
    assert [row[:2] for row in club.rows("Your Stratagems", 0)] == [
        ("The First Cut", "Left"),
        ("Forced March", "Spent"),
    ]
    assert CAMPAIGN.charter.commanders[0].army.name == "Caf\u00e9 guard"


@pytest.mark.parametrize(
    "content",
    [
        exported(CAMPAIGN),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        json.dumps(json.loads(SAMPLE), indent="\t", sort_keys=True, ensure_ascii=False).encode("cp1252"),
    ],
    ids=["exported", "byte order mark", "UTF-16 and CRLF", "re-indented"],
)
def test_a_file_opens_however_it_has_been_saved(content):
    assert imported(content, "club.json") == CAMPAIGN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "the file is empty"),
        (SAMPLE[: len(SAMPLE) // 2], "cut off or damaged"),
        (SAMPLE.replace("Loken", "Luken"), "edited or damaged"),
        (SAMPLE.replace('"version": 1', '"version": 99'), "version 99.*Upgrade"),
        (SAMPLE.replace('"checksum"', '"check"'), "cut off or damaged"),
        ('{"format": "wartable record", "version": 1}', "not a campaign's file"),
        ('ruleset = "hh2"', "not a campaign's file"),
        ("[" * 100_000, "not a campaign's file"),
        (rewritten(lambda it: it["charter"].update(kind="crusade")), "no kind of campaign 'crusade'"),
        (rewritten(lambda it: it["charter"].update(seed="one")), r"damaged.*charter\.seed"),
        (rewritten(lambda it: it["charter"]["commanders"][1].update(bot="os:Bot")), "no bot 'os:Bot'"),
        (rewritten(lambda it: it["charter"].update(house_rules=[["seize-the-moment.toml", "{"]])), "seize-the-moment"),
        (rewritten(lambda it: it["journal"][2].update(by=6)), "entry 3 is by nobody"),
        (rewritten(lambda it: first_model(it)["profile"].update(T="tough")), "Dorn's army.*tough"),
        (rewritten(lambda it: first_model(it).update(count=10**9)), "Dorn's army.*limit"),
        (rewritten(lambda it: first_unit(it).update(parent=1)), "Dorn's army.*not in the army"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(text, cause):
    with pytest.raises(BadInputError, match=rf"^club\.json: .*{cause}"):
        imported(text.encode(), "club.json")


def test_the_spreadsheet_has_what_is_public_and_keeps_names_as_text():
    text = as_csv(amend(CAMPAIGN, 1, Commander('=SUM(1,"2")', 0, own_dice=True), 1)).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))

    assert ['\'=SUM(1,"2")', "Loyalists", "1"] in [row[:3] for row in rows]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert ["Round 1", "Dorn declares Forced March."] in rows
    assert "First Cut" not in text
