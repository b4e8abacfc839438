"""Either side of a question: a unit that is chosen from an army, or one whose profiles are typed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.armies.cards import model_count
from wartable.armies.unit_names import labels
from wartable.errors import BadInputError, naming
from wartable.web.lobby import unit_form
from wartable.web.lobby.army_edits import with_unit
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import starter_weapons, starters
from wartable.web.lobby.unit_form import Draft

TYPED = "~typed"
"""In place of an army's key."""


class Corner(NamedTuple):
    """Its fields all start with its `name`. A typed unit has a `draft`, and only its ruleset from `army`."""

    name: str
    key: str
    army: Army
    units: tuple[int, ...]
    """Any character, and last the unit that it joins."""
    draft: Draft | None = None

    @classmethod
    def asked(cls, name: str, asked: Fields, armies: Mapping[str, Army], usual: str) -> Self:
        """The form gives the army that its unit was chosen `from`, which is stale once another army is chosen."""
        fields, key = asked.under(name), asked.text(name) or usual
        chosen_from = fields.text("from") or (usual if key == TYPED else key)
        source = chosen_from if key == TYPED else key
        if source not in armies:
            raise BadInputError(f"There is no army '{source}' here. Ask for the link under Share, which needs none.")
        army = armies[source]
        corner = cls(name, source, army, _units(army, fields if source == chosen_from else Fields(())))
        if key != TYPED:
            return corner
        if "model" not in fields:
            return corner.typed_out()
        draft = Draft.typed(fields)
        return corner._replace(key=TYPED, draft=draft.with_models_as_asked(fields) or draft)

    @property
    def labels(self) -> list[str]:
        """The names of its army's units."""
        return labels(self.army)

    @property
    def starter(self) -> str:
        """The key of a starter army, which tells anyone the ruleset of a typed unit."""
        return next(key for key, army in starters().items() if army.ruleset == self.army.ruleset)

    def typed_out(self) -> Self:
        """The same models, with the rules of their units and their army as their own."""
        army, units = self.army, [self.army.units[index] for index in self.units]
        models = tuple(replace(model, rules=model.rules + unit.rules) for unit in units for model in unit.models)
        whole = replace(units[-1], models=models, rules=army.rules, parent=None)
        return self._replace(key=TYPED, draft=Draft.of(replace(army, units=(whole,)), 0))

    def fielded(self) -> tuple[Army, str]:
        """Its army, and its unit's name as `attack_odds` takes it."""
        if self.draft is None:
            return self.army, " + ".join(f"#{index + 1}" for index in self.units)
        blank = Army(self.army.ruleset, self.draft.unit.name, (self.draft.unit,))
        with naming(f"The {self.name}"):
            army = with_unit(blank, 0, self.draft.unit, self.draft.profiles(), starter_weapons(blank.ruleset))
            unit_form.check_unit(army, 0)
        return army, "#1"

    def portable(self) -> Self:
        """The same, in a form that needs none of the player's own armies."""
        return self if self.key in starters() or self.draft else self.typed_out()

    def fields(self) -> Iterator[tuple[str, str]]:
        """What an address needs to give it again."""
        yield self.name, self.key
        if self.draft:
            yield f"{self.name}.from", self.starter
        own = self.draft.fields() if self.draft else zip(("unit", "with"), map(str, self.units[::-1]), strict=False)
        yield from ((f"{self.name}.{field}", text) for field, text in own)


def _units(army: Army, fields: Fields) -> tuple[int, ...]:
    unit, character = (fields.whole(name, 0, len(army.units) - 1) for name in ("unit", "with"))
    if unit is None:
        unit = next((index for index, each in enumerate(army.units) if model_count(each) > 1), 0)
    return (unit,) if character in (None, unit) else (character or 0, unit)
