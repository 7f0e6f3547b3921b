"""What a PDF's pages need embedded: lettering fonts, stamps, and the galleys' own fonts and images."""

import io
import re
import zlib
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject, NameObject, PdfObject, StreamObject

from prepkit.dice import stable_hash
from prepkit.maps import fonts
from prepkit.maps.stamps import stamp
from prepkit.maps.styles import Style
from prepkit.typeset.ink import Ink
from prepkit.typeset.pages import Document

_GREY = re.compile(rb"^([\d.]+) \1 \1 (rg|RG)$", re.M)
_NAMED = re.compile(rb"/(b\d+_\S+|L\d+|[a-z]+-[\w-]+)")
_TO_UNICODE = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
    "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
    "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n%s"
    "endcmap CMapName currentdict /CMap defineresource pop end end"
)
_METRICS = "/Flags 4 /FontBBox [-300 -350 1300 1100] /ItalicAngle 0 /Ascent 900 /Descent -250 /CapHeight 680 /StemV 80"


class Raw(PdfObject):
    """PDF source as it stands: thousands of small objects are far quicker to write this way."""

    def __init__(self, source: str) -> None:
        self.source = source

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        stream.write(self.source.encode())


@cache
def _stamp_ops(drawing: str, shrunk: float, style: Style) -> bytes:
    return b"1 J 1 j\n" + Ink(style).draw(stamp(drawing).shapes, shrunk).encode()


@lru_cache(maxsize=8)
def _batch_resources(pdf: bytes) -> dict[str, tuple[str, Any]]:
    kinds: Any = PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]
    return {name[1:]: (kind, thing) for kind in kinds for name, thing in kinds[kind].items()}


class Embedder:
    """Adds each thing once, when a page first names it. For a `press`, black is black ink alone."""

    def __init__(self, writer: PdfWriter, document: Document, *, press: bool) -> None:
        self.writer, self.document, self.press = writer, document, press
        self._embedded = cache(self._embed)
        self._batches = cache(lambda number: _batch_resources(document.batches[number].pdf))

    def add(self, thing: PdfObject | str) -> str:
        return self._reference(
            self.writer._add_object(Raw(thing) if isinstance(thing, str) else thing)
        )

    @staticmethod
    def _reference(thing: IndirectObject) -> str:
        return f"{thing.idnum} 0 R"

    def _stream(self, data: bytes, **entries: str) -> str:
        stream = StreamObject()
        stream.set_data(zlib.compress(data, 3))
        for key, value in (entries | {"Filter": "/FlateDecode"}).items():
            stream[NameObject(f"/{key}")] = Raw(value)
        return self.add(stream)

    def drawing(self, ops: bytes, **entries: str) -> str:
        def as_black(grey: re.Match[bytes]) -> bytes:
            return b"0 0 0 %.3f %s" % (1 - float(grey[1]), b"k" if grey[2] == b"rg" else b"K")

        return self._stream(_GREY.sub(as_black, ops) if self.press else ops, **entries)

    def resources(self, ops: bytes) -> str:
        """Only what this page uses, so that a viewer need not load a whole book's fonts."""
        kinds: dict[str, list[str]] = defaultdict(list)
        for name in map(bytes.decode, dict.fromkeys(_NAMED.findall(ops))):
            kind, reference = self._embedded(name)
            kinds[kind].append(f"/{name} {reference}")
        return f"<<{' '.join(kind + ' <<' + ' '.join(items) + '>>' for kind, items in kinds.items())}>>"

    def _embed(self, name: str) -> tuple[str, str]:
        ink = self.document.ink
        if name in ink.stamps:
            drawing, shrunk = ink.stamps[name]
            left, top, right, bottom = stamp(drawing).box
            box = f"[{left - 4:.0f} {top - 4:.0f} {right + 4:.0f} {bottom + 4:.0f}]"
            ops = _stamp_ops(drawing, shrunk, ink.style)
            return "/XObject", self.drawing(ops, Subtype="/Form", BBox=box, Resources="<<>>")
        if name.startswith("L"):
            return "/Font", self._font(list(ink.glyphs)[int(name[1:])])
        number, _, own_name = name[1:].partition("_")
        kind, thing = self._batches(int(number))[own_name]
        copy = thing.clone(self.writer)
        return kind, self._reference(copy) if isinstance(copy, IndirectObject) else self.add(copy)

    def _font(self, name: str) -> str:
        face, glyphs = fonts.face(name), self.document.ink.glyphs[name]
        used, data = sorted(glyphs.values()), face.subset("", glyphs)
        tag = "".join(
            chr(65 + stable_hash(f"{n}{face.path.name}{sorted(glyphs)}") % 26) for n in range(6)
        )
        base = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', face.path.stem)}"
        if data.startswith(b"OTTO"):
            kind, file = "/CIDFontType0", f"/FontFile3 {self._stream(data, Subtype='/OpenType')}"
        else:
            kind = "/CIDFontType2 /CIDToGIDMap /Identity"
            file = f"/FontFile2 {self._stream(data, Length1=str(len(data)))}"
        descriptor = self.add(f"<</Type /FontDescriptor /FontName {base} {_METRICS} {file}>>")
        widths = " ".join(f"{glyph.id} [{glyph.width * 1000:.0f}]" for glyph in used)
        inner = self.add(
            f"<</Type /Font /Subtype {kind} /BaseFont {base} /FontDescriptor {descriptor} /W [{widths}] "
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>>>>"
        )
        pairs = [
            f"<{g.id:04x}> <{g.letters.encode('utf-16-be').hex()}>\n" for g in used if g.letters
        ]
        blocks = (pairs[n : n + 100] for n in range(0, len(pairs), 100))
        cmap = _TO_UNICODE % "".join(
            f"{len(b)} beginbfchar\n{''.join(b)}endbfchar\n" for b in blocks
        )
        return self.add(
            f"<</Type /Font /Subtype /Type0 /BaseFont {base} /Encoding /Identity-H "
            f"/DescendantFonts [{inner}] /ToUnicode {self._stream(cmap.encode())}>>"
        )
