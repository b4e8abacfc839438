import re

import pytest

from tests.rulesets.own_missions.files import EXAMPLE, MANUAL, SAMPLES, written
from wartable.errors import BadInputError
from wartable.rulesets.own_missions import mission_in
from wartable.rulesets.registry import RULESETS

REACTOR = (SAMPLES / "reactor.toml").read_text(encoding="utf-8")
HH3 = (SAMPLES / "hh3-take-and-hold.toml").read_text(encoding="utf-8")
CONCEALED = '"Concealed Deployment"'


@pytest.mark.parametrize(
    ("text", "was", "now", "message"),
    [
        (EXAMPLE, "version = 1", "version = 2\nnew = 1", "version 2 mission file"),
        (EXAMPLE, 'ruleset = "wh40k8"', "", "'ruleset' is missing. Choose from: hh2, hh3, wh40k8"),
        (EXAMPLE, "briefing", "breifing", "no key 'breifing'. Did you mean 'briefing'?"),
        (EXAMPLE, "Dawn Raid", "Dawn Riad", "rules 1: There is no kind 'Dawn Riad'. Did you mean 'Dawn Raid'? Choose"),
        (EXAMPLE, "points = 3", "point = 3", "scoring 1: Hold Markers: There is no key 'point'. Did you mean 'points'"),
        (EXAMPLE, "points = 3", "points = 300", "'points' takes a whole number from 1 to 20"),
        (EXAMPLE, "points = 3", "points = 2.5", "'points' takes a whole number"),
        (EXAMPLE, "rounds = 4", "rounds = 0", "'rounds' takes a whole number from 1 to 10"),
        (EXAMPLE, "rounds = 4", "rounds = 10", "'rounds' and 'further_rounds' come to 11"),
        (EXAMPLE, "[4]", "[7]", "'further_rounds' takes a whole number from 2 to 6"),
        (EXAMPLE, "[24, 28]", "[24, 58]", "objectives 1: Fixed Marker: 'at' has [24, 58], off the table"),
        (EXAMPLE, "[72, 10]", "[72, 40]", "'zones' overlap"),
        (EXAMPLE, "[72, 0], [72, 10], [0, 10]", "[2, 0], [2, 2]", "zones 1: 'outline' is too small"),
        (EXAMPLE, '["north"]', '["nort"]', "zones 2: There is no edges 'nort'. Did you mean 'north'?"),
        (EXAMPLE, "rounds = 4", 'map = "Dawn of War"', "both a 'map' and 'zones'"),
        (EXAMPLE, "The Pumping", r"\u001b[2J", "'name' has a character that cannot be shown"),
        (EXAMPLE, CONCEALED, '"dawn raid"', "rules 2: 'Dawn Raid' is there already"),
        (EXAMPLE, CONCEALED, CONCEALED + ', {kind = "Reserves", side = "defender"}', "the Defender cannot have both"),
        (EXAMPLE, "Hold Markers", "Linebreaker", "one way to score the markers, not 0: Hold Markers"),
        (HH3, "objectives =", "#", "'Hold Markers' has no markers to score"),
        (HH3, "count = 2,", "count = 8}, {kind = 'Placed Markers', count = 1,", "places 9 markers"),
        (HH3, "version = 1", "further_rounds = [4]", "fixed length. Remove 'further_rounds'"),
        (HH3, "version = 1", "victory = 'Survival'", "victory: this style of mission has none"),
        (REACTOR, '["north"]', '["east"]', "one each, and opposite"),
        (REACTOR, REACTOR[REACTOR.index("[[scoring]]") :], "", "nobody can score. Add 'scoring', from: Sector Control"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_and_the_key(text, was, now, message):
    assert was in text
    with pytest.raises(BadInputError, match=f"^mine.toml: .*{re.escape(message)}"):
        written(text.replace(was, now))


def test_a_file_from_notepad_reads_the_same():
    assert mission_in(EXAMPLE.replace("\n", "\r\n").encode("utf-16"), "mine.toml") == written(EXAMPLE)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_manual_has_every_map_part_and_setting(ruleset):
    section = "".join(each for each in MANUAL.split("### ") if each.startswith(f"`{ruleset.id}`"))
    for style in ruleset.kit.styles:
        offers = [*style.objectives.items(), *style.scoring.items(), *style.rules.items(), *style.victory.items()]
        words = [*style.maps, *(word for kind, offer in offers for word in (kind, *map("`{}`".format, offer.settings)))]
        assert [word for word in words if word not in section] == []
