"""Lets figures, answers and decks draw themselves in a notebook."""


class DrawsItself:
    def _repr_html_(self) -> str | None:
        """Jupyter calls this. Its import of `app` is the only exception to the layering rule."""
        from tangram_tools.app.notebook import as_html

        return as_html(self)
