"""Stock sentences: those that spell out a whole procedure, in words that vary from one datasheet to the next.

One is recognised by a cue, provided that all of its other words belong to its topic. So a sentence that adds a
condition, a distance or a keyword to the usual procedure is not recognised.
"""

from dataclasses import dataclass

from wartable.rulesets.wh40k8.reading.parts import Needs, Part, Says, Sort
from wartable.rulesets.wh40k8.reading.patterns import VOCABULARY, Pattern, learn, values

_GLUE = "and as at be by for from in is it model of on that this to unit up with"


@dataclass(frozen=True)
class _Stock:
    cues: tuple[Pattern, ...]
    topic: frozenset[str]
    gives: str
    needs: str
    sort: Sort
    colourful: bool
    """Whether it may have words that mean nothing to the grammar, as when it says where a unit waits."""

    def read(self, sentence: str) -> list[Part] | None:
        groups: list[str] = []
        for cue in self.cues:
            if (found := cue.regex.search(sentence)) is None:
                return None
            groups += values(found)
            sentence = sentence[: found.start()] + " " + sentence[found.end() :]
        if not all(map(self._allows, sentence.split())):
            return None
        says = [Says((self.gives.format(*groups),), self.sort)] if self.gives else []
        return [*says, *([Needs(self.needs)] if self.needs else [])]

    def _allows(self, word: str) -> bool:
        return (
            word in self.topic
            or word.startswith("own[")
            or (self.colourful and word.isalpha() and word not in VOCABULARY)
        )


learn("building crater edge fortification hill quarter ruin table terrain wood")  # never mere colour

_STOCK: list[_Stock] = []


def read_stock(sentence: str) -> list[Part] | None:
    """The parts of a boiled-down sentence, if it is a stock one."""
    return next(filter(None, (each.read(sentence) for each in _STOCK)), None)


def stock(
    *cues: str, topic: str, gives: str = "", needs: str = "", sort: Sort = Sort.MODEL, colourful: bool = False
) -> None:
    """Declare a stock sentence: the phrase that it gives, or one that its ability must have for it to make sense."""
    topic = f"{topic} {_GLUE}"
    learn(topic)
    patterns = tuple(Pattern(rf"(?<!\S)(?:{cue})(?!\S)") for cue in cues)
    _STOCK.append(_Stock(patterns, frozenset(topic.split()), gives, needs, sort, colourful))
