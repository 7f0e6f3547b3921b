"""The fonts that drawings are lettered in: shaping, measuring and subsetting, by HarfBuzz."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from prepkit.errors import PrepkitError, quoted

FOLDER = Path(str(files("prepkit.fonts")))
FILES = {
    "serif": "Alegreya-Regular.ttf",
    "italic": "Alegreya-Italic.ttf",
    "bold": "Alegreya-Bold.ttf",
    "bold-italic": "Alegreya-BoldItalic.ttf",
    "sans": "FiraSansCondensed-Regular.ttf",
    "sans-bold": "FiraSansCondensed-SemiBold.ttf",
    "display": "GrenzeGotisch-SemiBold.ttf",
}
_OWN_FONTS: ContextVar[tuple[str, ...]] = ContextVar("own fonts", default=())
_FEATURES = {"liga": False, "calt": False, "ccmp": False, "locl": False}


class Glyph(NamedTuple):
    """Lengths are in ems. `advance` includes kerning, and `width` does not."""

    id: int
    letters: str
    advance: float
    width: float


class Face:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise PrepkitError(
                f"the font {path} is missing. Put it back, or install prepkit again."
            )
        self.path = path
        self.face = hb.Face(hb.Blob.from_file_path(str(path)))
        self.font = hb.Font(self.face)
        self.letters = frozenset(map(chr, self.face.unicodes))
        if not self.letters:
            raise PrepkitError(f"{path} is not a TrueType or OpenType font.")
        self.shape = lru_cache(maxsize=20_000)(self._shape)

    def _shape(self, text: str) -> tuple[Glyph, ...]:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(letter) for letter in text])
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer, _FEATURES)
        em, found = self.face.upem, buffer.glyph_infos
        ends = [glyph.cluster for glyph in found[1:]] + [len(text)]
        return tuple(
            Glyph(
                g.codepoint,
                text[g.cluster : end],
                at.x_advance / em,
                self.font.get_glyph_h_advance(g.codepoint) / em,
            )
            for g, at, end in zip(found, buffer.glyph_positions or (), ends, strict=False)
        )

    def subset(self, letters: Iterable[str], glyphs: Iterable[int] = ()) -> bytes:
        """With `glyphs`, they keep their numbers, as a PDF needs."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(set(map(ord, letters)))
        wanted.glyph_set.update(numbers := set(glyphs))
        wanted.layout_feature_tag_set.clear()
        wanted.layout_feature_tag_set.update(
            {int.from_bytes(tag, "big") for tag in (b"kern", b"lnum")}
        )
        wanted.flags = hb.SubsetFlags.NO_HINTING | (hb.SubsetFlags.RETAIN_GIDS if numbers else 0)
        return bytes(hb.subset(self.face, wanted).blob.data)


@cache
def face(font: str) -> Face:
    """A bundled font by its role, or an author's by its path."""
    return Face(FOLDER / FILES.get(font, font))


@contextmanager
def using_fonts(paths: Iterable[Path]) -> Iterator[None]:
    """Meanwhile, an author's fonts supply the letters that the bundled ones lack."""
    token = _OWN_FONTS.set(tuple(map(str, paths)))
    try:
        yield
    finally:
        _OWN_FONTS.reset(token)


def font_for(font: str, text: str) -> str:
    """The font asked for, or the next that has every letter."""
    for name in (font, "bold", "sans", *_OWN_FONTS.get()):
        if face(name).letters.issuperset(text):
            return name
    raise missing_letter(text, face("bold").letters)


def letters_of(own: Iterable[Path]) -> frozenset[str]:
    """What the bundled fonts and an author's own can print between them."""
    return frozenset("\n\t").union(*(face(font).letters for font in (*FILES, *map(str, own))))


def missing_letter(text: str, known: frozenset[str]) -> PrepkitError:
    at = next(n for n, letter in enumerate(text) if letter not in known and letter not in "\n")
    around = " ".join(text[max(0, at - 25) : at + 25].split())
    return PrepkitError(
        f"no font has the letter {text[at]!r} (U+{ord(text[at]):04X}) in {quoted(around)}. "
        "Change the text, or name a font that has it under [book.fonts] in campaign.toml."
    )


def measure(text: str, font: str, size: float, spacing: float = 0) -> float:
    glyphs = face(font_for(font, text)).shape(text)
    return sum(glyph.advance for glyph in glyphs) * size + spacing * max(len(glyphs) - 1, 0)


def fitted(text: str, font: str, size: float, width: float, least: float) -> tuple[str, float]:
    """Shrink text to a width, and below the least size shorten it."""
    size = max(least, min(size, size * width / (measure(text, font, size) or 1)))
    while len(text) > 1 and measure(text, font, size) > width + 0.01:
        text = text[: max(1, min(len(text) - 2, 80))].rstrip() + "…" if len(text) > 2 else "…"
    return text, size
