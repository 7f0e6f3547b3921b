"""Print output/sample and the README's pictures again. Run by `make sample`."""

import shutil
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

import prepkit

ROOT = Path(__file__).parents[2]


def side_by_side(pages, name):
    images = [page.render(scale=1.9).to_pil() for page in pages]
    width, height = images[0].size
    spread = Image.new("RGB", ((width + 4) * len(images) + 4, height + 8), "#888")
    for n, image in enumerate(images):
        spread.paste(image, (4 + n * (width + 4), 4))
    spread.quantize(128).save(ROOT / "docs/pictures" / name, optimize=True)


def printed(folder, seed, climate, **options):
    prepkit.build(prepkit.save(prepkit.roll(seed, climate=climate), folder), **options)
    return pdfium.PdfDocument((folder / "gm/booklet.pdf").read_bytes())


def main():
    for folder in ("output/sample", "docs/pictures"):
        (ROOT / folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        ink = printed(Path(scratch, "ink"), "otter", "temperate")
        colour = printed(Path(scratch, "colour"), "finch", "tropical", style="colour")
        for name in ("gm/booklet.pdf", "players/handout.pdf"):
            shutil.copy(Path(scratch, "ink", name), ROOT / "output/sample")
    texts = [page.get_textpage().get_text_bounded() for page in ink]
    sites = [
        next(ink[n] for n, text in enumerate(texts) if all(label in text for label in labels))
        for labels in (("NOW.", "AFTERWARDS"), ("(inn)", "IF NO ONE ACTS"))
    ]
    side_by_side([ink[3], ink[4]], "spread.png")
    side_by_side(sites, "sites.png")
    side_by_side([colour[0], colour[3]], "colour.png")


if __name__ == "__main__":
    main()
