import json
import re
import shlex

import pytest
import typer

from wartable import run_campaign
from wartable.campaigns import running
from wartable.campaigns.answers import Result
from wartable.campaigns.kinds import KINDS
from wartable.cli import campaign as commands
from wartable.cli.campaign import desk, starting
from wartable.dice import derive_seed
from wartable.engine.record import read_record
from wartable.errors import BadInputError


class Terminal:
    """Commands as they are typed, where @Ann stands for the secret of Ann's link."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        words = [self.secret(word[1:]) if word.startswith("@") else word for word in shlex.split(line)]
        PARSER.main(words, standalone_mode=False)
        return self._capsys.readouterr().out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def secret(self, name):
        return next(link["secret"] for link in self.json("links club") if link["for"] == name)

    def number(self, words):
        return [each["number"] for each in self.json("show club")["matters"] if words in each["prompt"]][-1]

    def stored(self):
        with desk.opened_store() as store:
            return store.listed()


PARSER = typer.main.get_command(commands.app)


@pytest.fixture
def terminal(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return Terminal(capsys)


@pytest.fixture
def club(terminal):
    """Ann's battle with Cy is due, and is question 8."""
    terminal("new cthonia 'Club nights' --side Ann --side Cy --own-dice all --seed 1")
    terminal("choose club 1 'forced march' zeal --as @Ann")
    terminal("choose club 2 --none")
    terminal("choose club 4 march --as @Ann")
    terminal("choose club 5 --none")
    terminal("roll club 7 1")
    return terminal


@pytest.fixture
def _quick_battles(monkeypatch):
    def fight(charter, fixture, _warn):
        vp = tuple(derive_seed(charter.seed, fixture.key, team) % 3 for team in range(2))
        return Result(None if vp[0] == vp[1] else vp.index(max(vp)), vp)

    monkeypatch.setattr(running, "_fight", fight)
    monkeypatch.setattr(starting, "compile_geometry", lambda: None)


def test_every_command_has_json_and_an_example_that_parses():
    for group, prefix in ((PARSER, []), (PARSER.commands["correct"], ["correct"])):
        for name in group.commands.keys() - {"correct"}:
            command, start = group.commands[name], ["Example:", "wartable", "campaign", *prefix, name]
            words = shlex.split(command.epilog)

            assert words[: len(start)] == start
            assert command.make_context(name, [*words[len(start) :], "--json"]).params["as_json"]


def test_the_command_that_is_shown_answers_what_is_awaited(club):
    (awaited,) = (each for each in club.json("show club --as @Cy")["matters"] if each["is_awaited"])
    assert awaited["command"] in club("show club --as @Cy")

    told = club(awaited["command"].removeprefix("wartable campaign").replace("A-B", "3-7"))

    assert "Cy beat Ann 7-3" in told
    assert "Seize the Moment" in told


def test_a_briefing_has_the_mission_and_every_effect(club):
    (briefing,), printed = club.json("brief club"), club("brief club")

    assert briefing["synopsis"][0]["clauses"][0]["text"] in printed
    assert ("Ann", "Forced March") in [(each["whose"], each["name"]) for each in briefing["effects"]]
    assert all(text in printed for text in (briefing["mission"], *(each["effect"] for each in briefing["effects"])))


def test_a_typed_result_brings_injuries_and_its_correction_undoes_them(club):
    battle = club.number("Round 1: Ann v Cy")
    club("commander club cy --army sons-of-horus-1000 --as @Cy")
    club(f"result club {battle} --vp 7-3 --warlord cy=praet --unique 'ann=Evander Garrius' --achieved ann=undaunted")
    roll = club.number("Garrius")
    club(f"roll club {roll} 2 --as @Ann")
    assert "Badly Hurt" in club("show club")
    assert "Cy's Praetor" in club("show club")

    corrected = club.json(f"correct result club {battle} --vp 7-3 --winner cy --outright")

    assert corrected["sheets"][-1]["rows"] == []
    assert [each["number"] for each in corrected["set_aside"]] == [roll]
    assert "Cy beat Ann 3-7, outright" in club("show club --entries")
    assert club.json(f"strike club {roll}")["set_aside"] == []


def test_pairs_are_named_in_any_order_with_their_absentees(terminal):
    terminal("new onslaught Club --side Ann,Bob,Cy --side Di,Eve,Flo " + " ".join(f"--bot {x}" for x in "BCDEF"))
    terminal("choose club 1 --chance")

    told = terminal("pair club 7 eve ann bob flo cy di --forfeit bob --substitute 'eve=Old Tom'")
    corrected = terminal("correct pair club 7 --bye di")

    assert "Ann v Eve (substitute Old Tom); Bob (forfeit) v Flo; Cy v Di" in told
    assert "Ann v Eve; Bob v Flo; Cy v Di (bye)" in corrected


@pytest.mark.parametrize("reader", ["", "--as @Cy", "--as @Anyone"])
def test_nobody_else_is_shown_an_undeclared_stratagem(club, reader):
    def seen_when_ann_holds(stratagem):
        club("strike club 1")
        club(f"choose club 1 march {stratagem} --as @Ann")
        shown = club.json(f"show club {reader}") | {"corrections": None}
        return shown, re.sub(r".*(struck out|changed) '.*\n", "", club(f"show club --entries {reader}"))

    seen = seen_when_ann_holds("zeal")

    assert seen == seen_when_ann_holds("cut")
    assert club.secret("Ann") not in str(seen)
    assert "The First Cut" in club("show club --as @Ann")


