"""Maps as PNG for virtual tabletops, cropped to the corner of the first hex."""

import io
from math import ceil

import pypdfium2 as pdfium

from prepkit.editions.charts import Chart
from prepkit.grid import Hex
from prepkit.maps.geometry import HALF, SIDE, extent
from prepkit.maps.hexmap import Surveyor
from prepkit.maps.picture import Box
from prepkit.maps.styles import Style
from prepkit.typeset.pages import blank_document
from prepkit.typeset.pdf import About, write_pdf

FINEST, LONGEST_SIDE = 200, 8000
# Pixels from one column to the next, and from one row to the next.
ROLL20_GRIDS = {"Roll20": (60.6218, 70.0), "Roll20, on its older grid": (69.5851, 79.6888)}


def crop(chart: Chart) -> Box:
    """Tabletops start with a high column, so a map that starts with a low one gains a margin."""
    first = min(at.q for at in chart.tiles) // 2 * 2
    return extent([*chart.tiles, Hex.at(first, min(at.row for at in chart.tiles))])


def to_tabletop(chart: Chart, style: Style) -> dict[str, bytes]:
    land = Surveyor(chart, style).land(frame=crop(chart))
    wide, high = land.size
    across = min(FINEST, int(LONGEST_SIDE / max(wide, high) * 2 * HALF) // 2 * 2)
    scale = across / (2 * HALF)
    size = ceil(wide * scale - 0.01), round(high * scale)
    files = {}
    for name, without in (("map.png", ()), ("map-gridless.png", ("Grid",))):
        document = blank_document(size, style)
        document.add_picture(land.placed(0, 0, scale, without))
        out = io.BytesIO()
        pdfium.PdfDocument(write_pdf(document, About(name)))[0].render().to_pil().save(
            out, "PNG", compress_level=3
        )
        files[name] = out.getvalue()
    lines = [
        f"The images are {size[0]} x {size[1]} px. A hex is {across} px from flat to flat, "
        f"and the first touches the top left corner.",
        f"Foundry: Hexagonal Columns - Even (grid type 5), grid size {across}, "
        f"padding 0, scene {size[0]} x {size[1]}, no offset.",
        *(
            f"{name}: grid Hex (H), cell width 1 unit. "
            f"Set the image to {size[0] / scale / (1.5 * SIDE) * dx:.0f} x {size[1] / across * dy:.0f} px, "
            "in the top left corner of the map layer."
            for name, (dx, dy) in ROLL20_GRIDS.items()
        ),
        f"Owlbear Rodeo: grid Hex Horizontal (flat tops), {across} px a cell. "
        f"Drag the image until one hex's centre meets a cell's.",
    ]
    return files | {"settings.txt": "".join(f"{line}\n" for line in lines).encode()}
