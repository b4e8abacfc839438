"""TOML as players type it, put into the strict form that the parser needs. Each line keeps its number."""

import re

from wartable.typography import DASHES, DOUBLE_QUOTES, INVISIBLE, SINGLE_QUOTES

_QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES
_END = rf"(?=(?:[^\S\n]|[{INVISIBLE}])*+(?:[,\]}}=.#\n]|\Z))"
"""What may follow a key or a value."""
_STRICT = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_INCH_MARK = rf"(?<=\d)[{DOUBLE_QUOTES}]"
_BRACKETED = rf"\((?:[^()\\\n{DOUBLE_QUOTES}]|\\.|{_INCH_MARK})*+\)"
_IN_DOUBLE_QUOTES = rf"(?:{_BRACKETED}|\\.|[^\\\n{DOUBLE_QUOTES}]|{_INCH_MARK}(?!{_END}))*+"
_IN_SINGLE_QUOTES = rf"(?:[^\n{SINGLE_QUOTES}]|(?<=\w)[{SINGLE_QUOTES}](?!{_END}))*+"
_ESCAPE_OR_QUOTE = re.compile(rf'\\[{DOUBLE_QUOTES}]|(\\.)|"')
_FIRST = rf"(?=[{_QUOTES}#+\dTF{DASHES}{INVISIBLE}]|[^\S\t\n ])"
"""How any token begins. Asking this first passes quickly over all else."""
_TOKENS = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
    r"'''(?:[^']|'(?!''))*+'{0,5}",
    r"#.*",
    # A string that seems to end at an inch mark inside brackets may well go on: "Explodes (6+, 6", D3)".
    rf'(?!"[^"(\n]*+\([^")\n]*+(?<=\d)", )(?:{_STRICT}){_END}',
    rf"[{DOUBLE_QUOTES}](?P<double>{_IN_DOUBLE_QUOTES})[{DOUBLE_QUOTES}]{_END}",
    rf"[{SINGLE_QUOTES}](?P<single>{_IN_SINGLE_QUOTES})[{SINGLE_QUOTES}]{_END}",
    rf"{_STRICT}|[{_QUOTES}].*",
    # To TOML, a Strength of +1 would be a Strength of 1.
    rf"(?<![\w.:+-])(?P<printed>\+\d++(?!\.)|\d++\+\+?|\d++(?:\.\d++)?[{DOUBLE_QUOTES}]){_END}",
    r"(?<![\w.-])(?P<flag>True|TRUE|False|FALSE)(?=[^\S\n]*+(?:[,}#\n]|\Z))",
    rf"(?P<dash>[{DASHES}])|(?P<space>[^\S\t\n ]++)|(?P<unseen>[{INVISIBLE}]++)",
)
_TOKEN = re.compile(f"{_FIRST}(?:{'|'.join(_TOKENS)})")


def made_strict(text: str) -> str:
    """Mend the quotes, dashes and spaces between values, and quote a bare `3+`, `+1` or `24"`.

    What is inside a sound string is never changed. What could be read in two ways is left for the parser to refuse.
    """
    return _TOKEN.sub(_strict, text)


def _strict(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "double":
            return _quoted(token["double"])
        case "single":
            return _quoted(token["single"].replace("\\", "\\\\"))
        case "printed":
            return _quoted(token[0])
        case "flag":
            return token[0].lower()
        case mark:
            return {"dash": "-", "space": " ", "unseen": ""}.get(mark or "", token[0])


def _quoted(text: str) -> str:
    """A string of some text in which any backslash is already an escape."""
    return '"' + _ESCAPE_OR_QUOTE.sub(lambda match: match[1] or '\\"', text) + '"'