REFUSALS = {
    "choose club 1 zeal": "a secret of Ann",
    "correct choose club 1 zeal --as @Cy": "a secret of Ann",
    "correct choose club 1 zeal --as @Ann": "Ask the organiser",
    "choose club 1": "one of the three",
    "result club 8 --vp 1-0 --as @Anyone": "can only look",
    "result club 8 --vp 1-0 --as nonsense": "no link of this campaign",
    "result club 8 --vp 1-0 --as ''": "no link of this campaign",
    "result club 8 --vp 7-3 --winner Cy": "cannot go to Cy",
    "result club 8 --vp 7-3 --draw": "cannot be a draw",
    "result club 8 --winner Ann": "Give both sides' Victory Points",
    "result club 8 --vp seven": "such as 7-3",
    "result club 8 --vp 1-0 --warlord Praetor": "an equals sign",
    "result club 8 --vp 1-0 --achieved Ann=glory": "no achievement 'glory'",
    "result club 8 --vp 1-0 --absent Zed=Praetor": "no commander 'Zed'",
    "correct result club 8 --vp 1-0": "no answer to correct",
    "roll club 8 4": r"Use: wartable campaign result \w+ 8",
    "roll club 7 4": "answered already",
    "correct roll club 7 7": "cannot show 7",
    "pair club 3 Ann": "two by two",
    "strike club 8": "none to strike out",
    "fight club 7": "is not a battle",
    "fight club 8 --army Ann=death-guard-1000": "is for wh40k8",
    "show club-of-others": "no campaign",
    "brief club 99": "no question 99",
    "commander club Cy --name Ann": "More than one commander",
    "commander club Cy --own-dice --as @Ann": "for Cy or the organiser",
    "delete club": "takes the id",
    "import absent.json": "cannot be read",
    "new onslaught X --side Ann": "once for each",
    "new tree X --side Ann,Bob --side Cy": "has one commander",
    "new onslaught X --side Ann --side Cy --bot Cy=clever": "no bot 'clever'",
    "new onslaught X --side Ann --side Cy --with magic": "no optional rule 'magic'",
    "file onslaught out.toml": "not fought over a file",
    "run tree --a-side 2": "is for 1 a side, not 2",
}


def test_a_refusal_gives_its_cause_and_changes_nothing(club):
    before = club.stored()

    for line, cause in REFUSALS.items():
        with pytest.raises(BadInputError, match=cause):
            club(line)
        assert club.stored() == before, line


def test_an_export_comes_back_whole_with_new_links_and_a_cut_one_is_refused(club, wartable, tmp_path):
    (kept,), secret = club.stored(), club.secret("Ann")
    club("export club club.json")
    club("export club club.csv")
    (tmp_path / "cut.json").write_bytes((tmp_path / "club.json").read_bytes()[:-40])
    club(f"delete {kept.id}")

    status, out, err = wartable("campaign", "import", "cut.json", "--json")
    assert (status, out, club.json("list")) == (2, "", [])
    assert "cut.json: the campaign is cut off" in err
    club("import club.json")
    assert [each.campaign for each in club.stored()] == [kept.campaign]
    assert club.secret("Ann") != secret
    assert "Zeal" not in (tmp_path / "club.csv").read_text("utf-8-sig")


def test_a_file_is_written_out_edited_and_fought_over(terminal, tmp_path):
    terminal("file tree ours.toml")
    path = tmp_path / "ours.toml"
    path.write_text(path.read_text("utf-8").replace("The Trap", "The [b]Snare\\u001b"), "utf-16")
    with pytest.raises(BadInputError, match="already"):
        terminal("file tree ours.toml")

    terminal("new tree Club --side Ann --side Bob --file ours.toml")

    assert "Attacker wins -> The [b]Snare\N{REPLACEMENT CHARACTER}" in terminal("show club")


def test_bots_fight_a_battle_that_is_due_and_its_record_agrees(club, small, tmp_path):
    shown = club.json(f"fight club 8 --army 'Ann={small}' --army 'Cy={small}' --record one.record --as @Cy")

    (result,) = (each["answer"] for each in shown["matters"] if each["number"] == 8)
    record = read_record(tmp_path / "one.record")
    assert (result["venue"], tuple(result["vp"])) == ("by bots", record.checkpoint.state.outcome.vp)
    assert "forced-march" in [rule.id for rule in record.setup.campaign_rules]


@pytest.mark.usefixtures("_quick_battles")
@pytest.mark.parametrize("arguments", [*KINDS, "onslaught --a-side 2", "map --sides 3"])
def test_bots_run_a_campaign_to_its_end_alike_each_time_and_store_nothing(terminal, tmp_path, arguments):
    ran = terminal.json(f"run {arguments} --seed 3")

    assert ran == terminal.json(f"run {arguments} --seed 3")
    assert ran["winner"] in (None, *range(len(ran["sides"])))
    assert ran["battles"][-1]["round"] > 1
    for battle in ran["battles"]:
        one, other = battle["vp"]
        assert battle["winner"] == (None if one == other else battle["sides"][other > one])
    assert not (tmp_path / "home").exists()


@pytest.mark.usefixtures("_quick_battles")
def test_a_run_is_told_can_be_saved_and_is_the_same_from_python(terminal):
    result = run_campaign("onslaught", seed=3, points=1000)

    told = terminal("run onslaught --seed 3 --points 1000 --save")

    assert result.verdict in told
    assert any(battle.rules for battle in result.battles)
    assert [terminal.json("show bots")[key] for key in ("winner", "points")] == [result.winner, 1000]


def test_a_mission_that_awaits_its_roll_is_said_to(terminal):
    terminal("new onslaught Club --side Ann --side Cy --own-dice all")
    for number in (1, 2, 4, 5):
        terminal(f"choose club {number} --none")

    assert "Ann v Cy: the mission: left to the dice." in terminal("show club")
