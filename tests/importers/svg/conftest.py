import base64
import io
import shutil

import numpy as np
import pytest
from PIL import Image

from tests.web.page import chromium

_DRAW = """
const [text, side, done] = arguments;
const image = new Image();
image.src = "data:image/svg+xml," + encodeURIComponent(text);
image.decode().then(() => {
  const canvas = Object.assign(document.createElement("canvas"), {width: side, height: side});
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, side, side);
  pen.drawImage(image, 0, 0, side, side);
  done(canvas.toDataURL().split(",")[1]);
}, () => done(null));
"""


@pytest.fixture(scope="session")
def chromium_shows():
    """From an SVG's text and a number of pixels across, to how Chromium draws it on white."""
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")

    def shows(text, side):
        png = browser.execute_async_script(_DRAW, text, side)
        assert png, "Chromium cannot open the drawing"
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), int)

    with chromium() as browser:
        yield shows
