"""Writing a roster's models down as an army's entries, with every text read into phrases."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from wartable.armies.army import Carried, ModelEntry, WeaponMode
from wartable.armies.roster import Roster
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.keywords import keyword
from wartable.rulesets.wh40k8.lists.legality import WARLORD
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.lists.rosters.gear import Arm, Gear, Mode, Text, texts_on, weapon_text
from wartable.rulesets.wh40k8.lists.rosters.heraldry import FACTION, Heraldry, categories, filled_in, heraldry
from wartable.rulesets.wh40k8.lists.rosters.mustering import Recruit
from wartable.rulesets.wh40k8.lists.rosters.omissions import completed, marked_if_a_trait, unprinted_abilities
from wartable.rulesets.wh40k8.lists.rosters.squads import Squad
from wartable.rulesets.wh40k8.lists.values import STAR, respelt_type
from wartable.rulesets.wh40k8.lists.weapons import weapon_line
from wartable.rulesets.wh40k8.phrasebook import split_ability
from wartable.rulesets.wh40k8.phrases.composed import NOBODY
from wartable.rulesets.wh40k8.reading import Context, read

_COMBI_WEAPON = "Combi-weapon = Fires all profiles (-1)"
_NEEDS_AN_ABILITY = re.compile(r"\bnova\b", re.IGNORECASE)
_REPLACES = re.compile(r"([^.]{1,60}) replaces the bearer.s ([^.]{1,60}?)(?: and has\b|\.|$)")
_OF_A_WEAPON = re.compile(r"^this weapon|\ba weapon with this ability", re.IGNORECASE)


class Colours(NamedTuple):
    """What a Detachment gives to each of its units."""

    name: str
    texts: Sequence[Text]
    sub_factions: Mapping[str, str]
    usual_factions: tuple[str, ...]


class Scribe:
    """Makes the entries of one roster's army, and keeps its weapons and its notes."""

    def __init__(self, roster: Roster) -> None:
        self.weapons: dict[str, tuple[WeaponMode, ...]] = {}
        self.notes: list[str] = []
        forces = list(roster.all_forces())
        selections = [each for force in forces for entry in force.selections for each in entry.walk()]
        listed = {name for each in selections for name in categories(each)}
        self._factions = frozenset(keyword(name.removeprefix(FACTION)) for name in listed if name.startswith(FACTION))
        self._keywords = frozenset(keyword(name.removeprefix(FACTION)) for name in listed)
        self._rules = {rule.name: rule.text for force in forces for rule in force.rules if rule.text}
        self._rules |= {text.name: text.text for each in selections for text in texts_on(each) if text.text}
        self._spellings: dict[str, str] = {}

    def models(self, squad: Squad, role: str, colours: Colours) -> list[ModelEntry]:
        """A unit's models, with those that are alike in every way counted together."""
        entries: dict[bytes, ModelEntry] = {}
        counts: Counter[bytes] = Counter()
        written: dict[str, bytes] = {}
        for model in squad.models:
            if (printed := repr((model.name, model.profile, model.gear))) not in written:
                entry = self._model(model, squad, role, colours)
                written[printed] = msgspec.msgpack.encode(entry)
                entries.setdefault(written[printed], entry)
            counts[written[printed]] += 1
        return [msgspec.structs.replace(entry, count=counts[key]) for key, entry in entries.items()]

    def _model(self, model: Recruit, squad: Squad, role: str, colours: Colours) -> ModelEntry:
        arms = _less_the_replaced(model.gear)
        row, own = rows.model_row(model.profile), self._heraldry(model, role, colours)
        keywords = frozenset(map(keyword, (*own.keywords, *own.factions)))
        context = Context(
            keywords=keywords | {keyword(role)},
            faction_keywords=frozenset(map(keyword, own.factions)),
            detachment=colours.name,
            unit=squad.name,
            model=model.name,
            models=tuple(dict.fromkeys(each.name for each in squad.models)),
            weapons=tuple(arm.name for arm in arms),
            known_keywords=self._keywords | keywords | set(map(keyword, colours.sub_factions.values())),
            rules=self._rules,
        )
        rules = [*self._abilities((*model.gear.texts, *colours.texts), context, colours)]
        rules += unprinted_abilities(model, rules)
        return ModelEntry(
            name=model.name,
            profile=row,
            weapons=tuple(sorted((self._carried(arm, context) for arm in arms), key=self._shelf)),
            rules=tuple(dict.fromkeys(rules)),
            keywords=own.keywords,
            factions=own.factions,
            track=rows.track(row, model.gear.track),
        )

    def _heraldry(self, model: Recruit, role: str, colours: Colours) -> Heraldry:
        listed = heraldry((each for each in model.gear.categories if each != WARLORD), self._factions)
        own = completed(listed, model, role, colours.usual_factions, self.notes)
        factions = (filled_in(each, colours.sub_factions) for each in own.factions)
        return own._replace(factions=tuple({keyword(each): each for each in factions}.values()))

    def _abilities(self, texts: Sequence[Text], context: Context, colours: Colours) -> Iterator[str]:
        """The abilities that are a model's own: not its weapons', nor those of another model in its unit."""
        for each in dict.fromkeys(texts):
            if each.name and not _OF_A_WEAPON.search(each.text):
                columns = {column: filled_in(value, colours.sub_factions) for column, value in each.columns}
                text = filled_in(each.text, colours.sub_factions)
                written = read(each.name, text, replace(context, kind=each.kind, columns=columns))
                if split_ability(written).reading != NOBODY:
                    yield marked_if_a_trait(each, written)

    def _carried(self, arm: Arm, context: Context) -> Carried:
        """A weapon by its name in the army. Two that differ, and that the roster calls the same, are numbered."""
        name = self._spellings.setdefault(arm.name.casefold(), arm.name)
        usual = [mode for mode in arm.modes if not _NEEDS_AN_ABILITY.search(mode.name)] or arm.modes
        if len(usual) < len(arm.modes):
            self.notes.append(f"The {name}'s nova profile is left out, since only a Nova Reactor allows it.")
        modes = tuple(self._mode(name, mode, arm, context) for mode in usual)
        key, number = name, 1
        while _content(self.weapons.setdefault(key, modes)) != _content(modes):
            number += 1
            key = f"{name} ({number})"
        return Carried(key)

    def _mode(self, name: str, mode: Mode, arm: Arm, context: Context) -> WeaponMode:
        title = f"{name} ({mode.name})" if mode.name else name
        abilities = [_COMBI_WEAPON] * arm.fires_all
        if text := weapon_text(mode):
            abilities.append(
                read(name, text, replace(context, kind="Weapon", columns=mode.profile.values, weapon=name))
            )
        row = dict(rows.weapon_row(mode.profile))
        if meant := respelt_type(str(row["Type"])):
            self.notes.append(f"The roster gives the {title} the Type '{row['Type']}'. It is read as '{meant}'.")
            row["Type"] = meant
        line = WeaponMode(row, mode.name, tuple(abilities))
        try:
            weapon_line(title, line)
        except BadInputError as error:
            self.notes.append(f"The roster's {error} It is left out of play.")
            return msgspec.structs.replace(line, profile=line.profile | {"Type": STAR})
        return line

    def _shelf(self, carried: Carried) -> tuple[bool, str]:
        """Guns come first, and the order in which a roster lists weapons means nothing."""
        return str(self.weapons[carried.name][0].profile["Type"]).casefold() == "melee", carried.name.casefold()


def _less_the_replaced(gear: Gear) -> list[Arm]:
    """A model's weapons. Rosters go on listing the one that a relic is said to replace."""
    arms = list(gear.arms)
    texts = [each.text for each in gear.texts] + [weapon_text(mode) for arm in arms for mode in arm.modes[:1]]
    for relic, old in dict.fromkeys(pair for text in texts for pair in _REPLACES.findall(text)):
        carried = [spelling(arm.name) for arm in arms]
        if spelling(relic) in carried and spelling(old) in carried:
            del arms[carried.index(spelling(old))]
    return arms


def _content(modes: Sequence[WeaponMode]) -> set[str]:
    return {repr((mode.profile, mode.abilities)).casefold() for mode in modes}
