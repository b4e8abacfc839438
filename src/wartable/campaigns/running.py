"""A whole campaign, played by bots."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from wartable import files
from wartable.bots.registry import DEFAULT_BOT
from wartable.campaigns.answers import Result, Venue
from wartable.campaigns.briefings import Effect, briefing
from wartable.campaigns.charter import ORGANISER, Charter, Commander
from wartable.campaigns.fighting import fought_by_bots, result_of
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.founding import found
from wartable.campaigns.journal import Campaign
from wartable.campaigns.kinds import kind_named
from wartable.campaigns.mustering import muster
from wartable.campaigns.position import Position
from wartable.campaigns.secretary import enter
from wartable.errors import BadInputError


class CampaignBattle(Struct, frozen=True):
    """One battle of a campaign. Its sides, their commanders and their Victory Points are in the same order."""

    round: int
    stage: str
    mission: str
    sides: tuple[int, ...]
    commanders: tuple[tuple[str, ...], ...]
    winner: int | None
    """A side of the campaign."""
    vp: tuple[int, ...] | None
    rules: tuple[Effect, ...]


class CampaignResult(Struct, frozen=True):
    """How a campaign went."""

    kind: str
    seed: int
    sides: tuple[str, ...]
    winner: int | None
    verdict: str
    battles: tuple[CampaignBattle, ...]


def run_campaign(
    kind: str, *, seed: int, points: int | None = None, a_side: int = 1, sides: int = 2, file: str | Path | None = None
) -> CampaignResult:
    """Have bots play a whole campaign with starter armies. `file` is a tree, a matrix or a map of your own."""
    *_, campaign = battle_by_battle(between_bots(kind, seed, points, a_side, sides, chart_in(file)))
    return summed_up(campaign)


def chart_in(file: str | Path | None) -> tuple[str, str] | None:
    """The text and the name of a tree's, a matrix's or a map's file, if one is named."""
    if file is None:
        return None
    return files.as_text(files.read_bytes(Path(file), files.LARGEST_TOML), str(file)), str(file)


def between_bots(
    kind: str, seed: int, points: int | None, a_side: int, sides: int, chart: tuple[str, str] | None
) -> Campaign:
    """A new campaign, with so many bots on each of so many sides."""
    chosen = kind_named(kind)
    for what, count, least, most in (
        ("sides", sides, 2, chosen.most_sides),
        ("a side", a_side, 1, chosen.most_in_a_team),
    ):
        if not least <= count <= most:
            wanted = most if least == most else f"{least} to {most}"
            raise BadInputError(f"The {chosen.name} is for {wanted} {what}, not {count}.")
    titles = [each.removesuffix("s") for each in chosen.sides] or [f"Warlord {side + 1}" for side in range(sides)]
    commanders = [
        Commander(title + f" {number + 1}" * (a_side > 1), side, DEFAULT_BOT)
        for side, title in enumerate(titles)
        for number in range(a_side)
    ]
    return found(kind, f"{chosen.name} between bots", commanders, seed=seed, points=points, chart=chart)


def battle_by_battle(campaign: Campaign, warn: Callable[[str], object] = lambda _: None) -> Iterator[Campaign]:
    """A campaign of bots as it is now, and then after each battle. `warn` is told what is amiss with an army."""
    yield campaign
    while due := Position(campaign).due:
        campaign = enter(campaign, due[0].key, _fight(campaign.charter, due[0], warn), ORGANISER)
        yield campaign


def summed_up(campaign: Campaign) -> CampaignResult:
    """A campaign that has ended."""
    charter, position = campaign.charter, Position(campaign)
    assert position.verdict is not None, "bots answer all that is not a battle"
    rounds: dict[str, int] = {}
    battles = tuple(
        _battle(charter, rounds.setdefault(asked.stage, len(rounds) + 1), asked.stage, asked.question, asked.answer)
        for asked in position.course.asked.values()
        if isinstance(asked.question, Fixture) and isinstance(asked.answer, Result)
    )
    return CampaignResult(charter.kind, charter.seed, charter.sides, *position.verdict, battles)


def _fight(charter: Charter, fixture: Fixture, warn: Callable[[str], object]) -> Result:
    setup, warnings = muster(charter, fixture)
    for warning in warnings:
        warn(warning)
    return result_of(fought_by_bots(setup).battle, fixture, Venue.BOTS)


def _battle(charter: Charter, number: int, stage: str, fixture: Fixture, result: Result) -> CampaignBattle:
    sides = [charter.commanders[team[0]].side for team in fixture.teams]
    order = sorted(range(2), key=sides.__getitem__)
    return CampaignBattle(
        number,
        stage,
        fixture.mission,
        tuple(sorted(sides)),
        tuple(tuple(map(charter.name_of, fixture.teams[team])) for team in order),
        None if result.winner is None else sides[result.winner],
        tuple(result.vp[team] for team in order) if result.vp else None,
        briefing(fixture, charter).effects,
    )
