"""The files for a print shop and a storefront, and a preflight measured from the finished PDFs."""

import ctypes
import io
from collections import defaultdict
from math import hypot
from typing import Any

import pypdfium2 as pdfium
from pypdf import PdfReader
from pypdfium2 import raw

from prepkit.typeset import impose
from prepkit.typeset.design import Design
from prepkit.typeset.pages import Document, Page
from prepkit.typeset.paper import MM
from prepkit.typeset.pdf import About, write_pdf

STOREFRONT = (630, 500)
LEAST_DPI = 300
CLOSING = """
No standard such as PDF/X is claimed. The cover has no spine: it is for saddle stitching.
The interior is a whole booklet by itself. Inside a card cover, its first page is the title page.
"""


def shop_files(document: Document, design: Design, about: About) -> dict[str, bytes]:
    (width, height), bleed = document.size, design.paper.bleed
    wrap = Page(
        impose.placed(document.pages[-1], 0, 0) + impose.placed(document.pages[0], width, 0)
    )
    files = {
        "shop/interior.pdf": write_pdf(document, about, document.pages, bleed=bleed),
        "shop/cover.pdf": write_pdf(document, about, [wrap], (2 * width, height), bleed=bleed),
    }
    report = "\n".join(preflight(name, data) for name, data in files.items())
    return files | {
        "shop/preflight.txt": (report + CLOSING).encode(),
        "shop/cover.png": _storefront(write_pdf(document, about, document.pages[:1])),
    }


def _storefront(cover: bytes) -> bytes:
    """The top of the cover, which holds the title."""
    page = pdfium.PdfDocument(cover)[0]
    image = page.render(scale=2 * STOREFRONT[0] / page.get_width()).to_pil()
    out = io.BytesIO()
    image.crop((0, 30, image.width, 30 + 2 * STOREFRONT[1])).resize(STOREFRONT).save(out, "PNG")
    return out.getvalue()


def _measure(data: bytes) -> dict[str, list[float]]:
    found: dict[str, list[float]] = defaultdict(list)
    number, fill, stroked = ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    for page in pdfium.PdfDocument(data):
        scales = [1.0]
        for thing in page.get_objects():
            matrix = thing.get_matrix()
            scale = scales[thing.level] * hypot(matrix.a, matrix.b)
            scales[thing.level + 1 :] = [scale]
            if thing.type == raw.FPDF_PAGEOBJ_TEXT and raw.FPDFTextObj_GetFontSize(thing, number):
                found["type"].append(number.value * scale)
            elif thing.type == raw.FPDF_PAGEOBJ_IMAGE:
                found["dpi"].append(thing.get_px_size()[0] * 72 / scale)
            elif (
                thing.type == raw.FPDF_PAGEOBJ_PATH
                and raw.FPDFPath_GetDrawMode(thing, fill, stroked)
                and stroked.value
            ):
                raw.FPDFPageObj_GetStrokeWidth(thing, number)
                found["line"].append(number.value * scale)
            if raw.FPDFPageObj_HasTransparency(thing):
                found["clear"].append(1)
    return found


def preflight(name: str, data: bytes) -> str:
    reader, found = PdfReader(io.BytesIO(data)), _measure(data)
    first = reader.pages[0]
    embedded = {}
    resources: list[Any] = [page["/Resources"] for page in reader.pages]
    for font in {
        font.idnum: font for kinds in resources for font in kinds.get("/Font", {}).values()
    }.values():
        descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
        embedded[descriptor["/FontName"].partition("+")[2]] = any(
            key.startswith("/FontFile") for key in descriptor
        )
    boxes = {"Trim": first.trimbox, "Bleed": first.bleedbox}
    dpi = min(found["dpi"], default=0)
    lines = [
        f"Pages: {len(reader.pages)}",
        *(
            f"{label} box: {box.width / MM:.1f} x {box.height / MM:.1f} mm "
            f"({box.width / 72:.3f} x {box.height / 72:.3f} in)"
            for label, box in boxes.items()
        ),
        *(
            f"Font: {font}, {'embedded' if inside else 'NOT embedded'}"
            for font, inside in sorted(embedded.items())
        ),
        f"Smallest type: {min(found['type']):.1f} pt",
        f"Thinnest line: {min(found['line'], default=0):.2f} pt",
        f"Transparency: {'yes: flatten your pictures' if found['clear'] else 'none'}",
        f"Images: {len(found['dpi'])}, the coarsest at {dpi:.0f} dpi{f' (shops want {LEAST_DPI})' * (dpi < LEAST_DPI)}"
        if dpi
        else "Images: none",
    ]
    return "".join([f"{name}\n", *(f"  {line}\n" for line in lines)])
