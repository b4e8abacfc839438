"""The readers of files and values. To try one more, add it to READERS or PARSERS."""

import copy
import io
import itertools
import json
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from importlib import resources
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import typer
from msgspec.structs import replace

from fuzzing import mutation
from fuzzing.trial import Target, Trial
from wartable.armies.army import Army
from wartable.armies.army_writer import army_as_toml
from wartable.armies.bases import parse_base
from wartable.bots.random_bot import RandomBot
from wartable.campaigns import archive
from wartable.campaigns.journal import Campaign
from wartable.campaigns.kinds import KINDS
from wartable.campaigns.reports import report
from wartable.campaigns.running import between_bots, chart_in
from wartable.campaigns.spreadsheet import as_csv
from wartable.cli.replay import replay
from wartable.dice import Dice
from wartable.engine.game import Game
from wartable.engine.missions.house_folder import FOLDER
from wartable.engine.setup import OwnMission
from wartable.errors import WartableError
from wartable.files import home_folder
from wartable.lab.runs import Run
from wartable.lab.saved import SavedRun
from wartable.rulesets import armies
from wartable.rulesets.odds import attack_odds
from wartable.rulesets.own_missions import read_mission
from wartable.rulesets.registry import RULESETS, mission_named, new_game, ruleset_of_mission, set_up
from wartable.store.database import FILE, Database
from wartable.store.games import GameStore
from wartable.table.table_file import read_table
from wartable.table.table_writer import table_as_toml
from wartable.table.terrain import Table
from wartable.web.server.games import Games

ROOT = Path(__file__).parents[2]
_SMALL_ARMIES = {"hh2": "armies/version-1", "hh3": "rulesets/hh3/skirmish", "wh40k8": "rulesets/wh40k8/patrol"}
_DECISIONS = 6


@cache
def small_army(ruleset: str) -> Army:
    """An army that is quick to set up."""
    return armies.load_army(ROOT / "tests" / f"{_SMALL_ARMIES[ruleset]}.toml")


def _begin(game: Game) -> None:
    for _ in range(_DECISIONS):
        if decision := game.decision:
            game.answer(RandomBot(1).decide(game.view(decision.player), decision))


def _use_army(army: Army) -> None:
    armies.in_full(army), armies.rule_uses(army), armies.check_army(army), armies.command_points(army)
    army_as_toml(army).encode()
    with suppress(WartableError):
        attack_odds(army, "1", army, str(len(army.units)))
    new_game(set_up([army, small_army(army.ruleset)], seed=1, table=Table()))


def _use_table(table: Table) -> None:
    table_as_toml(table)
    _begin(new_game(set_up([small_army("hh2")] * 2, seed=1, table=table)))


def _use_mission(mission: str | OwnMission, battlezone: str | None = None) -> None:
    fielded = [small_army(ruleset_of_mission(mission).id)] * mission_named(mission).players
    _begin(new_game(set_up(fielded, seed=1, mission=mission, battlezone=battlezone)))


def _use_record(path: Path) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(WartableError, typer.Exit):
        replay(path, html=path.with_suffix(".html"), audit=True, positions=True, as_json=True)
    with closing(Database(home_folder())) as database:
        games = Games(GameStore(database))
        game = games.adopt(path.read_bytes(), path.name)
        try:
            games.public_record(game)
        finally:
            games.delete(game)


def _use_database(path: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        shutil.copy(path, Path(home, FILE))
        with closing(Database(Path(home))) as database:
            store = GameStore(database)
            for game, use in itertools.product(store.listed(), (store.load, store.seats, store.record_file)):
                with suppress(WartableError):
                    use(game.id)


def _use_run(saved: SavedRun) -> None:
    run = Run(saved, saved.goal())
    _ = run.is_done, run.expected, run.batches[0].unapplied()


def _spoil_campaign(sample: bytes, chance: Random, _other: bytes) -> bytes:
    """With its checksum put right, or nothing behind that would be tried."""
    document = json.loads(sample)
    spoilt = mutation.spoil_tree(document["campaign"], chance)
    return json.dumps(document | {"campaign": spoilt, "checksum": archive.checksum(spoilt)}).encode()


def _read_campaign(path: Path) -> Campaign:
    return archive.imported(path.read_bytes(), path.name)


def _read_chart(kind: str, path: Path) -> Campaign:
    return between_bots(kind, seed=1, points=None, a_side=1, sides=2, chart=chart_in(path))


def _use_campaign(campaign: Campaign) -> None:
    report(campaign, 0), as_csv(campaign), archive.exported(campaign)


class Reader(NamedTuple):
    """A kind of file. Its samples are those of the project's files, and of the docs' examples, that it accepts."""

    name: str
    suffixes: tuple[str, ...]
    spoil: Callable[[bytes, Random, bytes], bytes]
    read: Callable[[Path], Any]
    use: Callable[[Any], object]
    """What a player would do next with a file that is accepted."""


READERS = (
    Reader("army file", (".toml",), mutation.spoil_toml, armies.load_army, _use_army),
    Reader("roster", (".ros", ".json"), mutation.spoil_roster, armies.load_army, _use_army),
    Reader("table file", (".toml",), mutation.spoil_toml, read_table, _use_table),
    Reader("mission file", (".toml",), mutation.spoil_toml, read_mission, _use_mission),
    Reader("record", (".record",), mutation.spoil_json_lines, Path, _use_record),
    Reader("database", (".sqlite",), mutation.spoil_in_place, Path, _use_database),
    Reader("saved run", (".run",), mutation.spoil_json_lines, SavedRun.open, _use_run),
    Reader("campaign", (".json",), _spoil_campaign, _read_campaign, _use_campaign),
    *(
        Reader(f"{key} file", (".toml",), mutation.spoil_toml, partial(_read_chart, key), _use_campaign)
        for key, kind in KINDS.items()
        if kind.chart
    ),
)
PARSERS: tuple[Callable[[str], object], ...] = (
    lambda text: Dice.parse(text).mean,
    partial(parse_base, usual_height=1),
)
"""Those of single values. The rulesets' own are reached through a model's or a weapon's profile."""


@contextmanager
def targets(folder: Path, more_samples: Sequence[Path]) -> Iterator[dict[str, Target]]:
    """Every reader, by name. Files are written in a folder."""
    files = [path for place in (ROOT / "src", ROOT / "tests", *more_samples) for path in sorted(place.rglob("*.*"))]
    files += _examples_in_the_docs(folder)
    found: dict[str, Target] = {}
    for reader in READERS:
        samples = [path.read_bytes() for path in files if path.suffix in reader.suffixes and _accepts(reader, path)]
        found[reader.name] = partial(_file_trial, reader, samples, folder / "input")
    yield found | {"house rules": _house_rules_trial, "value": _value_trial, "ability": _ability_trial}


def _examples_in_the_docs(folder: Path) -> Iterator[Path]:
    for page in sorted(ROOT.glob("docs/*.md")):
        for number, example in enumerate(re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)):
            (path := folder / f"{page.stem}-{number}.toml").write_text(example, "utf-8")
            yield path


