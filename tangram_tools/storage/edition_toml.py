"""The [edition] table, which deck files and style files share: see docs/styles.md."""

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.game.edition import ANY_LANGUAGE, MAX_WORDING, Edition, Wording
from tangram_tools.messages import msg, quoted
from tangram_tools.storage.tables import Table, lines


def read_edition(document: Table) -> Edition:
    with inside("[edition]"):
        table = Table(document.values.get("edition", {})).allow(list(Wording))
        edition = {Wording(key): read_by_language(table, key) for key in table.values}
        for key, texts in edition.items():
            if any(len(text) > MAX_WORDING for text in texts.values()):
                cure = msg("Say it in {most} letters.", most=MAX_WORDING)
                raise TangramError(msg("it is too long"), cure, quoted(key), Code.OVER_LIMIT)
        return edition


def read_by_language(table: Table, key: str) -> dict[str, str]:
    """Read a text by language, from one string for all languages or a table with one for each."""
    if not isinstance(given := table.required(key), dict):
        return {ANY_LANGUAGE: table.text(key)}
    texts = Table(given)
    return {language: texts.text(language) for language in texts.values}


def write_edition(edition: Edition) -> str:
    """The `[edition]` table as TOML; empty if the edition has no words of its own."""
    values = {str(key): texts.get(ANY_LANGUAGE, texts) for key, texts in edition.items()}
    return f"\n[edition]\n{lines(values)}" if values else ""
