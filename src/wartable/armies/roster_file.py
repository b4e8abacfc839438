"""Reading a roster from BattleScribe's XML, or from New Recruit's JSON, which is the same tree."""

import json
import math
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException, ElementTree

from wartable.armies import limits
from wartable.armies.roster import Force, Profile, Roster, Rule, Selection
from wartable.errors import BadInputError
from wartable.file_kinds import EXPORT_INSTEAD

_CATALOGUES = ("catalogue", "gameSystem")
_LARGEST_NUMBER = 1e12
_TOO_DEEP = f"the roster is nested over {limits.DEEPEST_NESTING} levels deep. Export it again."
_Node: TypeAlias = Mapping[str, Any]


class _ShallowTree(TreeBuilder):
    """Stops the parser as soon as it is too deep. Each level is a list's element and an item's."""

    _open = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        _check_depth(self._open // 2)
        self._open += 1
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._open -= 1
        return super().end(tag)


def roster_from_xml(text: str) -> Roster:
    """The roster in the text of a .ros file."""
    _check_parts(text, marks="<=")
    parser = ElementTree.XMLParser(target=_ShallowTree(), forbid_dtd=True)
    try:
        parser.feed(text)
        root = parser.close()
    except DefusedXmlException as error:
        raise BadInputError(f"this XML declares a document type, which no roster does. {EXPORT_INSTEAD}") from error
    except ParseError as error:
        raise BadInputError(f"the roster is cut off or damaged ({error}). Export it again.") from error
    return _roster({_tag(root): _node(root) if _tag(root) == "roster" else {}})


def roster_from_json(text: str) -> Roster:
    """The roster in the text of a New Recruit .json file."""
    _check_parts(text, marks="{[,")
    try:
        document = json.loads(text)
    except RecursionError as error:
        raise BadInputError(_TOO_DEEP) from error
    except ValueError as error:
        raise BadInputError(f"the roster is cut off or damaged ({error}). Export it again.") from error
    return _roster(document if isinstance(document, dict) else {})


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _node(element: Element) -> _Node:
    """An XML element in the shape that New Recruit gives it in JSON."""
    node: dict[str, Any] = {**element.attrib, "$text": element.text}
    for child in element:
        node[_tag(child)] = [_node(item) for item in child] if len(child) else (child.text or "").strip()
    return node


def _check_depth(depth: int) -> None:
    if depth > limits.DEEPEST_NESTING:
        raise BadInputError(_TOO_DEEP)


def _check_parts(text: str, marks: str) -> None:
    """Count a roster's parts by the marks that begin them, before any is built."""
    if sum(map(text.count, marks)) > limits.MOST_PARTS_OF_A_ROSTER:
        raise BadInputError(f"it has over {limits.MOST_PARTS_OF_A_ROSTER:,} parts. Check that it is the right file.")


def _roster(document: _Node) -> Roster:
    if any(root in document for root in _CATALOGUES):
        raise BadInputError(f"this is a catalogue of the units on offer, not an army list. {EXPORT_INSTEAD}")
    roster = document.get("roster")
    if not isinstance(roster, dict):
        raise BadInputError(f"there is no roster in this file. {EXPORT_INSTEAD}")
    return Roster(
        name=_text(roster, "name"),
        game_system_id=_text(roster, "gameSystemId"),
        game_system=_text(roster, "gameSystemName"),
        forces=tuple(_force(force, depth=1) for force in _children(roster, "forces")),
        cost_limits={
            _text(each, "name"): _number(each, "value", default=0) for each in _children(roster, "costLimits")
        },
    )


def _force(node: _Node, depth: int) -> Force:
    _check_depth(depth)
    return Force(
        name=_text(node, "name"),
        catalogue=_text(node, "catalogueName"),
        selections=tuple(_selection(child, depth + 1) for child in _children(node, "selections")),
        rules=_rules(node),
        forces=tuple(_force(child, depth + 1) for child in _children(node, "forces")),
    )


def _selection(node: _Node, depth: int) -> Selection:
    _check_depth(depth)
    name, number = _text(node, "name"), _number(node, "number", default=1)
    if not (number.is_integer() and 0 <= number <= limits.MOST_MODELS):
        raise BadInputError(f"the number of '{name}' is {number:g}, not from 0 to {limits.MOST_MODELS:,}. Mend it.")
    categories = _children(node, "categories")
    return Selection(
        name=name,
        type=_text(node, "type"),
        number=int(number),
        costs={_text(cost, "name"): _number(cost, "value", default=0) for cost in _children(node, "costs")},
        profiles=tuple(_profile(each) for each in _children(node, "profiles") if not _flag(each, "hidden")),
        rules=_rules(node),
        categories=tuple(_text(category, "name") for category in categories),
        primary_category=next((_text(category, "name") for category in categories if _flag(category, "primary")), ""),
        category_ids=tuple(_text(link, "targetId") for link in _children(node, "categoryLinks")),
        group=_text(node, "group"),
        selections=tuple(_selection(child, depth + 1) for child in _children(node, "selections")),
    )


def _profile(node: _Node) -> Profile:
    """Schema 2.01 has `profileTypeName` and `value` where later ones have `typeName` and the element's text."""
    values = {_text(each, "name"): _text(each, "$text", "value") for each in _children(node, "characteristics")}
    return Profile(_text(node, "name"), _text(node, "typeName", "profileTypeName"), values)


def _rules(node: _Node) -> tuple[Rule, ...]:
    shown = (rule for rule in _children(node, "rules") if not _flag(rule, "hidden"))
    return tuple(Rule(_text(rule, "name"), _text(rule, "description")) for rule in shown)


def _children(node: _Node, key: str) -> list[_Node]:
    children = node.get(key) or []
    if not isinstance(children, list) or not all(isinstance(child, dict) for child in children):
        raise BadInputError(f"the '{key}' of '{_text(node, 'name')}' are damaged. Export the roster again.")
    return children


def _text(node: _Node, *keys: str) -> str:
    """The first of some keys that has a value, as trimmed text. JSON can escape halves of characters: they become ?."""
    values = (" ".join(str(node[key]).split()) for key in keys if isinstance(node.get(key), str | int | float))
    return unicodedata.normalize("NFC", next(filter(None, values), "").encode(errors="replace").decode())


def _flag(node: _Node, key: str) -> bool:
    return _text(node, key).casefold() == "true"


def _number(node: _Node, key: str, default: int) -> float:
    try:
        number = float(_text(node, key) or default)
    except ValueError:
        number = math.nan
    if not abs(number) <= _LARGEST_NUMBER:
        raise BadInputError(f"the {key} of '{_text(node, 'name')}' is '{_text(node, key)}'. Export the roster again.")
    return number
