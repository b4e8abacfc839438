"""Which Detachments an army may have, and of which Factions."""

from collections.abc import Iterator

from wartable.armies.cards import counted
from wartable.rulesets.hh3.lists.legality.detachments import Chart
from wartable.rulesets.hh3.lists.legality.kinds import LEGIO_TITANICUS, Rank
from wartable.rulesets.hh3.lists.roles import Role

LEAST_FOR_A_WARLORD = 3000


def problems(chart: Chart, limit: int) -> Iterator[str]:
    """Each Detachment that the army may not have."""
    primaries = chart.of(Rank.PRIMARY)
    if not primaries:
        yield "The army has no Primary Detachment."
    elif len(primaries) > max(1, len(chart.ordinals)):
        yield f"The army has {len(primaries)} Primary Detachments, and may have one."
    for rank in (Rank.LORD_OF_WAR, Rank.WARLORD):
        if len(chart.of(rank)) > 1:
            yield f"The army has {len(chart.of(rank))} {rank} Detachments, and may have one, of one Faction."
    for detachment in chart.of(Rank.WARLORD):
        if limit < LEAST_FOR_A_WARLORD:
            yield f"A Warlord Detachment needs a Points Limit of {LEAST_FOR_A_WARLORD:,} or more."
        if not any(model.unit_type == "Paragon" for each in detachment.choices for model in each.models):
            yield "A Warlord Detachment needs a Paragon."
    yield from _factions(chart)
    yield from _titans(chart)
    for faction in dict.fromkeys(each.faction for each in chart.of(Rank.AUXILIARY, Rank.APEX)):
        yield from _opened(chart, faction)


def _factions(chart: Chart) -> Iterator[str]:
    for detachment in chart.detachments:
        if others := [each.name for each in detachment.choices if not each.is_of(detachment.faction)]:
            yield f"The {detachment} mixes Factions: {others[0]} is not of the same as {detachment.choices[0].name}."
        elif detachment.kind.rank is Rank.ALLIED and detachment.choices[0].is_of(chart.faction):
            yield f"The {detachment} must be of another Faction than the Primary Detachment."


def _titans(chart: Chart) -> Iterator[str]:
    for choice in (each for ordinal in chart.ordinals for each in ordinal.choices):
        if not choice.is_of(LEGIO_TITANICUS):
            yield f"A Titan Ordinal takes only units of the {LEGIO_TITANICUS}, and {choice.name} is not one."
    for choice in (each for detachment in chart.of(Rank.LORD_OF_WAR) for each in detachment.choices):
        if chart.ordinals and choice.is_of(LEGIO_TITANICUS):
            yield f"Beside a Titan Ordinal, the Lord of War Detachment cannot take a {choice.name}."


def _opened(chart: Chart, faction: str) -> Iterator[str]:
    """A Faction's officers open its Auxiliary and Apex Detachments."""
    own = [each for each in chart.detachments if each.choices[0].is_of(faction)]
    officers = [choice for detachment in own for choice in detachment.choices]
    high = sum(each.slot is Role.HIGH_COMMAND for each in officers)
    apex, auxiliary = (
        [each.kind.name for each in own if each.kind.rank is rank] for rank in (Rank.APEX, Rank.AUXILIARY)
    )
    whose = f"The {faction}" if faction else "The army's"
    if len(apex) > high:
        yield f"{whose} High Command slots open {counted(high, 'Apex Detachment')}, not {len(apex)}: {', '.join(apex)}."
    if len(auxiliary) > (opened := sum(each.auxiliaries for each in officers) + max(0, high - len(apex))):
        yield (
            f"{whose} Command and High Command slots open {counted(opened, 'Auxiliary Detachment')}, "
            f"not {len(auxiliary)}: {', '.join(auxiliary)}."
        )
