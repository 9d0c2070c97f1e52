"""Make the sheet that shows a printer's drift, and keep what was read from it."""

from dataclasses import dataclass

from tangram_tools.errors import inside, option
from tangram_tools.notation.lengths import read_offset
from tangram_tools.printing.sheets.calibration import Calibration
from tangram_tools.printing.sheets.layout import feed_name
from tangram_tools.storage.config_toml import save_offset, saved_offsets


@dataclass(frozen=True)
class CalibrationSheet:
    pdf: bytes
    feed: str
    offset: complex
    """By which its back is moved."""

    def save_offset(self) -> None:
        """Keep the offset for every later print job with this feed."""
        save_offset(self.feed, self.offset)


def calibration_sheet(
    *, paper: str, duplex: str, landscape: bool, lang: str, back_offset: str | None
) -> CalibrationSheet:
    """Without `back_offset`, the saved one is used."""
    sheet = Calibration.of(paper, duplex, landscape, lang)
    feed = feed_name(sheet.page, sheet.duplex)
    if back_offset is None:
        offset = saved_offsets().get(feed, 0j)
    else:
        with inside(option("back_offset")):
            offset = read_offset(back_offset)
    return CalibrationSheet(sheet.pdf(offset), feed, offset)
