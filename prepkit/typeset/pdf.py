"""Writing pages as a PDF file, with its links and bookmarks."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

from pypdf import PdfWriter
from pypdf.generic import Fit, NameObject, RectangleObject, TextStringObject

from prepkit.typeset.embed import Embedder, Raw
from prepkit.typeset.pages import Document, Page, Target


@dataclass(frozen=True)
class About:
    title: str
    author: str = ""
    language: str = "en-GB"


def write_pdf(
    document: Document,
    about: About,
    pages: Iterable[Page] | None = None,
    size: tuple[float, float] | None = None,
    *,
    bleed: float = 0,
    duplex: str = "",
) -> bytes:
    """The whole document, with its links; or other `pages` made from it. A `bleed` is for a press."""
    writer = PdfWriter()
    writer.pdf_header = "%PDF-1.7"
    embedder = Embedder(writer, document, press=bleed > 0)
    width, height = size or document.size
    shift = b"1 0 0 1 %.3f %.3f cm\n" % (bleed, bleed) if bleed else b""
    for page in document.pages if pages is None else pages:
        sheet = writer.add_blank_page(width + 2 * bleed, height + 2 * bleed)
        sheet[NameObject("/Resources")] = Raw(embedder.resources(page.ops))
        sheet[NameObject("/Contents")] = Raw(embedder.drawing(shift + page.ops))
        if bleed:
            sheet.bleedbox = sheet.mediabox
            sheet.trimbox = RectangleObject((bleed, bleed, bleed + width, bleed + height))
    if pages is None:
        _add_navigation(embedder, document)
    writer.metadata = {
        "/Title": about.title,
        "/Author": about.author or "prepkit",
        "/Creator": "prepkit",
    }
    flip = f" /Duplex /{duplex}" if duplex else ""
    writer.root_object[NameObject("/Lang")] = TextStringObject(about.language)
    writer.root_object[NameObject("/ViewerPreferences")] = Raw(
        f"<</DisplayDocTitle true /PrintScaling /None{flip}>>"
    )
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()


def _add_navigation(embedder: Embedder, document: Document) -> None:
    height, writer = document.size[1], embedder.writer
    sheets = list(writer.pages)
    numbers = [sheet.indirect_reference.idnum for sheet in sheets if sheet.indirect_reference]

    def action(target: Target | str) -> str:
        if isinstance(target, str):
            return f"/A <</S /URI /URI <{target.encode().hex()}>>>"
        return f"/Dest [{numbers[target.page]} 0 R /XYZ 0 {height - target.top + 6:.0f} null]"

    for sheet, page in zip(sheets, document.pages, strict=True):
        links = [
            embedder.add(
                "<</Type /Annot /Subtype /Link /Border [0 0 0] "
                f"/Rect [{x0:.1f} {height - y1:.1f} {x1:.1f} {height - y0:.1f}] {action(target)}>>"
            )
            for (x0, y0, x1, y1), target in page.links
        ]
        if links:
            sheet[NameObject("/Annots")] = Raw(f"[{' '.join(links)}]")
    section = None
    for title, target, top_level in document.bookmarks:
        view = Fit.xyz(0, height - target.top + 6)
        parent = None if top_level else section
        item = writer.add_outline_item(
            title=title, page_number=sheets[target.page], parent=parent, fit=view, is_open=False
        )
        section = item if top_level else section
    if document.bookmarks:
        writer.page_layout = "/TwoPageRight"
