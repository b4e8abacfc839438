"""What a transport can carry."""

from wartable.rulesets.wh40k8.reading.names import keywords_in
from wartable.rulesets.wh40k8.reading.patterns import Grammar, values

_GRAMMAR = Grammar[tuple[str, ...]]()


def _clause(kind: str, pattern: str) -> None:
    _GRAMMAR.add(pattern, lambda found: [(kind, *values(found))])


_clause("room", r"(?:<it> (?:transport|have transport capacity of) )?(?:up to )?<number> <keywords>(?: model)?")
_clause("barred", r"(?:(?:<it> )?cannot transport|other than) <keywords>(?: model)?")
_clause("bulky", r"(?:each )?<keywords> (?:model )?take (?:up )?(?:space|place) of (\d) (?:other )?model")
_clause("", r"\.|and|but")


def read_transport(text: str) -> str | None:
    """A boiled-down text as a Transport phrase."""
    found, rest = _GRAMMAR.parse(text)
    rooms = [each[1:] for each in found if each[0] == "room"]
    barred = [name for each in found if each[0] == "barred" for name in keywords_in(each[1]).split(" or ")]
    if rest or len(rooms) != 1 or any(" + " in name for name in barred):
        return None
    capacity, passengers = rooms[0]
    kinds = [" + ".join([kind, *(f"not {name}" for name in barred)]) for kind in keywords_in(passengers).split(" or ")]
    bulky = "".join(f"; [{keywords_in(each[1])}] takes {each[2]}" for each in found if each[0] == "bulky")
    return f"Transport ({capacity}: [{' or '.join(kinds)}]{bulky})"
