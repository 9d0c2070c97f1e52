"""Work out from a figure's name what it shows."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from tangram_tools.notation.names import name_key

_LINKS = ("and", "at", "in", "of", "on", "with")
"""Words after which a name no longer says what its subject is, as in "house with a chimney"."""
_BODY_PARTS = ("face", "head", "tail")


class Subjects:
    """Tells from a figure's English name what it shows, so that a deck need not show it twice."""

    def __init__(self, groups: Iterable[Sequence[str]] = ()) -> None:
        """Each group lists names that mean the same subject."""
        self._known = {name_key(name): name_key(group[0]) for group in groups for name in group}

    def of(self, name: str) -> str:
        """The subject of a name: its group's first name, or else its main noun.

        For example, it is "cat" for "running cat", "cat's head" and "two cats".
        """
        if (key := name_key(name)) in self._known:
            return self._known[key]
        first, *rest = [word for word in key.split("-") if not word.isdecimal()] or [key]
        words = [first, *takewhile(lambda word: word not in _LINKS, rest)]
        if len(words) > 1 and words[-1] in _BODY_PARTS:
            words = words[:-2] if words[-2] == "s" else words[:-1]
        for start in range(len(words)):
            ending = "-".join(words[start:])
            if group := self._known.get(ending) or self._known.get(ending.removesuffix("s")):
                return group
        return (words[-1].removesuffix("s") or words[-1]) if words else key
