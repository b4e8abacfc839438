"""The templates of every page. Whatever they are given is escaped, and a name that they lack is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined

templates = Environment(loader=PackageLoader("wartable.web"), autoescape=True, undefined=StrictUndefined)
templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
