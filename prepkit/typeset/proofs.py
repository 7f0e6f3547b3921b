"""What passes between prepkit and its typesetting processes, and is kept between builds."""

import struct
from typing import IO, TypeVar

import msgspec

POINTS_PER_PIXEL = 0.75
T = TypeVar("T")


class Job(msgspec.Struct, frozen=True):
    css: str
    galleys: list[str]
    folders: list[str]


class Spot(msgspec.Struct, frozen=True, array_like=True):
    """A link in a galley. Its scheme says what it marks: to:, page:, folio:, art: or a web address."""

    target: str
    box: tuple[float, float, float, float]


class Piece(msgspec.Struct, frozen=True):
    """A galley as PDF operators, or one page's worth of a galley that is taller than a page."""

    stream: bytes
    height: float
    page_height: float
    spots: list[Spot]


class Batch(msgspec.Struct, frozen=True):
    """`pdf` holds the fonts and images that the pieces use; `files` what they were read from."""

    galleys: list[list[Piece]] = []
    pdf: bytes = b""
    files: dict[str, int] = {}
    problems: list[str] = []


def send(pipe: IO[bytes], message: Job | Batch) -> None:
    data = msgspec.msgpack.encode(message)
    pipe.write(struct.pack("<I", len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[T]) -> T | None:
    header = pipe.read(4)
    return (
        msgspec.msgpack.decode(pipe.read(struct.unpack("<I", header)[0]), type=kind)
        if header
        else None
    )
