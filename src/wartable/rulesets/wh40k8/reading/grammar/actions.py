"""What a model may do when it moves, shoots, charges and fights."""

from wartable.rulesets.wh40k8.reading.parts import Part, Says, Sort, effect, rule

_ATTACK, _WEAPON, _MODEL = Sort.ATTACK, Sort.WEAPON, Sort.MODEL
_PENALTY = r"(?:do not suffer|ignore|suffer no) (?:-1 )?(?:penalty(?: to hit(?: roll)?)?|to hit modifier)"
_HEAVY = r"(?:for|if) moving and shooting (?:with )?(?:this )?heavy weapon"
_ASSAULT = r"for advancing and shooting (?:with )?assault weapon"
_EVEN_IF = r"(?:even if it|in (?:same )?turn (?:in )?that it)"
_THAT_TURN = r"(?: (?:this|that|during|in same|earlier in) turn)?"

effect(_ATTACK, rf"{_PENALTY} {_HEAVY}", "No Heavy penalty")
effect(_ATTACK, r"move and shoot heavy weapon without suffering penalty(?: to hit roll)?", "No Heavy penalty")
effect(_ATTACK, r"-1 modifier to hit roll for moving and shooting with heavy weapon do not apply", "No Heavy penalty")
effect(_ATTACK, rf"{_PENALTY} {_ASSAULT}", "No Assault penalty")
effect(_ATTACK, rf"{_PENALTY} {_HEAVY} (?:or|and) {_ASSAULT}", "No Heavy penalty", "No Assault penalty")
effect(
    _ATTACK,
    r"(?:target|be fired at) (?:enemy )?unit"
    r" (?:(?:that is )?not visible to (?:bearer|firer|shooting model|it)|(?:that )?bearer cannot see)",
    "Indirect fire",
)
effect(
    _ATTACK,
    r"target (?:enemy )?kw\[character\] (?:unit )?even if it (?:is|it) not closest (?:enemy )?(?:unit|model)",
    "Sniper",
)
effect(_ATTACK, r"only target closest visible enemy unit", "Targets the closest")
effect(_ATTACK, r"shoot (?:of weapon )?twice", "Shoots twice")
effect(
    _WEAPON,
    r"(?:each )?(?:this )?weapon only be (?:fired|used) once per battle"
    r"|(?:model )?only (?:use|shoot) (?:each of )?this weapon once per battle",
    "One use",
)
effect(
    _WEAPON, r'be fired within 1" of enemy unit and target enemy unit within 1" of friendly unit', "Fires into combat"
)
effect(
    _WEAPON,
    r"(?:if attacking with this weapon )?select 1 or both of profile(?: below)? \. if select both subtract (\d)"
    r" from hit roll(?: for this weapon)?",
    "Fires all profiles (-{0})",
)
effect(_ATTACK, r"cannot be used to shoot overwatch|cannot shoot overwatch", "Cannot fire Overwatch")
effect(_MODEL, r"enemy unit cannot shoot overwatch (?:at|against) <who>", "No Overwatch against it")

effect(
    _MODEL,
    r"be chosen to charge with even if it advanced(?: this turn)?|advance and charge in same turn",
    "Charges after Advancing",
)
effect(
    _MODEL, r"fall back and shoot and charge in same turn", "Shoots after Falling Back", "Charges after Falling Back"
)
effect(_MODEL, r"(?:fight|attack) first in fight phase even if it do not charge", "Fights first")
effect(_MODEL, r"perform heroic intervention as if it were kw\[character\]", 'Heroic Intervention (3")')
effect(
    _MODEL,
    r"if <who> advance add <inches> to (?:move|movement) for (?:that|this) (?:movement )?phase instead of"
    r" rolling(?: dice| d6)?",
    "Fixed Advance ({0})",
)
effect(_MODEL, r"halve result of dice rolled if determining how far <who> advance", "Halve Advance")
effect(
    _MODEL,
    r"enemy unit that is set up on battlefield as reinforcement cannot be set up within <inches> of <who>",
    "Denies reinforcements ({0})",
)
effect(
    _MODEL,
    r"attempt to (?:deny|resist) (\d) psychic power in (?:opponent|each enemy) psychic phase in same manner as"
    r" kw\[psyker\](?: by taking deny witch test)?",
    "Psyker (manifest 0, deny {0})",
)


@rule(
    rf"(shoot|charge|shoot and charge|attack with ranged weapon){_THAT_TURN} {_EVEN_IF}"
    rf" (advanced|(?:fall|fell) back){_THAT_TURN}"
)
def _after_moving(acts: str, move: str) -> list[Part]:
    verbs = ["Charges" if act == "charge" else "Shoots" for act in acts.split(" and ")]
    return [
        Says(tuple(f"{verb} after {'Advancing' if move == 'advanced' else 'Falling Back'}" for verb in verbs), _MODEL)
    ]


effect(
    _MODEL,
    rf"shoot {_EVEN_IF} (?:fall|fell) back but if it do so it subtract (\d) from hit roll in shooting phase",
    "Shoots after Falling Back",
    "Hit modifier (-{0}), when shooting, if it fell back",
)
