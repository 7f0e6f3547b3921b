"""Writing pages as a PDF file, with its fonts, stamps, links and bookmarks."""

import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    DictionaryObject,
    Fit,
    IndirectObject,
    NameObject,
    PdfObject,
    RectangleObject,
    StreamObject,
    TextStringObject,
)  # fmt: skip

from prepkit.dice import stable_hash
from prepkit.maps import fonts
from prepkit.maps.fonts import Glyph
from prepkit.maps.stamps import stamp
from prepkit.typeset.pages import Document, Page, Target

_GREY = re.compile(rb"^([\d.]+) \1 \1 (rg|RG)$", re.M)
_TO_UNICODE = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
    "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
    "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n%s"
    "endcmap CMapName currentdict /CMap defineresource pop end end"
)


@dataclass(frozen=True)
class About:
    title: str
    author: str = ""
    language: str = "en-GB"


class _Raw(PdfObject):
    """PDF source as it stands: thousands of links are far quicker to write this way."""

    def __init__(self, source: str) -> None:
        self.source = source

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        stream.write(self.source.encode())


class _File:
    def __init__(self, press: bool) -> None:
        self.writer, self.press = PdfWriter(), press
        self.writer.pdf_header = "%PDF-1.7"

    def add(self, thing: PdfObject) -> IndirectObject:
        return self.writer._add_object(thing)

    def stream(self, data: bytes, **entries: str) -> IndirectObject:
        stream = StreamObject()
        stream.set_data(zlib.compress(data, 4))
        stream.update(
            {
                NameObject(f"/{key}"): _Raw(value)
                for key, value in (entries | {"Filter": "/FlateDecode"}).items()
            }
        )
        return self.add(stream)

    def drawing(self, ops: bytes, **entries: str) -> IndirectObject:
        """For a press, black and grey are made of black ink alone."""
        if self.press:
            ops = _GREY.sub(
                lambda m: b"0 0 0 %.3f %s" % (1 - float(m[1]), b"k" if m[2] == b"rg" else b"K"), ops
            )
        return self.stream(ops, **entries)

    def font(self, name: str, glyphs: dict[int, Glyph]) -> IndirectObject:
        face, used = fonts.face(name), sorted(glyphs.values())
        data = face.subset("", glyphs)
        tag = "".join(chr(65 + stable_hash(f"{n}{name}{sorted(glyphs)}") % 26) for n in range(6))
        base = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', face.path.stem)}"
        cff = data.startswith(b"OTTO")
        file = self.stream(
            data, **({"Subtype": "/OpenType"} if cff else {"Length1": str(len(data))})
        )
        descriptor = self.add(_Raw(
            f"<</Type /FontDescriptor /FontName {base} /Flags 4 /FontBBox [-300 -350 1300 1100] /ItalicAngle 0 "
            f"/Ascent 900 /Descent -250 /CapHeight 680 /StemV 80 /FontFile{3 if cff else 2} {file.idnum} 0 R>>"
        ))  # fmt: skip
        widths = " ".join(f"{glyph.id} [{glyph.width * 1000:.0f}]" for glyph in used)
        kind = "/CIDFontType0" if cff else "/CIDFontType2 /CIDToGIDMap /Identity"
        inner = self.add(_Raw(
            f"<</Type /Font /Subtype {kind} /BaseFont {base} /FontDescriptor {descriptor.idnum} 0 R /W [{widths}] "
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>>>>"
        ))  # fmt: skip
        pairs = [
            f"<{g.id:04x}> <{g.letters.encode('utf-16-be').hex()}>\n" for g in used if g.letters
        ]
        blocks = (pairs[n : n + 100] for n in range(0, len(pairs), 100))
        cmap = _TO_UNICODE % "".join(
            f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks
        )
        return self.add(_Raw(
            f"<</Type /Font /Subtype /Type0 /BaseFont {base} /Encoding /Identity-H "
            f"/DescendantFonts [{inner.idnum} 0 R] /ToUnicode {self.stream(cmap.encode()).idnum} 0 R>>"
        ))  # fmt: skip

    def resources(self, document: Document, pages: Sequence[Page]) -> IndirectObject:
        """One dictionary for all pages. Each batch's names carry the prefix that `pages` gave them."""
        kinds: dict[str, dict[str, Any]] = {"/Font": {}, "/XObject": {}}
        for name, (drawing, shrunk) in list(document.ink.stamps.items()):
            shapes, (left, top, right, bottom) = stamp(drawing)
            box = f"[{left - 4:.0f} {top - 4:.0f} {right + 4:.0f} {bottom + 4:.0f}]"
            ops = document.ink.draw(shapes, shrunk).encode()
            kinds["/XObject"][f"/{name}"] = self.drawing(
                b"1 J 1 j\n" + ops, Type="/XObject", Subtype="/Form", BBox=box, Resources="<<>>"
            )
        for number, (font, glyphs) in enumerate(document.ink.glyphs.items()):
            kinds["/Font"][f"/L{number}"] = self.font(font, glyphs)
        used = {name for page in pages for name in re.findall(rb"^/b\d+_\S+", page.ops, re.M)}
        readers = [PdfReader(io.BytesIO(batch.pdf)) for batch in document.batches]
        for number, reader in enumerate(readers):
            for kind, things in reader.pages[0]["/Resources"].items():  # type: ignore[attr-defined]
                for name, thing in things.get_object().items():
                    if (renamed := f"/b{number}_{name[1:]}").encode() in used:
                        kinds.setdefault(kind, {})[renamed] = thing.clone(self.writer)
        return self.add(_dictionary({kind: _dictionary(things) for kind, things in kinds.items()}))


