"""`wartable odds` and `wartable matchup`: the exact outcome of one attack, and of every pairing of two armies."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import questions as ask
from wartable.cli.army import ArmyArgument
from wartable.cli.output import JsonOption, print_json, safe, stdout
from wartable.errors import BadInputError
from wartable.files import write_bytes
from wartable.odds.question import USUAL_RANGE, Question
from wartable.rulesets.armies import load_army

_UNIT = "Part of its name; 'Tactical #2' for the second of a name; 'Praetor + Tactical' for a joined unit."


def odds(
    army: ArmyArgument,
    unit: Annotated[str, typer.Argument(metavar="UNIT", help=f"The attacker. {_UNIT}")],
    target_army: Annotated[str, typer.Argument(metavar="ARMY", help="The target's army.", show_default=False)] = "",
    target: Annotated[str, typer.Argument(metavar="UNIT", help="The target.", show_default=False)] = "",
    inches: ask.Range = USUAL_RANGE,
    melee: ask.Melee = False,
    fight: ask.Fight = False,
    charged: ask.Charged = False,
    moved: ask.Moved = False,
    weapons: ask.Weapons = None,
    cover: ask.Cover = "",
    in_cover: ask.InCover = False,
    facing: ask.Facing = "",
    profile: ask.Profile = "",
    objective: ask.Objective = "",
    attacker_rules: ask.AttackerRules = None,
    target_rules: ask.TargetRules = None,
    under: ask.Under = None,
    ranks: ask.Ranks = 2,
    spacing: ask.Spacing = 1.0,
    as_json: JsonOption = False,
) -> None:
    """Work out exactly what one unit does to another."""
    from wartable.cli.odds_sheet import odds_sheet
    from wartable.rulesets.odds import attack_odds, calculator_for

    question = Question(
        range=inches,
        melee=melee,
        fight=fight,
        charged=charged,
        moved=moved,
        weapons=tuple(weapons or ()),
        cover=cover,
        in_cover=in_cover,
        attacker_rules=tuple(attacker_rules or ()),
        target_rules=tuple(target_rules or ()),
        facing=facing,
        profile=profile,
        objective=objective,
        under=under,
        ranks=ranks,
        spacing=spacing,
    )
    if objective and not target_army:
        target_army, target = army, unit
    elif objective or not target:
        raise BadInputError("Name one target: either an army and a unit, or an --objective.")
    ours = load_army(army)
    theirs = ours if target_army == army else load_army(target_army)
    answer = attack_odds(ours, unit, theirs, target, question)
    ask.warn_of_unknown(question.added_rules, answer.unapplied, calculator_for(ours, theirs).rule_names())
    if as_json:
        print_json(answer)
    else:
        stdout.print(odds_sheet(answer, question))


def matchup(
    army: ArmyArgument,
    target_army: ArmyArgument,
    inches: ask.Range = USUAL_RANGE,
    melee: ask.Melee = False,
    charged: ask.Charged = False,
    moved: ask.Moved = False,
    cover: ask.Cover = "",
    in_cover: ask.InCover = False,
    facing: ask.Facing = "",
    profile: ask.Profile = "",
    attacker_rules: ask.AttackerRules = None,
    target_rules: ask.TargetRules = None,
    under: ask.Under = None,
    ranks: ask.Ranks = 2,
    spacing: ask.Spacing = 1.0,
    csv: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a row for each pairing.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a page with the heat maps.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Work out what each unit of the first army does to each unit of the second."""
    from wartable.cli.matchup_sheet import matchup_sheet
    from wartable.rulesets import odds

    question = Question(
        range=inches,
        melee=melee,
        charged=charged,
        moved=moved,
        cover=cover,
        in_cover=in_cover,
        attacker_rules=tuple(attacker_rules or ()),
        target_rules=tuple(target_rules or ()),
        facing=facing,
        profile=profile,
        under=under,
        ranks=ranks,
        spacing=spacing,
    )
    ours, theirs = load_army(army), load_army(target_army)
    found = odds.matchup(ours, theirs, question)
    ask.warn_of_unknown(question.added_rules, found.unapplied, odds.calculator_for(ours, theirs).rule_names())
    if csv:
        write_bytes(csv, found.as_csv_file())
    if html:
        from wartable.web.matchup import matchup_page

        write_bytes(html, matchup_page(found, question).encode())
    if as_json:
        print_json(found)
    else:
        stdout.print(matchup_sheet(found, question, stdout.width))
        for path in filter(None, (csv, html)):
            stdout.print(safe(f"Wrote {path}"), soft_wrap=True)
