"""The stock sentences of the procedures that many datasheets share."""

from wartable.rulesets.wh40k8.phrases.list_building import SEPARATE_MODELS
from wartable.rulesets.wh40k8.reading.parts import Sort
from wartable.rulesets.wh40k8.reading.stock import stock

# Arriving

_AWAY = r"more than <inches> (?:away )?from"
_ARRIVING = "1 ability arrive assault attack ground battle battlefield make perform place set use"
_WAITING = "ability battlefield deploy place placing set setting transport"
stock("during deployment", "instead of", topic=_WAITING, needs="Deep strike", colourful=True)
stock(
    "end of (?:1 of |of )?movement phase",
    "anywhere",
    rf"{_AWAY} enemy",
    topic=f"{_ARRIVING} do if",
    gives="Deep strike ({0})",
    needs="during deployment",
    colourful=True,
)
stock(
    "during deployment",
    "along with unit embarked",
    "instead of",
    topic=f"{_WAITING} aboard within",
    needs="Drop pod",
    colourful=True,
)
stock("end of (?:of )?movement phase", "perform this ability", topic="", needs="Drop pod")
stock("set it up anywhere", 'more than 9" away from enemy', topic="battlefield enemy", needs="Drop pod")
stock("model embarked (?:inside|aboard it) disembark", rf"{_AWAY} enemy", topic="but set", gives="Drop pod ({0})")
stock("cannot be set up", "slain", topic="because enough not room there", needs="Drop pod")
stock(
    "during deployment",
    rf"{_AWAY} enemy deployment zone and (?:from )?enemy",
    topic="anywhere battlefield if set",
    gives="Infiltrate ({0})",
)
stock(
    "during deployment",
    rf"not within opponent deployment zone and is {_AWAY} enemy",
    topic="anywhere battlefield set",
    gives='Infiltrate ({0}, 0")',
)
stock(
    "start of first battle round",
    r"move (?:this unit|this model|it) up to <inches>",
    topic="before begin but first turn",
    gives="Scout move ({0})",
)
stock('cannot end this move within 9" of enemy', topic="", needs="Scout move")
stock(
    "if both player",
    topic="able battle before begin but do first have move player round start taking turn who",
    needs="Scout move",
)

# Moving

stock(
    "hull",
    "measure|measured",
    topic="base closer distance even have instead measuring or range though whichever",
    gives="Measured from the hull",
)
stock(
    "cannot move for reason",
    topic="after battlefield been embark have no set upon",
    gives="Immobile",
)
stock(
    'pivot it on spot (?:by )?up to 90"?',
    "straight forward",
    topic="after again cannot contribute degree do far first how if initial move not note pivot",
    gives="Supersonic",
)
stock("cannot pivot again", topic="after initial note pivot", needs="Supersonic")
stock('advance increase move by 20"', topic="d6 do end if not phase roll until", needs="Supersonic")
stock("declare it will hover", topic="before move movement phase", needs="Hover jet")
stock(
    "move become <inches>",
    "lose airborne hard to hit and supersonic",
    topic="ability beginning end movement next phase start until",
    gives="Hover jet ({0})",
)
stock(
    "if this model fall back it move (?:across|over) enemy",
    r"kw\[infantry\] model and kw\[swarm\]|kw\[infantry\|swarm\]",
    'more than 1" (?:away )?from enemy',
    topic="end if move not there though were",
    gives="Falls Back over ([INFANTRY or SWARM])",
)
stock(r'enemy kw\[infantry\] unit within 1"', "roll off", topic="ability back fall if wish", gives="No escape")
stock("win roll off", topic="back commanding enemy fall if only player", needs="No escape")

# Shooting and fighting

stock(
    "once per battle instead of shooting",
    "smoke|this ability",
    "subtract 1 from hit roll",
    topic="attack do grenade if launcher next opponent phase ranged shooting so target until use vehicle weapon",
    gives="Smoke launchers",
)
stock(
    "once per battle instead of shooting",
    "smoke|this ability",
    topic="launcher phase shooting use weapon",
    gives="Smoke launchers",
)
stock(
    "if it do so subtract 1 from hit roll",
    topic="attack next phase ranged shooting target until weapon",
    needs="Smoke launchers",
)
stock(
    "instead of shooting",
    "until next shooting phase",
    "subtract 1 from hit roll for ranged weapon",
    topic="ability in opponent phase shooting target use vehicle weapon",
    gives="May (instead of shooting: itself: gains (To be hit (-1), when shooting) until its next Shooting phase)",
)
stock("do not inflict damage", topic="weapon", needs="Dazzles")
stock(
    r"subtract 1 from hit roll for kw\[infantry\]",
    "until end of turn",
    topic="have hit opponent suffered weapon",
    gives="Dazzles",
    sort=Sort.WEAPON,
)
stock(
    "do not gain benefit of cover (?:to save )?unless at least half|only gain bonus to save in cover if at least half",
    "obscured",
    topic="addition attack firer making point view",
    gives="Cover only if half obscured",
)
stock("attack with mount", topic="after attack make melee mount", needs="Most attacks")
stock(
    "excess damage from this weapon is not lost",
    "keep allocating",
    topic="allocated another been damage either have instead or slain target until",
    gives="Excess damage spills over",
    sort=Sort.WEAPON,
)
stock("if 2 unit is equally close", topic="select targeted", needs="Targets the closest")
stock(
    "cannot charge",
    r"only be charged by unit that kw\[fly\]",
    r"unit that kw\[fly\]",
    topic="airborne attack attacked fight only or phase",
    gives="Airborne",
)
stock(
    "alternate",
    topic="ability charged choosing enemy fight have if opponent or place player similar starting taking turn whose",
    needs="Fights first",
)
stock(
    "(?:cannot|do not) (?:themselves )?generate",
    topic="attack extra further hit roll these",
    needs="On hit",
)

# Units and objectives

stock(
    "set up",
    'within 6" of (?:each other|at least 1 other model)',
    topic="battlefield first if placed time",
    needs=SEPARATE_MODELS,
)
stock(
    "set up at same time",
    topic="both coherency deployment do during need not set though",
    needs=SEPARATE_MODELS,
)
stock(
    "from that point (?:on|onward) each",
    "treated as separate unit",
    topic="independently operate operated purpose rule",
    gives=SEPARATE_MODELS,
)
stock(
    "within range of objective marker",
    "even if there is more enemy model",
    topic="ability control marker mission objective range specified such within",
    gives="Objective Secured",
)
stock(
    "similar ability",
    "most model",
    topic="controlled enemy have if marker normal objective player range same who within",
    needs="Objective Secured",
)

# Dying

stock(
    "reduced to 0 wound|this model is slain",
    "roll d6",
    topic="battlefield before disembark embarked if play removing",
    needs="Explodes",
)
for _bang, _wounds in (("<amount> mortal wound", "{2}"), ("mortal wound", "1")):
    stock(
        r"on (?:roll of )?([2-6])\+?",
        rf'each unit within (\d?d6"|\d{{1,2}}") suffer {_bang}',
        topic="0 battlefield before d6 disembark embarked if reduced removing roll wound",
        gives=f"Explodes ({{0}}+, {{1}}, {_wounds})",
        needs="roll d6 before",
        colourful=True,
    )