def _accepts(reader: Reader, path: Path) -> bool:
    with suppress(WartableError):
        reader.read(path)
        return True
    return False


def _file_trial(reader: Reader, samples: Sequence[bytes], path: Path, chance: Random) -> Trial:
    sample, other = chance.choices(samples, [1 / (len(each) + 2000) for each in samples], k=2)
    content = mutation.spoil_bytes(sample, chance) if chance.random() < 0.1 else reader.spoil(sample, chance, other)
    path.write_bytes(content)
    return Trial(content, lambda: reader.use(reader.read(path)))


def _house_rules_trial(chance: Random) -> Trial:
    users: list[tuple[Any, str, str | None]] = []
    for ruleset in RULESETS.values():
        users += [(rules, each.id, None) for each in ruleset.missions.values() for rules in each.house_rules]
        first = next(iter(ruleset.missions.values()))
        for zone in ruleset.battlezones.values():
            users += [(rules, first.id, zone.id) for rules in zone.over(first).house_rules]
    rules, mission, battlezone = chance.choice(users)
    sample = resources.files(rules.package).joinpath(rules.file).read_bytes()
    content, path = mutation.spoil_toml(sample, chance, sample), home_folder() / FOLDER / rules.file

    def attempt() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        try:
            _use_mission(mission, battlezone)
        finally:
            path.unlink()

    return Trial(f"# {rules.file}, in {battlezone or mission}\n".encode() + content, attempt)


@cache
def _printed(ruleset: str) -> dict[str, list[str]]:
    """The texts in a ruleset's starters, under each key."""
    texts: dict[str, set[str]] = {}
    for army in armies.starter_armies(ruleset).values():
        for holder, key, under in mutation.places(tomllib.loads(army_as_toml(army))):
            if isinstance(holder[key], str | int):
                texts.setdefault(under, set()).add(str(holder[key]))
    return {key: sorted(each) for key, each in texts.items()}


def _spoilt_text(ruleset: str, key: str, chance: Random) -> str:
    text, other = chance.choices(_printed(ruleset).get(key, [""]), k=2)
    return mutation.spoil_words(text, chance, other)


def _value_trial(chance: Random) -> Trial:
    """One cell of a profile."""
    army = copy.deepcopy(small_army(ruleset := chance.choice(sorted(RULESETS))))
    rows = [model.profile for unit in army.units for model in unit.models if model.profile]
    row = chance.choice([*rows, *(mode.profile for modes in army.weapons.values() for mode in modes)])
    column = chance.choice(sorted(row))
    row[column] = text = _spoilt_text(ruleset, column, chance)

    def attempt() -> None:
        for parse in PARSERS:
            with suppress(WartableError):
                parse(text)
        _use_as_a_file(army)

    return Trial(f"{ruleset}: {column} = {text}".encode(), attempt)


def _ability_trial(chance: Random) -> Trial:
    """A special rule's name, or the phrases of an ability."""
    army = small_army(ruleset := chance.choice(sorted(RULESETS)))
    rule = _spoilt_text(ruleset, "rules", chance)
    first = replace(army.units[0], rules=(*army.units[0].rules, rule))
    return Trial(f"{ruleset}: {rule}".encode(), partial(_use_as_a_file, replace(army, units=(first, *army.units[1:]))))


def _use_as_a_file(army: Army) -> None:
    armies.validate(read := armies.army_in(army_as_toml(army).encode(), "army"))
    _use_army(read)
