"""A Question as the fields of a form, and back. `lobby/circumstances.html` has the fields."""

from collections.abc import Collection, Iterator

from wartable.errors import unknown
from wartable.odds.question import MOST_UNDER, WIDEST_SPACING, Question
from wartable.web.lobby.fields import Fields

ATTACKS = {"shoot": "Shooting", "melee": "Close combat", "fight": "A whole round of combat"}
_LONGEST_RANGE = 1000
_MOST_RANKS = 100
_OPTIONAL = frozenset({"cover", "in_cover", "facing", "profile", "objective", "under", "spacing", "ranks"})
_USUAL = Question()


def question_in(fields: Fields, options: Collection[str]) -> Question:
    """A field that has no bearing on the kind of attack, or is not among a ruleset's options, is left out."""
    names = (name for name in fields if name in options or name not in _OPTIONAL)
    fields = Fields((name, text) for name in names for text in fields.column(name))
    attack = fields.text("attack") or "shoot"
    if attack not in ATTACKS:
        raise unknown("attack", attack, ATTACKS)
    shoots = attack == "shoot"
    inches, spacing = fields.number("range", 0, _LONGEST_RANGE), fields.number("spacing", 0, WIDEST_SPACING)
    return Question(
        range=_USUAL.range if inches is None else inches,
        melee=attack == "melee",
        fight=attack == "fight",
        charged="charged" in fields and not shoots,
        moved="moved" in fields and shoots,
        weapons=fields.texts("only"),
        cover=fields.text("cover") if shoots else "",
        in_cover="in_cover" in fields and shoots,
        attacker_rules=fields.texts("attacker_rule"),
        target_rules=fields.texts("target_rule"),
        facing=fields.text("facing"),
        profile=fields.text("profile"),
        objective=fields.text("objective") if shoots else "",
        under=fields.whole("under", 0, MOST_UNDER) if shoots else None,
        spacing=_USUAL.spacing if spacing is None else spacing,
        ranks=fields.whole("ranks", 1, _MOST_RANKS) or _USUAL.ranks,
    )


def filled_in(fields: Fields) -> Iterator[tuple[str, str]]:
    """Those of a question's fields that are not blank."""
    names = "attack", "range", "charged", "moved", "only", "cover", "in_cover", "facing", "under", "spacing", "ranks"
    rarer = "profile", "objective", "attacker_rule", "target_rule"
    return ((name, text) for name in (*names, *rarer) for text in fields.texts(name))
