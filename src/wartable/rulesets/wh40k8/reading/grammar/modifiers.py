"""Adding to rolls and characteristics, and re-rolling."""

from wartable.rulesets.wh40k8.reading.parts import Part, Reach, Says, Sort, effect, rule
from wartable.rulesets.wh40k8.reading.patterns import NEARBY

_MODIFIERS = {
    "hit": ("Hit modifier ({})", Sort.ATTACK),
    "wound": ("Wound modifier ({})", Sort.ATTACK),
    "damage": ("Damage modifier ({})", Sort.ATTACK),
    "save": ("Save modifier ({})", Sort.DEFENCE),
    "advance": ("Advance modifier ({})", Sort.MODEL),
    "charge": ("Charge modifier ({})", Sort.MODEL),
    "psychic": ("Psychic modifier ({})", Sort.MODEL),
    "deny": ("Deny modifier ({})", Sort.MODEL),
    "morale": ("Morale modifier ({})", Sort.MODEL),
    "strength": ("Characteristic ({} S)", Sort.MODEL),
    "toughness": ("Characteristic ({} T)", Sort.MODEL),
    "attack": ("Characteristic ({} A)", Sort.MODEL),
    "leadership": ("Characteristic ({} Ld)", Sort.MODEL),
    "move": ("Characteristic ({} M)", Sort.MODEL),
}
_ROLL = r"(?:(?:hit|wound|advance|charge) roll|(?:psychic|morale|deny witch) test(?: roll)?)"
_ROLLS = rf"(?:(?:hit|wound|advance|charge) (?:and|or) )?{_ROLL}(?: (?:and|or) {_ROLL})?"
_STAT = r"(?:strength|toughness|attack|leadership|move)"
_THINGS = rf"{_ROLLS}(?: and {_STAT})?|save|{_STAT}(?: {_STAT})?(?: and {_STAT})?"
_TAKEN = r"(?: (?:it |that )?(?:make|take|taken))?"
_SIGNS = {"add": "+", "subtract": "-"}


def _named(words: str) -> list[str]:
    return [word for word in words.split() if word in _MODIFIERS]


@rule(rf'(add|subtract) \+?(\d)"? (?:to|from) (?:<who> )?({_THINGS}){_TAKEN}')
def _modify(how: str, by: str, things: str) -> list[Part]:
    return [
        Says((phrase.format(_SIGNS[how] + by),), sort) for phrase, sort in map(_MODIFIERS.__getitem__, _named(things))
    ]


@rule(rf'(increase|reduce) (?:<who> )?({_STAT}) by (\d)"?')
def _change(how: str, stat: str, by: str) -> list[Part]:
    return _modify("add" if how == "increase" else "subtract", by, stat)


@rule(rf"(?:gain|have) ([-+])(\d) (?:to |on )?({_STAT}|{_ROLLS})")
def _gain(sign: str, by: str, things: str) -> list[Part]:
    return _modify("add" if sign == "+" else "subtract", by, things)


@rule(r"add (\d) to hit roll and (\d) to wound roll")
def _modify_both(hit: str, wound: str) -> list[Part]:
    return [*_modify("add", hit, "hit"), *_modify("add", wound, "wound")]


@rule(
    rf"if ({_ROLLS}) is (?:taken )?for <who> {NEARBY}(?:(add|subtract) (\d) (?:to|from)|reroll)"
    r" (?:roll|result|total|dice)"
)
def _when_rolled(rolls: str, inches: str, source: str, how: str, by: str) -> list[Part]:
    return [*(_modify(how, by, rolls) if how else _reroll("", rolls, "")), *([Reach(inches, source)] if inches else [])]


@rule(rf"reroll (failed )?({_ROLLS})( of 1)?{_TAKEN}")
def _reroll(failed: str, rolls: str, ones: str) -> list[Part]:
    which = "1" if ones else "failed" if failed else "any"
    phrases = [
        (f"Re-roll {each}s" if each in ("hit", "wound") else f"Re-roll {each.title()}", each) for each in _named(rolls)
    ]
    return [Says((f"{phrase} ({which})",), _MODIFIERS[each][1]) for phrase, each in phrases]


effect(Sort.ATTACK, r"reroll damage roll", "Re-roll damage")
effect(Sort.MODEL, r"if charge roll is for <who> reroll some dice", "Re-roll Charge (any dice)")
effect(Sort.MODEL, r"reroll charge roll for <who> \. if doing so reroll some dice", "Re-roll Charge (any dice)")


@rule(rf"if <who> {NEARBY}advance or make charge move add (\d) to roll")
def _when_hurrying(inches: str, source: str, by: str) -> list[Part]:
    return _when_rolled("advance charge", inches, source, "add", by)


effect(Sort.DEFENCE, r"reroll save of 1", "Re-roll saves (1)")
effect(
    Sort.MODEL,
    r"add (\d) to deny witch test (?:take |make )?for <who> against enemy kw\[psyker\] (?:unit )?within <inches>",
    "Deny modifier (+{0}), within {1}",
)
effect(
    Sort.MODEL,
    r'add (\d)" to distance it move if it advance or charge',
    "Advance modifier (+{0})",
    "Charge modifier (+{0})",
)
effect(
    Sort.MODEL,
    r"subtract (\d) from charge roll for unit that declare charge against <it>",
    "Charges against it (-{0})",
)
