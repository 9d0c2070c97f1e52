"""Bring each language's catalogue in line with the messages in the source.

New messages are added untranslated, and those that are gone are removed. Give a language's code,
such as `it`, to start a catalogue for it.
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from tangram_tools.messages import ENGLISH, languages
from tangram_tools.messages.catalogue import FOLDER

_FILES = [
    ("cli/**", "ignore"),  # the command line's own words are English only
    ("benchmark/**", "ignore"),
    ("**.py", "python"),
    ("**.js", "javascript"),
]
# Babel's own header has a date, which would change at every run, and placeholders for names.
_HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: tangram-tools\n"
"Language: {lang}\n"
"Plural-Forms: {plural_forms}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
_FUNCTIONS = {"msg": (1,), "plural": (1, 2), "msg_for": ((1, "c"), 2), "msgFor": ((1, "c"), 2)}


def messages_in_source() -> Catalog:
    found = Catalog()
    for file, _, english, notes, context in extract_from_dir(
        FOLDER.parent,
        _FILES,
        {"**.js": {"jsx": False, "parse_template_string": True}},
        _FUNCTIONS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        found.add(english, None, [(Path(file).as_posix(), 0)], (), notes, context=context)
    return found


def read_catalogue(lang: str) -> Catalog:
    if not (path := FOLDER / f"{lang}.po").exists():
        return Catalog(locale=lang, project="tangram-tools", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def write_catalogue(lang: str, catalogue: Catalog) -> None:
    header = _HEADER.format(lang=lang, plural_forms=catalogue.plural_forms)
    with (FOLDER / f"{lang}.po").open("wb") as file:
        file.write(header.encode())
        write_po(
            file,
            catalogue,
            width=None,
            omit_header=True,
            ignore_obsolete=True,
            include_lineno=False,
        )


def main(new_languages: list[str]) -> None:
    source = messages_in_source()
    for lang in sorted({*languages(), *new_languages} - {ENGLISH}):
        catalogue = read_catalogue(lang)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(lang, catalogue)


if __name__ == "__main__":
    main(sys.argv[1:])
