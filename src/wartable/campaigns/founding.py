"""Drawing up a campaign's charter, and checking one."""

from collections.abc import Sequence

from wartable.bots.registry import BOTS
from wartable.campaigns.charter import Charter, Commander
from wartable.campaigns.journal import Campaign
from wartable.campaigns.kinds import kind_named
from wartable.campaigns.names import check_name, check_names
from wartable.campaigns.secretary import with_bots_answering
from wartable.campaigns.system import Kind
from wartable.errors import BadInputError, unknown

MOST_POINTS = 100_000


def found(
    kind: str,
    name: str,
    commanders: Sequence[Commander],
    *,
    seed: int,
    points: int | None = None,
    options: Sequence[str] | None = None,
    chart: tuple[str, str] | None = None,
) -> Campaign:
    """A new campaign. `chart` is the text and the name of a tree's, a matrix's or a map's file.

    It keeps its own copy of that and of any house rules, so it goes on whatever becomes of the files.
    """
    chosen = kind_named(kind)
    if chart and not chosen.chart:
        raise BadInputError(f"{chart[1]}: the {chosen.name} is not fought over a file. Leave it out.")
    if chart and chosen.chart:
        chosen.chart.check(*chart)
    charter = Charter(
        name,
        kind,
        seed,
        chosen.sides or tuple(each.name for each in commanders),
        tuple(commanders),
        points,
        chosen.usual_options if options is None else tuple(dict.fromkeys(options)),
        chart[0] if chart else chosen.chart.shipped() if chosen.chart else "",
        tuple((each.file, each.current()) for each in chosen.house_rules),
    )
    check_charter(charter)
    return with_bots_answering(Campaign(charter))


def check_charter(charter: Charter) -> None:
    """Raise BadInputError, with the cause, unless a campaign can be played on it."""
    kind = kind_named(charter.kind)
    check_name(charter.name, "the campaign")
    check_names((each.name for each in charter.commanders), "commander")
    _check_sides(charter, kind)
    if charter.points is not None and not 1 <= charter.points <= MOST_POINTS:
        raise BadInputError(f"The points limit is from 1 to {MOST_POINTS:,}, not {charter.points}.")
    offered = [option.id for option in kind.options]
    for option in set(charter.options) - set(offered):
        raise (
            unknown("optional rule", option, offered) if offered else BadInputError(f"The {kind.name} has no options.")
        )
    for each in charter.commanders:
        if each.bot is not None and each.bot not in BOTS:
            raise unknown("bot", each.bot, BOTS)
        if each.army and each.army.ruleset != kind.ruleset:
            raise BadInputError(
                f"{each.name}'s army is for {each.army.ruleset}, and the {kind.name} for {kind.ruleset}."
            )
    if kind.chart:
        kind.chart.check(charter.chart, f"the campaign's {kind.chart.noun}")


def _check_sides(charter: Charter, kind: Kind) -> None:
    if not 2 <= len(charter.sides) <= kind.most_sides:
        wanted = "2" if kind.most_sides == 2 else f"2 to {kind.most_sides}"
        raise BadInputError(f"The {kind.name} is for {wanted} sides, not {len(charter.sides)}.")
    for each in charter.commanders:
        if each.side not in range(len(charter.sides)):
            raise BadInputError(f"{each.name} must be on one of the sides: {', '.join(charter.sides)}.")
    for side, title in enumerate(charter.sides):
        if not 1 <= (size := len(charter.team(side))) <= kind.most_in_a_team:
            wanted = "one commander" if kind.most_in_a_team == 1 else f"1 to {kind.most_in_a_team} commanders"
            raise BadInputError(f"Each side of the {kind.name} has {wanted}, but '{title}' has {size}.")
