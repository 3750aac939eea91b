"""The art, for exports that carry their own copy of it."""

from pathlib import Path

STATIC = Path(__file__).parent.with_name("static")


def oracle_svg(code: str) -> bytes:
    return (STATIC / "shroud" / "art" / f"{code}.svg").read_bytes()
