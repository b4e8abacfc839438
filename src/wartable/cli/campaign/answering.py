"""The commands that answer a campaign's questions between battles."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from wartable.cli.campaign.options import (
    AsOption,
    CampaignArgument,
    NumberArgument,
    assigned,
    is_correction,
    meant,
    name_from,
    option_meant,
)
from wartable.cli.output import JsonOption
from wartable.errors import BadInputError

if TYPE_CHECKING:
    from wartable.campaigns.questions import Pairing
    from wartable.campaigns.reports import Matter
    from wartable.cli.campaign.desk import Desk

ChanceOption: TypeAlias = Annotated[
    bool, typer.Option("--chance", help="Let wartable do it. The organiser can, for an absentee.")
]


def choose(
    context: typer.Context,
    campaign: CampaignArgument,
    number: NumberArgument,
    options: Annotated[
        list[str] | None, typer.Argument(metavar="[OPTION]...", help="Enough of each one's name.", show_default=False)
    ] = None,
    nothing: Annotated[
        bool, typer.Option("--none", help="Choose nothing. The organiser can, for an absentee.")
    ] = False,
    chance: ChanceOption = False,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a choice. A secret one needs its commander's own link."""
    from wartable.campaigns.answers import Chosen
    from wartable.campaigns.questions import Choice
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_answer

    if bool(options) + nothing + chance != 1:
        raise BadInputError("Name the options that you choose, or give --none, or give --chance: one of the three.")
    with opened(campaign, secret) as desk:
        matter = desk.matter(number)
        if chance:
            _leave_to_chance(desk, matter)
        elif nothing and matter.can_pass:
            desk.enter(matter, Chosen(()), correcting=is_correction(context))
        else:
            choice = desk.question(matter, Choice)
            ids = tuple(option_meant(typed, choice.options) for typed in options or ())
            desk.enter(matter, Chosen(ids), correcting=is_correction(context))
        print_answer(desk, number, as_json=as_json)


def roll(
    context: typer.Context,
    campaign: CampaignArgument,
    number: NumberArgument,
    faces: Annotated[
        list[int] | None, typer.Argument(metavar="[FACE]...", help="What each D6 shows.", show_default=False)
    ] = None,
    chance: ChanceOption = False,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Type in your own dice, without any modifier."""
    from wartable.campaigns.answers import Rolled
    from wartable.campaigns.questions import Roll
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_answer

    if bool(faces) == chance:
        raise BadInputError("Give what each die shows, or give --chance: one of the two.")
    with opened(campaign, secret) as desk:
        desk.question(matter := desk.matter(number), Roll)
        if faces:
            desk.enter(matter, Rolled(tuple(faces)), correcting=is_correction(context))
        else:
            _leave_to_chance(desk, matter)
        print_answer(desk, number, as_json=as_json)


def pair(
    context: typer.Context,
    campaign: CampaignArgument,
    number: NumberArgument,
    commanders: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHO WHO]...", help="Opponents, two by two. As they stand, if left out."),
    ] = None,
    bye: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="An absentee whose battle is not fought.")
    ] = None,
    forfeit: Annotated[list[str] | None, typer.Option(metavar="WHO", help="An absentee who loses theirs.")] = None,
    substitute: Annotated[
        list[str] | None, typer.Option(metavar="WHO=NAME", help="An absentee, and who plays in their place.")
    ] = None,
    secret: AsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Settle who meets whom in a round, and record every absentee."""
    from wartable.campaigns.answers import Absence, Excuse, Paired
    from wartable.campaigns.questions import Pairing
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_answer

    with opened(campaign, secret) as desk:
        pairing, names = desk.question(matter := desk.matter(number), Pairing), desk.names
        standing = matter.answer if isinstance(matter.answer, Paired) else pairing.usual
        absences = [
            Absence(meant(who, names, "commander"), excuse)
            for excuse, absentees in ((Excuse.BYE, bye), (Excuse.FORFEIT, forfeit))
            for who in absentees or ()
        ]
        absences += [
            Absence(who, Excuse.SUBSTITUTE, name_from(name))
            for who, name in assigned(substitute, names, "--substitute")
        ]
        pairs = _pairs(commanders, names, pairing) if commanders else standing.pairs
        desk.enter(matter, Paired(pairs, tuple(absences)), correcting=is_correction(context))
        print_answer(desk, number, as_json=as_json)


def strike(campaign: CampaignArgument, number: NumberArgument, as_json: JsonOption = False) -> None:
    """Strike an entry out, so that its question is asked again. This is how the organiser corrects a secret."""
    from wartable.campaigns import secretary
    from wartable.cli.campaign.desk import opened
    from wartable.cli.campaign.layout import print_change

    with opened(campaign) as desk:
        key = desk.key(number)
        if (entry := desk.campaign.standing_entries().get(key)) is None:
            raise BadInputError(f"Nobody has entered an answer to question {number}, so there is none to strike out.")
        desk.change(lambda stored: secretary.strike(stored, key, desk.by))
        print_change(desk, f"Struck out: {entry.prompt}.", as_json=as_json)


def _leave_to_chance(desk: "Desk", matter: "Matter") -> None:
    from wartable.campaigns import secretary

    desk.change(lambda stored: secretary.leave_to_chance(stored, matter.key, desk.by))


def _pairs(typed: list[str], names: list[str], pairing: "Pairing") -> tuple[tuple[int, int], ...]:
    if len(typed) % 2:
        raise BadInputError(f"Name opponents two by two: '{typed[-1]}' is left with nobody.")
    numbers = [meant(each, names, "commander") for each in typed]
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return tuple((one, other) if one in pairing.teams[0] else (other, one) for one, other in pairs)
