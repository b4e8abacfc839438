"""The values in a posted form or an address, each checked as it is read."""

from collections.abc import Iterable, Iterator

from wartable.errors import BadInputError
from wartable.typography import trimmed


class Fields:
    """Named texts, of which any name may come several times."""

    def __init__(self, pairs: Iterable[tuple[str, object]]) -> None:
        self._texts: dict[str, list[str]] = {}
        for name, value in pairs:
            if isinstance(value, str):
                self._texts.setdefault(name, []).append(trimmed(value))

    def __contains__(self, name: str) -> bool:
        return bool(self.text(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def under(self, prefix: str) -> "Fields":
        """The fields whose names start with a prefix and a dot, without it."""
        start = f"{prefix}."
        names = (name for name in self if name.startswith(start))
        return Fields((name.removeprefix(start), text) for name in names for text in self.column(name))

    def without(self, unwanted: str) -> "Fields":
        """All but the fields of one name."""
        return Fields((name, text) for name in self if name != unwanted for text in self.column(name))

    def column(self, name: str) -> list[str]:
        """Every text of a name, blank ones too."""
        return self._texts.get(name, [])

    def texts(self, name: str) -> tuple[str, ...]:
        """Every text of a name that is not blank."""
        return tuple(filter(None, self.column(name)))

    def text(self, name: str) -> str:
        """The first text of a name that is not blank, if there is one."""
        return next(iter(self.texts(name)), "")

    def number(self, name: str, least: float, most: float) -> int | float | None:
        """A number in a range, or None if it is left blank."""
        if not (text := self.text(name)):
            return None
        refusal = BadInputError(f"'{name}' must be a number from {least:,} to {most:,}, not '{text}'.")
        try:
            number = int(text) if text.removeprefix("-").isdecimal() else float(text)
        except ValueError:
            raise refusal from None
        if not least <= number <= most:
            raise refusal
        return number

    def whole(self, name: str, least: int, most: int) -> int | None:
        """A whole number in a range, or None if it is left blank."""
        number = self.number(name, least, most)
        if isinstance(number, float):
            raise BadInputError(f"'{name}' must be a whole number, not '{self.text(name)}'.")
        return number
