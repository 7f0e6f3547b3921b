"""The files for a home printer, and what to do with them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import ceil

from prepkit.maps.picture import Item, Lettering, Pen, Shape, strokes
from prepkit.typeset import impose
from prepkit.typeset.design import Design
from prepkit.typeset.pages import Document, Page, blank_document
from prepkit.typeset.paper import Paper
from prepkit.typeset.pdf import About, write_pdf

THICKEST_VOLUME = 400
_DUPLEX = {"short": "DuplexFlipShortEdge", "long": "DuplexFlipLongEdge", "none": ""}
_TEST_PAGES = (
    (
        "Front cover",
        "Print this sheet as you will print the booklet,",
        "then fold it with this page outside.",
    ),
    (
        "Upside down?",
        "Switch your printer to flip on the other edge,",
        "or build with the other --duplex.",
    ),
    (
        "Right way up?",
        "If the pages read 1, 2, 3, 4 and all four",
        "corner marks show, print the booklet.",
    ),
    ("Back cover", "The line below is 100 mm long at actual size.", ""),
)


def imposed(document: Document, paper: Paper, duplex: str, signature: int) -> Iterator[Page]:
    sheet = paper.folds_from[::-1]
    sides = impose.folded(document.pages, paper.size, sheet, signature)
    return impose.for_long_edge(sides, sheet) if duplex == "long" else sides


def home_files(
    document: Document, design: Design, about: About, duplex: str, signature: int
) -> dict[str, bytes]:
    paper, sheet = design.paper, design.paper.folds_from[::-1]
    sides, test = imposed(document, paper, duplex, signature), _test_sheet(design)
    files = {
        "gm/booklet-folded.pdf": write_pdf(document, about, sides, sheet, duplex=_DUPLEX[duplex]),
        "gm/test-sheet.pdf": write_pdf(
            test,
            About("Test sheet"),
            imposed(test, paper, duplex, 0),
            sheet,
            duplex=_DUPLEX[duplex],
        ),
    }
    for first, name in enumerate(("fronts", "backs") if duplex == "none" else ()):
        half = islice(imposed(document, paper, duplex, signature), first, None, 2)
        files[f"gm/booklet-{name}.pdf"] = write_pdf(document, about, half, sheet)
    for number, run in enumerate(volumes(len(document.pages), signature), 1):
        title = About(
            f"{about.title}, volume {number}: pages {run[0] + 1}–{run[-1] + 1}",
            about.author,
            about.language,
        )
        files[f"gm/volumes/volume-{number}.pdf"] = write_pdf(
            document, title, document.pages[run[0] : run[-1] + 1]
        )
    return files


def volumes(pages: int, signature: int) -> list[range]:
    """Runs of whole signatures, for a book too thick to bind as one."""
    runs, count = impose.signatures(pages, signature), ceil(pages / THICKEST_VOLUME)
    cuts = [runs[len(runs) * n // count].start for n in range(count)] + [pages]
    return [range(cuts[n], cuts[n + 1]) for n in range(count)] if count > 1 else []


def _test_sheet(design: Design) -> Document:
    document = blank_document(design.paper.size, design.style)
    width, height = design.paper.size
    edge, arm, ruler = 17, 14, 100 * 72 / 25.4
    corners = [
        [(x + dx * arm, y), (x, y), (x, y + dy * arm)]
        for x, dx in ((edge, 1), (width - edge, -1))
        for y, dy in ((edge, 1), (height - edge, -1))
    ]
    for number, (title, *lines) in enumerate(_TEST_PAGES, 1):
        items: list[Item] = [
            Lettering(str(number), width / 2, height * 0.4, 110, "sans-bold"),
            Lettering(title, width / 2, height * 0.5, 24, "display"),
        ]
        items += [
            Lettering(line, width / 2, height * 0.55 + 15 * n, 12, "serif")
            for n, line in enumerate(lines)
            if line
        ]
        rule = [[((width - ruler) / 2, height * 0.6), ((width + ruler) / 2, height * 0.6)]] * (
            number == len(_TEST_PAGES)
        )
        document.add_picture([*items, Shape(strokes(corners + rule), Pen(width=0.8))])
    return document


def advice(pages: int, paper: Paper, duplex: str, signature: int) -> str:
    runs = impose.signatures(pages, signature)
    sheets = f"{pages // 4} sheets of {paper.folds_from_name}, at actual size"
    how = f"Print gm/booklet-folded.pdf on {sheets}, both sides, flipping on the {duplex} edge."
    if duplex == "none":
        how = f"Print gm/booklet-fronts.pdf on {sheets}; "
        how += "turn the stack over its short edge, and print gm/booklet-backs.pdf."
    bind = "Fold the stack in half and staple the fold."
    if len(runs) > 1:
        sizes = Counter(len(run) // 4 for run in runs).items()
        groups = ", then ".join(
            f"{count} of {size} sheet{'s' * (size > 1)}" for size, count in sizes
        )
        bind = f"Fold them in order as signatures ({groups}), and sew or glue those together."
        bind += " gm/volumes/ has it in parts thin enough to bind." * bool(
            volumes(pages, signature)
        )
    return f"The booklet has {pages} pages. {how} {bind} gm/test-sheet.pdf checks the flip on one sheet."
