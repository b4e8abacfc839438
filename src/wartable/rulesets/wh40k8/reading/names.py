"""Finds the names and keywords in a text, and puts in their place what they are to the bearer.

A name becomes 'this model', 'this unit', 'this weapon', 'this ability' or 'comrade' (another model of its unit).
Keywords become one word, such as `kin[ork+infantry|ork+biker]`. That is `own[...]` if they are the bearer's own name,
`kin[...]` if they begin with one of its factions, and otherwise `kw[...]`.
"""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.keyword_lists import Keywords, stems
from wartable.rulesets.wh40k8.reading.patterns import VOCABULARY
from wartable.rulesets.wh40k8.reading.words import is_common

_PIECE = re.compile(r"<[^<>]{1,30}>|\w+(?:['-]\w+)*|\S")
_NOT_A_NAME = re.compile(r"AP|[WB]S|CP|\d*D[36].*|\d.*|Warlord.*")
_LONGEST_NAME = 7
_AFTER_A_KIND = ("unit", "units", "model", "models", "within")
_SIDES = ("friendly", "enemy")
_LIST_WORDS = (",", "or", "and", "a", "an", "/")
_ALWAYS_KEYWORDS = frozenset(map(stems, ("CHARACTER", "FLY", "INFANTRY", "MONSTER", "TITANIC", "VEHICLE")))
_SHORTEST_MISSPELT = 6
_HAVING = ("with", "has", "have", "includes", "contains", "use", "perform", "make", "wearer", "bearer")


def keywords_in(word: str) -> str:
    """The keywords of a word that stands for them, as a qualifier writes them."""
    return word.partition("[")[2].rstrip("] ").upper().replace("_", " ").replace("+", " + ").replace("|", " or ")


def mark_names(text: str, ability: str, context: Context) -> str:
    """A tidy text with its names replaced. One that means nothing here is left, and no grammar will read it."""
    return _Marker(text, ability, context).marked()


class _Marker:
    def __init__(self, text: str, ability: str, context: Context) -> None:
        self._text = text
        self._spans = [each.span() for each in _PIECE.finditer(text)]
        self._pieces = _PIECE.findall(text)
        self._keywords = Keywords(context, any_name="transport" in f"{context.kind} {ability}".lower())
        self._ability, self._weapon = _title(ability), _title(context.weapon)
        self._unit, self._model = stems(context.unit), stems(context.model)
        self._comrades = [stems(each) for each in context.models if each != context.model]

    def marked(self) -> str:
        parts, done = [], 0
        for start, end, meaning in self._meanings():
            parts += [self._text[done : self._spans[start][0]], f" {meaning} "]
            done = self._spans[end - 1][1]
        return " ".join("".join([*parts, self._text[done:]]).split())

    def _meanings(self) -> Iterator[tuple[int, int, str]]:
        at = 0
        while at < len(self._pieces):
            end, meaning = self._wargear(at) or self._somebody(at)
            if meaning:
                yield at, end, meaning
            at = max(end, at + 1)

    def _words(self, start: int, end: int) -> str:
        return " ".join(self._pieces[max(start, 0) : max(end, 0)])

    def _wargear(self, at: int) -> tuple[int, str] | None:
        """The weapon's name in any case, and the ability's where somebody is said to have it."""
        is_had = self._ability != stems("Transport") and not set(_HAVING).isdisjoint(self._pieces[max(at - 3, 0) : at])
        name, meaning = (self._weapon, "this weapon") if self._weapon else (self._ability * is_had, "this ability")
        for end in range(at + 1, at + len(name) + 1):
            if stems(self._words(at, end)) == name:
                return end, meaning.removeprefix("this ") if self._words(at - 1, at).lower() == "this" else meaning
        return None

    def _somebody(self, at: int) -> tuple[int, str | None]:
        runs = [(at, self._end_of_run(at))]
        if runs[0][1] == at:
            return at, None
        while (start := self._past_list_words(runs[-1][1])) and (end := self._end_of_run(start)) > start:
            if not self._keywords.split(self._words(start, end)):
                break
            runs.append((start, end))
        names, end = [self._words(*run) for run in runs], runs[-1][1]
        is_a_kind = self._words(at - 1, at).lower() in _SIDES or self._words(end, end + 1) in _AFTER_A_KIND
        if not is_a_kind and not names[0].isupper() and (one_of_ours := self._one_of_ours(stems(names[0]))):
            return runs[0][1], one_of_ours
        return end, self._as_keywords(names)

    def _past_list_words(self, at: int) -> int | None:
        count = next((n for n, word in enumerate(self._pieces[at : at + 4]) if word not in _LIST_WORDS), 0)
        return at + count if count and self._pieces[at] not in ("a", "an") else None

    def _end_of_run(self, at: int) -> int:
        while length := self._length_of_name(at):
            at += length
        return at

    def _length_of_name(self, at: int) -> int:
        """How many pieces from here are a known name, or 1 for a word that looks like part of one."""
        word = self._words(at, at + 1)
        if stems(word) in _ALWAYS_KEYWORDS and word.islower():
            return int(self._words(at - 1, at).lower() not in ("this", "the", "that"))
        if not (word[:1].isupper() or (word[:1] == "<" and len(word) > 1)) or _NOT_A_NAME.fullmatch(word):
            return 0
        for length in range(min(_LONGEST_NAME, len(self._pieces) - at), 1, -1):
            name = self._words(at, at + length)
            if name[-1].isalnum() and (self._keywords.knows(name) or self._one_of_ours(stems(name))):
                return length
        is_common_word = is_common(word.removesuffix("'s").partition("-")[0], VOCABULARY)
        is_shouted = word.removesuffix("s").isupper() and len(word) > 1
        return int(is_shouted or word[0] == "<" or not is_common_word or stems(word) in _ALWAYS_KEYWORDS)

    def _one_of_ours(self, name: tuple[str, ...]) -> str | None:
        """Whom a name or a part of one means. One that fits the unit means all of it, unless it is a model's."""
        is_mine, is_theirs = _is_part(name, self._model), any(_is_part(name, each) for each in self._comrades)
        if name == self._unit or (_is_part(name, self._unit) and name not in (self._model, *self._comrades)):
            return "this unit" if self._comrades else "this model"
        if name in self._comrades and name != self._model:
            return "comrade"
        return "this model" if is_mine else "comrade" if is_theirs else None

    def _as_keywords(self, names: list[str]) -> str | None:
        items = self._keywords.alternatives(names)
        if items is None:
            name = stems(names[0].rpartition(">")[2])
            return "own[]" if len(names) == 1 and self._one_of_ours(name) in ("this model", "this unit") else None
        is_own = len(items) == 1 and self._keywords.are_its_datasheets(items[0])
        kind = "own" if is_own else "kin" if items[0][0] in self._keywords.factions else "kw"
        return f"{kind}[{'|'.join('+'.join(item) for item in items).replace(' ', '_')}]"


def _title(name: str) -> tuple[str, ...]:
    """A name without the profile or variant that follows it."""
    return stems(re.split(r"[(,]| - ", name)[0])


def _is_part(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    starts = range(len(whole) - len(part) + 1)
    return bool(part) and any(all(map(_is_alike, part, whole[at:])) for at in starts)


def _is_alike(word: str, other: str) -> bool:
    return word == other or (len(word) >= _SHORTEST_MISSPELT and OSA.distance(word, other, score_cutoff=1) <= 1)
