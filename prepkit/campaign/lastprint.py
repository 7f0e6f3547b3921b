"""What the last build printed, so that the next can list changes and clear away what is stale."""

import msgspec

from prepkit.typeset.changes import Record


class LastPrint(msgspec.Struct):
    layout: str = ""
    files: list[str] = []
    booklets: list[Record] = []

    @classmethod
    def read(cls, data: bytes) -> "LastPrint":
        try:
            return msgspec.json.decode(data, type=cls)
        except msgspec.DecodeError:
            return cls()

    def booklet(self, sheet: int, layout: str) -> Record:
        """Page breaks are worth keeping only on the same paper, at the same length of text."""
        record = self.booklets[sheet] if sheet < len(self.booklets) else Record()
        return record if layout == self.layout else Record(record.digests)

    def written(self) -> set[str]:
        """Shop files are left out: they stay until the next build for a shop."""
        return {
            name for name in self.files if name.startswith(("gm/", "players/")) and ".." not in name
        }
