import msgspec
import pytest

from wartable.effects.conditions import all_of
from wartable.effects.rulebook import Rulebook
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Mitigate, Scope
from wartable.rulesets.hh2.special_rules import RULEBOOK


@pytest.fixture
def book():
    book = Rulebook()

    @book.special_rule("Sure-footed", "Nimble")
    def sure_footed():
        return [Allow("climb", when="dry")]

    @book.special_rule("Hardy")
    def hardy(on: int):
        return [Mitigate(on)]

    @book.special_rule("Veiled")
    def veiled(on: int = 6):
        return [Mitigate(on)]

    @book.special_rule("Dread")
    def dread(of: str):
        return [Forbid(f"charge {of}")]

    @book.special_rule("Winged", lacks="its dive")
    def winged():
        return [Allow("fly")]

    @book.special_rule("Gift")
    def gift(of: str):
        return [Grant(of, when="day", scope=Scope.ANY)]

    return book


def effects(book, written):
    return [each.effect for each in book.effects(written)]


@pytest.mark.parametrize("written", ["Sure-footed", "sure footed", "SUREFOOTED", "Nimble"])
def test_a_rule_is_found_however_it_is_spelt(book, written):
    assert [(each.rule, each.written) for each in book.effects(written)] == [("Sure-footed", written)]


@pytest.mark.parametrize(
    ("written", "effect"),
    [
        ("Hardy (4+)", Mitigate(4)),
        ("Hardy 4+", Mitigate(4)),
        ('Hardy( 4" )', Mitigate(4)),
        ("Veiled", Mitigate(6)),
        ("Dread (Giants)", Forbid("charge Giants")),
    ],
)
def test_a_rule_takes_its_argument_or_its_default(book, written, effect):
    assert effects(book, written) == [effect]
    assert book.is_applied(written)


@pytest.mark.parametrize("written", ["Unheard of", "Hardy", "Hardy (D3)", "Nimble (2)", ""])
def test_a_rule_that_is_not_understood_has_no_effect_and_is_not_applied(book, written):
    assert (effects(book, written), book.is_applied(written)) == ([], False)


def test_a_rule_that_lacks_a_part_works_but_is_not_called_applied(book):
    assert (effects(book, "Winged"), book.is_applied("Winged")) == ([Allow("fly")], False)
    assert (book.lacks("Winged"), book.lacks("Nimble")) == ("its dive", None)


def test_a_granted_rule_keeps_its_name_and_takes_the_grants_condition_and_scope(book):
    (granted,) = book.effects("Gift (Nimble)")

    assert (granted.rule, granted.effect) == ("Sure-footed", Allow("climb", when=all_of("day", "dry"), scope=Scope.ANY))


@pytest.mark.parametrize(("granted", "applied"), [("Nimble", True), ("Winged", False), ("Unheard of", False)])
def test_a_rule_is_applied_only_if_all_that_it_grants_is(book, granted, applied):
    assert book.is_applied(f"Gift ({granted})") is applied


def test_a_name_cannot_be_declared_twice(book):
    with pytest.raises(ValueError, match="declared twice"):
        book.special_rule("nimble")(lambda: [Allow("dance")])


def test_the_names_are_listed_without_aliases(book):
    assert book.names == ["Dread", "Gift", "Hardy", "Sure-footed", "Veiled", "Winged"]


def test_every_declared_effect_is_plain_data():
    declared = [
        effect for name in RULEBOOK.names for effect in effects(RULEBOOK, name) + effects(RULEBOOK, f"{name} 2")
    ]

    assert msgspec.json.decode(msgspec.json.encode(declared), type=Effects) == declared
