"""When an effect applies."""

from wartable.rulesets.wh40k8.reading.names import keywords_in
from wartable.rulesets.wh40k8.reading.parts import WITH_A_PAIR, Needs, Part, When, condition, means, rule

_IF = r"(?:if|(?:in|on|during) (?:same )?turn (?:in that|that|if)) <who>"
_CHARGED = r"(?:(?:have )?charged|charge in charge phase|(?:make )?(?:successful )?charge(?: move)?)"
_WAS_CHARGED = r"(?:is|was|were) charged(?: by enemy unit)?"
_INTERVENED = r"(?:perform |performed )?heroic intervention"
_THIS_TURN = r"(?: (?:this|that|in same|in current) turn)?"
_STOOD = r"(?:do not move|remain stationary|remained stationary)"
_ATTACKS = r"(?:(?:for|against|if resolving|with) )?"

condition(r"(?:in|during) (fight|shooting|psychic|morale|charge) phase", "in the {0} phase")
condition(r"in (?:following|next) shooting phase", "in the shooting phase")
condition(r"if <who> fight", "in melee")
condition(r"if <who> shoot(?: including if shooting overwatch)?|if shooting", "when shooting")
condition(r"if (?:<who> shoot|shooting) overwatch", "in overwatch")
condition(rf"{_ATTACKS}(?:attack with melee weapon|melee (?:attack|weapon))|in melee", "in melee")
condition(
    rf"{_ATTACKS}(?:attack with ranged weapon|(?:ranged|shooting|shooting or overwatch) (?:attack|weapon))",
    "when shooting",
)

condition(rf"{_IF} {_CHARGED}{_THIS_TURN}", "if it charged")
condition(
    rf"{_IF} {_CHARGED} (?:{_WAS_CHARGED} or {_INTERVENED}|{_INTERVENED} or {_WAS_CHARGED}){_THIS_TURN}",
    "if it charged or was charged",
)
means(r"until end of (?:turn|ensuing fight phase)", Needs("if it charged"))
condition(rf"{_IF} {_CHARGED} or {_INTERVENED}{_THIS_TURN}", "if it charged or intervened")
condition(r"if <who> shoot overwatch or is chosen to shoot with", "when shooting")
condition(
    rf"{_IF} {_STOOD}(?: (?:in|during) (?:prior |previous |preceding )?movement phase| this turn)", "if stationary"
)
condition(r"if (?:<who>|unit) (?:contain|include|have) <number> or more model", "with {0} or more models")
condition(
    r"if (?:target|target unit) is within half (?:of )?(?:this weapon |weapon )?(?:maximum )?range(?: of this weapon)?",
    "within half range",
)
condition(r"(?:at range of|from) more than <inches>(?: away)?", "beyond {0}")
condition(r"if target have save of 3\+ or better", "against a Save of 3+ or better")
condition(r"if attack have damage of 1", "against Damage 1")
condition(
    r"(?:if (?:attacking|targeting)|against) unit (?:with|of|containing) <number> or more model",
    "against {0} or more models",
)
condition(r"unless it is within <inches> of shooting model", "beyond {0}")
condition(r"unless <it> is closest enemy unit", "not against the closest")
condition(r"if targeting unit that is in cover", "in cover")
condition(r"if every model in (?:this )?unit have this ability", "if all its unit has it")
condition(r"if (?:this unit (?:have|include|contain)|unit have) this ability", "for its unit")
condition(r"if (?:this )?model (?:have|is equipped with) this ability")
condition(
    r"if (?:bearer|model) (?:have more than 1|is (?:equipped|armed) with (?:2|more than 1)) (?:pair of )?this weapon",
    WITH_A_PAIR,
)


@rule(r"if <who> (?:contain|include|have) more than <number> model")
def _outnumbering(models: str) -> list[Part]:
    return [When(f"with {int(models) + 1} or more models")]


@rule(r"if (?:<who> is )?within <inches> of (enemy|friendly) ((?:kw|kin)\[[^\]]+\])(?! warlord)(?: unit)?")
def _near(inches: str, side: str, keywords: str) -> list[Part]:
    return [When(f"while within {inches} of {'an' if side == 'enemy' else 'a'} {side} [{keywords_in(keywords)}] unit")]


@rule(r"if there is enemy <keywords> unit within <inches> of <who>")
def _with_enemies_near(keywords: str, inches: str) -> list[Part]:
    return _near(inches, "enemy", keywords)
