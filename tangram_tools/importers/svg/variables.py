"""CSS variables."""

from collections.abc import Mapping
from contextlib import suppress

import tinycss2

from tangram_tools.importers.svg.values import InvalidError
from tangram_tools.importers.vector.limits import over_limit

MAX_VALUE = 2_000
"""Characters in a value that uses variables, once they are filled in."""
MAX_DEPTH = 12


def defined(own: Mapping[str, str], inherited: Mapping[str, str]) -> Mapping[str, str]:
    """An element's variables. One that uses others takes their values here, where it is defined."""
    known, settled = {**inherited, **own}, {}
    for name, text in own.items():
        with suppress(InvalidError):
            settled[name] = filled_in(text, known) if "var(" in text.lower() else text
    return {**inherited, **settled}


def filled_in(text: str, variables: Mapping[str, str], depth: int = 0) -> str:
    if depth > MAX_DEPTH:
        raise over_limit(MAX_DEPTH, "levels of CSS variables")
    whole = ""
    for token in tinycss2.parse_component_value_list(text):
        if token.type != "function":
            whole += token.serialize()
        elif token.lower_name != "var":
            arguments = filled_in(tinycss2.serialize(token.arguments), variables, depth + 1)
            whole += f"{token.name}({arguments})"
        else:
            name, comma, fallback = tinycss2.serialize(token.arguments).partition(",")
            if name.strip() not in variables and not comma:
                raise InvalidError
            whole += filled_in(variables.get(name.strip(), fallback), variables, depth + 1) + " "
        if len(whole) > MAX_VALUE:
            raise over_limit(MAX_VALUE, "characters in a value with CSS variables")
    return whole
