"""The one place that runs WeasyPrint: each block of HTML is laid out alone, and measured."""

import logging
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from weasyprint import CSS, HTML, layout
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher

from prepkit.typeset.proofs import POINTS_PER_PIXEL, Batch, Job, Piece, Spot

# Galleys have no margins, yet WeasyPrint builds sixteen empty margin boxes round each: a tenth of its time.
layout.make_margin_boxes = lambda *_: ()
_END = '<a class="end" href="end:"></a>'


class _Complaints(logging.Handler):
    """WeasyPrint only logs a missing font or image, and prints anyway. Here that is an error."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "HarfBuzz-Subset" not in (message := record.getMessage()):
            self.messages.append(message[:400])


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, folders: tuple[str, ...]) -> None:
        super().__init__(allowed_protocols=("file", "data"))
        self.folders = [Path(folder).resolve() for folder in folders]
        self.files: dict[str, int] = {}

    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        if parts.scheme != "data":
            path = Path(url2pathname(parts.path)).resolve()
            if (
                parts.scheme != "file"
                or parts.netloc
                or not any(map(path.is_relative_to, self.folders))
            ):
                raise ValueError("only files in the campaign's and the packs' folders are read")
            self.files[str(path)] = path.stat().st_mtime_ns
        return super().fetch(url, headers)


@cache
def _press(css: str, folders: tuple[str, ...]) -> tuple[Any, Any, _Fetcher]:
    fonts, fetcher = FontConfiguration(), _Fetcher(folders)
    base = Path(folders[0]).resolve().as_uri() + "/"
    return CSS(string=css, font_config=fonts, url_fetcher=fetcher, base_url=base), fonts, fetcher


def set_galleys(job: Job) -> Batch:
    complaints, log = _Complaints(), logging.getLogger("weasyprint")
    log.addHandler(complaints)
    try:
        sheet, fonts, fetcher = _press(job.css, tuple(job.folders))
        body = "".join(f"{galley}{_END}</article>" for galley in job.galleys)
        html = HTML(string=f'<html lang="en"><body>{body}</body></html>', url_fetcher=fetcher)
        document = html.render(stylesheets=[sheet], font_config=fonts)
        links = [page.links for page in document.pages]
        for page in document.pages:
            page.links = []
        streams: list[bytes] = []
        pdf = document.write_pdf(finisher=lambda _, pdf: streams.extend(_take_streams(pdf)))
    finally:
        log.removeHandler(complaints)
    galleys: list[list[Piece]] = [[]]
    for page, found, stream in zip(document.pages, links, streams, strict=True):
        spots = [
            Spot(target, tuple(n * POINTS_PER_PIXEL for n in box)) for _, target, box, _ in found
        ]
        end = next((spot for spot in spots if spot.target == "end:"), None)
        full = page.height * POINTS_PER_PIXEL
        galleys[-1].append(
            Piece(
                stream,
                min(end.box[3], full) if end else full,
                full,
                [s for s in spots if s is not end],
            )
        )
        galleys += [[]] if end else []
    return Batch(galleys[:-1], pdf, fetcher.files, complaints.messages)


def _take_streams(pdf: Any) -> list[bytes]:
    """Lift out each page's operators, which leaves a PDF of just the fonts and images."""
    streams = []
    for number in pdf.pages["Kids"][::3]:
        contents = pdf.objects[int(pdf.objects[number]["Contents"].split()[0])]
        streams.append(
            b"\n".join(op if isinstance(op, bytes) else op.encode() for op in contents.stream)
        )
        contents.stream = []
        if len(streams) > 1:
            pdf.objects[number].clear()
    pdf.pages["Kids"], pdf.pages["Count"] = type(pdf.pages["Kids"])(pdf.pages["Kids"][:3]), 1
    return streams
