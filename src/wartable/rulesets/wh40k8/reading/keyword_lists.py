"""Keywords as a text prints them, turned into those that a roster's models have."""

from collections.abc import Sequence

from wartable.rulesets.wh40k8.keywords import Keyword, keyword
from wartable.rulesets.wh40k8.reading.context import Context

_ARMY_OF = {
    "CHAPTER": "ADEPTUS ASTARTES",
    "CLAN": "ORK",
    "CRAFTWORLD": "ASURYANI",
    "CULT": "GENESTEALER CULTS",
    "DYNASTY": "NECRONS",
    "FORGE WORLD": "ADEPTUS MECHANICUS",
    "HAEMONCULUS COVEN": "DRUKHARI",
    "HIVE FLEET": "TYRANIDS",
    "HOUSEHOLD": "IMPERIAL KNIGHTS",
    "KABAL": "DRUKHARI",
    "LEGION": "HERETIC ASTARTES",
    "MASQUE": "HARLEQUINS",
    "ORDER": "ADEPTA SORORITAS",
    "REGIMENT": "ASTRA MILITARUM",
    "SEPT": "T'AU EMPIRE",
    "WYCH CULT": "DRUKHARI",
}
"""The placeholders that a player fills in, and the army within which each is chosen."""
_BROAD = frozenset({*_ARMY_OF.values(), "AELDARI", "CHAOS", "IMPERIUM", "KHORNE", "NURGLE", "SLAANESH", "TZEENTCH"})
_BULKY = ("BATTLESUIT", "CAVALRY", "CENTURION", "JUMP PACK", "MK X GRAVIS", "OGRYN", "PRIMARIS", "TERMINATOR", "WULFEN")
_KINDS = frozenset({*Keyword, *_BULKY, "DAEMON", "DRONE", "HELBRUTE", "TROOPS"}) - _BROAD
_EVERYDAY = _KINDS | _BROAD
"""Keywords that a text may name although nobody in its own roster has them."""
_LONGEST_KEYWORD = 6


def stems(name: str) -> tuple[str, ...]:
    """A name's words without the plurals, brackets and capitals in which a text and a category differ."""
    words = keyword(name).replace("-", " ").split()
    return tuple(word.strip("<>(),'").removesuffix("'S").rstrip("SZ").removesuffix("E") for word in words)


class Keywords:
    """The keywords that a text may name, for one bearer. With `any_name`, a name that nobody has is one too."""

    def __init__(self, context: Context, *, any_name: bool = False) -> None:
        self._any_name = any_name
        self.own = frozenset(map(keyword, context.keywords | context.faction_keywords))
        self.factions = frozenset(map(keyword, context.faction_keywords))
        in_roster = sorted(map(keyword, context.known_keywords))
        self._known = {stems(each): each for each in (*sorted(_EVERYDAY), *in_roster, *sorted(self.own))}
        for placeholder, army in _ARMY_OF.items():
            if chosen := self._chosen(placeholder, army):
                self._known[stems(placeholder)] = chosen

    def knows(self, name: str) -> bool:
        """Whether some words are one keyword."""
        return stems(name) in self._known

    def filled_in(self, placeholder: str) -> str | None:
        """The bearer's Sept, Regiment or the like, if that can be told."""
        return self._chosen(placeholder, _ARMY_OF[placeholder])

    def split(self, name: str) -> list[str] | None:
        """The keywords in a run of words; None if any word is part of none."""
        words, found = stems(name), list[str]()
        while words:
            length = next((n for n in range(_LONGEST_KEYWORD, 0, -1) if words[:n] in self._known), None)
            if length is None:
                is_all_new = not found and not any((word,) in self._known for word in words)
                return [keyword(name)] if self._any_name and is_all_new and name.replace(" ", "").isalpha() else None
            found.append(self._known[words[:length]])
            words = words[length:]
        return found

    def alternatives(self, names: Sequence[str]) -> list[list[str]] | None:
        """A list such as 'ORK INFANTRY or BIKER', in which the later items share the first one's faction."""
        items = [item for item in map(self.split, names) if item]
        if len(items) < len(names):
            return None
        shared = [each for each in items[0][:-1] if each not in _KINDS]
        return [items[0], *(item if self._is_whole(item) else shared + item for item in items[1:])]

    def _is_whole(self, item: Sequence[str]) -> bool:
        return item[0] in self.factions | _BROAD or (len(item) > 1 and item[0] not in _KINDS)

    def are_its_datasheets(self, keywords: Sequence[str]) -> bool:
        """Whether some keywords are the bearer's, and end in one that few other datasheets have."""
        return self.own.issuperset(keywords) and keywords[-1] not in self.factions | _EVERYDAY

    def _chosen(self, placeholder: str, army: str) -> str | None:
        """What the bearer has for a placeholder. Where the roster names no such faction, its army stands in."""
        if f"<{placeholder}>" in self.own:
            return f"<{placeholder}>"
        narrow = [each for each in self.factions - _BROAD if not each.startswith("<")]
        return None if army not in self.own or len(narrow) > 1 else next(iter(narrow), army)
