"""Lets figures, answers and decks draw themselves in a notebook."""


class DrawsItself:
    def _repr_html_(self) -> str | None:
        """Jupyter calls this. It is the one import that points against the layers."""
        from tangram_tools.app.notebook import as_html

        return as_html(self)
