"""Seat 0 is the Witch Hunter, and seats 1 to N are the towns, clockwise."""

from typing import Final

HUNTER: Final = 0


def seat_name(seat: int) -> str:
    return "the Hunter" if seat == HUNTER else f"Town {seat}"
