"""What is said above the rulings, wherever they are listed."""

from typing import Final

RULINGS_PREFACE: Final = (
    "Where our sources are silent or can be read two ways, Witchtable has to choose. These are "
    "those choices. They are ours and not the designers', except the ones marked as coming from "
    "the designer's playtest. Anything not listed here follows the published rules."
)
