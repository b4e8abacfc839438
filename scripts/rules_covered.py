"""Writes docs/rules-covered.md from the rulebooks, the missions and the campaign rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from wartable.effects.rulebook import Rulebook
from wartable.engine.ruleset import Ruleset
from wartable.engine.setup import CampaignRule
from wartable.rulesets.armies import title_of
from wartable.rulesets.hh2.special_rules import RULEBOOK as HH2
from wartable.rulesets.hh3.special_rules import RULEBOOK as HH3
from wartable.rulesets.registry import RULESETS
from wartable.rulesets.wh40k8.phrasebook import LACKS
from wartable.rulesets.wh40k8.phrases import PHRASES

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules-covered.md"
RULEBOOKS = {"hh2": HH2, "hh3": HH3, "wh40k8": PHRASES}
PREFACE = """# Rules covered

`python scripts/rules_covered.py` writes this page from the code. To see what your own list lacks, run
`wartable army show`.

For Heresy, the names are those of special rules, types and wargear, and of the statuses that they give. For 40,000 they
are the [phrases](abilities.md) into which abilities are read. A mission brings its own rules and Stratagems."""


def page() -> str:
    """The whole text."""
    parts = [PREFACE]
    for ruleset in RULESETS.values():
        parts += [f"## {title_of(ruleset.id)}", *_missions(ruleset), *_campaign_rules(ruleset)]
        parts += _rules(RULEBOOKS[ruleset.id])
    return "\n\n".join(parts) + "\n"


def _missions(ruleset: Ruleset) -> Iterator[str]:
    named = [
        (each.family or "Core Missions", _lacking(each.name, each.unapplied)) for each in ruleset.missions.values()
    ]
    yield f"### {len(named)} missions"
    yield _listed([*named, *(("Battlezones", each.name) for each in ruleset.battlezones.values())])


def _campaign_rules(ruleset: Ruleset) -> Iterator[str]:
    if ids := ruleset.campaigning.rule_ids:
        yield f"### {len(ids)} campaign rules"
        yield "; ".join(f"{ruleset.campaigning.wording(CampaignRule(each)).name} (`{each}`)" for each in ids)


def _rules(rulebook: Rulebook) -> Iterator[str]:
    whole = sorted((name for name in rulebook.names if name not in rulebook.shortfalls), key=str.casefold)
    yield f"### {len(whole)} rules applied"
    yield _listed((name[0].upper(), name) for name in whole)
    if partial := sorted((name, lacks) for name, lacks in rulebook.shortfalls.items() if name != LACKS):
        yield f"### {len(partial)} partly applied"
        yield "\n".join(["| Rule | Lacks |", "| --- | --- |", *(f"| {name} | {lacks} |" for name, lacks in partial)])


def _lacking(name: str, unapplied: tuple[str, ...]) -> str:
    return f"{name} (without {', '.join(unapplied)})" if unapplied else name


def _listed(names_by_heading: Iterable[tuple[str, str]]) -> str:
    """A line for each heading."""
    groups = defaultdict(list)
    for heading, name in names_by_heading:
        groups[heading].append(name)
    return "\n".join(f"- **{heading}:** {'; '.join(names)}" for heading, names in groups.items())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
