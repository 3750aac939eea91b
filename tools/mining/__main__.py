import argparse
import random
from collections import Counter
from datetime import date

import msgspec

from tools.mining.choosing import Chooser
from tools.mining.selfplay import positions
from tools.mining.shipping import explained_again, extended, text_of
from witchtable.games.covens.puzzles.collection import FILE, collection

_SHARE_OF_ONE_KIND = 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mining")
    parser.add_argument("--add", type=int, default=0, help="how many to add to each grade")
    parser.add_argument("--games", type=int, default=9_000)
    parser.add_argument("--seed", type=int, default=1, help="take a new one for new puzzles")
    parser.add_argument("--late", action="store_true", help="a quicker search for winning hunts")
    asked = parser.parse_args()

    shipped = collection()
    shipped = msgspec.structs.replace(shipped, puzzles=tuple(map(explained_again, shipped.puzzles)))
    chooser = Chooser(shipped.puzzles, each=-(-asked.add // _SHARE_OF_ONE_KIND))
    for number in range(asked.games if asked.add else 0):
        chooser.consider(positions(asked.seed, number, asked.late))
    grades = [chooser.best_mix(grade, asked.add) for grade in (1, 2, 3)]
    for puzzles in grades:
        random.Random(asked.seed).shuffle(puzzles)
    # The days go easy, medium, hard, so each grade gets as many as the scarcest has.
    new = [puzzle for three in zip(*grades, strict=False) for puzzle in three]
    FILE.write_text(text_of(extended(shipped, new, date.today())), "utf-8")
    print(f"Kept {len(shipped.puzzles)} puzzles, and added {len(new)}.")
    for (kind, grade), count in sorted(Counter((each.kind, each.grade) for each in new).items()):
        print(f"{count:4} {kind}, grade {grade}")


if __name__ == "__main__":
    main()