def _dictionary(entries: dict[str, Any]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def write_pdf(
    document: Document, about: About, pages: Sequence[Page] | None = None, size: tuple[float, float] | None = None,
    *, bleed: float = 0, duplex: str = "",
) -> bytes:  # fmt: skip
    """The whole document, with its links; or other `pages` made from it. A `bleed` makes it for a press."""
    file, whole = _File(press=bleed > 0), pages is None
    pages = document.pages if pages is None else pages
    (width, height), writer = size or document.size, file.writer
    resources = file.resources(document, pages)
    sheets = [writer.add_blank_page(width + 2 * bleed, height + 2 * bleed) for _ in pages]
    for sheet, page in zip(sheets, pages, strict=True):
        sheet[NameObject("/Resources")] = resources
        sheet[NameObject("/Contents")] = file.drawing(
            b"1 0 0 1 %.3f %.3f cm\n" % (bleed, bleed) * bool(bleed) + page.ops
        )
        if bleed:
            sheet.bleedbox, sheet.trimbox = (
                sheet.mediabox,
                RectangleObject((bleed, bleed, bleed + width, bleed + height)),
            )
    if whole:
        _link(
            file,
            document,
            [sheet.indirect_reference.idnum for sheet in sheets if sheet.indirect_reference],
        )
    writer.metadata = {
        "/Title": about.title,
        "/Author": about.author or "prepkit",
        "/Creator": "prepkit",
    }
    preferences = (
        f"<</DisplayDocTitle true /PrintScaling /None{f' /Duplex /{duplex}' * bool(duplex)}>>"
    )
    writer.root_object.update(
        _dictionary(
            {"/Lang": TextStringObject(about.language), "/ViewerPreferences": _Raw(preferences)}
        )
    )
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()


def _link(file: _File, document: Document, numbers: list[int]) -> None:
    height, writer = document.size[1], file.writer

    def action(target: Target | str) -> str:
        if isinstance(target, str):
            return f"/A <</S /URI /URI <{target.encode().hex()}>>>"
        return f"/Dest [{numbers[target.page]} 0 R /XYZ 0 {height - target.top + 6:.0f} null]"

    for sheet, page in zip(writer.pages, document.pages, strict=True):
        links = (
            f"<</Type /Annot /Subtype /Link /Border [0 0 0] /Rect [{x0:.1f} {height - y1:.1f} {x1:.1f} {height - y0:.1f}] {action(target)}>>"
            for (x0, y0, x1, y1), target in page.links
        )
        if page.links:
            sheet[NameObject("/Annots")] = _Raw(
                f"[{' '.join(f'{file.add(_Raw(link)).idnum} 0 R' for link in links)}]"
            )
    parent = None
    for title, target, top_level in document.bookmarks:
        item = writer.add_outline_item(
            title,
            target.page,
            None if top_level else parent,
            fit=Fit.xyz(0, height - target.top + 6),
            is_open=False,
        )
        parent = item if top_level else parent
    if document.bookmarks:
        writer.page_layout = "/TwoPageRight"
