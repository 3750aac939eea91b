"""The art, for exports that carry their own copy of it."""

from pathlib import Path


def oracle_svg(code: str) -> bytes:
    return (Path(__file__).with_name("static") / "art" / f"{code}.svg").read_bytes()
