"""Naming the files that people download."""

import re
from urllib.parse import quote

_LONGEST_STEM = 60


def attachment(title: str, ending: str) -> dict[str, str]:
    """
    >>> attachment("Agnès's Lamp: ../part 2", ".md")["content-disposition"].split("; ")
    ['attachment', 'filename="witchtable.md"', "filename*=UTF-8''agn%C3%A8s-s-lamp-part-2.md"]
    >>> attachment("?!", ".md")["content-disposition"].endswith("''witchtable.md")
    True
    """
    stem = "-".join(re.findall(r"\w+", title.lower()[:_LONGEST_STEM])) or "witchtable"
    names = f"filename=\"witchtable{ending}\"; filename*=UTF-8''{quote(stem + ending)}"
    return {"content-disposition": f"attachment; {names}"}
