"""What the examples take for granted: a player's files, a saved run and a club's campaign."""

import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace

from tests.manual.pages import ROOT, fenced
from wartable import load_army, new_game, set_up, write_record
from wartable.armies.army_writer import army_as_toml
from wartable.campaigns import secretary
from wartable.campaigns.answers import Result
from wartable.campaigns.archive import exported
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.founding import found
from wartable.campaigns.kinds import kind_named
from wartable.cli.campaign.desk import Desk, opened_store
from wartable.files import home_folder
from wartable.lab.batch import Batch
from wartable.lab.saved import Goal, SavedRun

ID, SECRET = "3f9a1c", "5be0c1d2"
"""What the examples call a run or a campaign, and Ann's link."""


@cache
def _army(starter, *units):
    """Some of a starter's units, each under the name after its colon if it has one."""
    army = load_army(starter)
    named = {unit.name: unit for unit in army.units}
    kept = [replace(named[each.partition(": ")[0]], name=each.rpartition(": ")[2]) for each in units]
    return replace(army, units=tuple(kept) or army.units)


def _mine():
    return _army("imperial-fists-1000", "Praetor", "First Tactical Squad: Tactical", "Third Tactical Squad: Tactical 2")


def _theirs():
    return _army("sons-of-horus-2000", "Praetor", "Tartaros Terminator Squad", "First Despoiler Squad: Command Squad")


def _army_file(army):
    return army_as_toml(army).encode()


def _zipped_roster():
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        archive.write(ROOT / "tests" / "web" / "samples" / "patrol.ros", "patrol.ros")
    return content.getvalue()


_CONTENTS = {
    ("my-legion.rosz",): _zipped_roster,
    ("mine.rosz", "my-list.rosz", "changed.rosz"): lambda: _army_file(_mine()),
    ("theirs.ros", "theirs.rosz"): lambda: _army_file(_theirs()),
    ("a.ros", "b.ros", "c.ros", "d.ros"): lambda: fenced("armies-40k.md", "toml")[0].encode(),
    ("my-titans.toml",): lambda: fenced("armies-hh3.md", "toml")[0].encode(),
    ("legion.rosz",): lambda: _army_file(_army("legion-battle-company")),
    ("pumping-station.toml",): lambda: fenced("own-missions.md", "toml")[0].encode(),
    ("FOLDER/game.gst",): lambda: b'<gameSystem name="Warhammer 40,000 8th Edition"/>',
}


def lay_out_files(text):
    """Write those that an example names. An army file can stand for a roster, since a file's name means nothing."""
    for names, content in _CONTENTS.items():
        for path in (Path(name) for name in names if Path(name).parts[0] in text):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content())
    if "replay battle.record" in text:
        write_record(new_game(set_up([_mine(), _theirs()], seed=1)).record(), Path("battle.record"))
    if "import club.json" in text:
        Path("club.json").write_bytes(exported(_club()))
    if ID in text:
        (runs := home_folder() / "runs").mkdir(parents=True)
        SavedRun.create(runs / f"{ID}.run", [Batch((_mine(), _theirs()), ("greedy",) * 2, 1)], "ab", Goal(100, None))


def in_the_club(words):
    """Store the campaign as far on as a command needs it, and give the command with the real id and secret."""
    number = next((int(word) for word in words if word.isdigit()), None)
    with opened_store() as store:
        desk = Desk(store, store.add(_club()))
        while number and not any(desk.numbers[each.key] == number for each in desk.report.matters):
            _answer(desk, next(each for each in desk.report.matters if each.is_awaited))
        if number and {"correct", "strike"} & set(words):
            _answer(desk, desk.matter(number))
        real = {ID: desk.id, SECRET: next(link.secret for link in store.links(desk.id) if link.reader == 0)}
    return [real.get(word, word) for word in words]


def _club():
    commanders = (
        Commander("Ann", 0, own_dice=True),
        Commander("Bob", 0),
        Commander("Cy", 1),
        Commander("Di", 1, "greedy"),
    )
    return found("cthonia", "Club nights", commanders, seed=1, options=kind_named("cthonia").usual_options)


def _answer(desk, matter):
    if matter.can_leave_to_chance:
        desk.change(lambda campaign: secretary.leave_to_chance(campaign, matter.key, ORGANISER))
    else:
        desk.enter(matter, Result(0, (7, 5)), correcting=False)
