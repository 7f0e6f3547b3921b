"""Names as file names."""

import re

LONGEST = 60
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def file_name(name: str) -> str:
    """Safe on Windows, inside a wiki link, and unable to leave its folder."""
    safe = " ".join(re.sub(r"[^\w ,'()&+!-]", " ", name.replace("’", "'")).split())[:LONGEST].strip(
        " -"
    )
    return f"{safe}_" if not safe or _RESERVED.fullmatch(safe) else safe
