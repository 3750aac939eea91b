"""What a paragraph can be written in answer to. These questions are ours, not the designer's."""

from typing import Final

OPENING: Final = {
    "where": ("Where is this?", "A town, a year, the weather. A line is enough."),
    "shroud": (
        "What does the shroud look like there?",
        "Only a witch can see it lying over the world.",
    ),
    "who": ("Who matters?", "Someone close, whom it would hurt to hurt."),
}
"""Each question, with a hint."""
NOTES: Final = {"world": "The world", "witch": "The witch"}
"""These paragraphs are on the notes page, and not in the journal."""
EPILOGUE: Final = "epilogue"
ANOTHER_VERSION: Final = "Another version"
"""The label of a wording that its writer has yet to choose or discard."""

_LABELS = {"vision": "A vision", "fulfilled": "It comes true"}


def vision(place: int) -> str:
    """The place is that of the vision's card."""
    return f"vision:{place}"


def is_vision(topic: str) -> bool:
    return topic.startswith("vision:")


def fulfilled(place: int) -> str:
    return f"fulfilled:{place}"


def is_of_the_scene(topic: str) -> bool:
    """Whether it tells what is happening, and not what is foreseen or was always so."""
    return topic.partition(":")[0] in ("", "fulfilled")


def label_of(topic: str) -> str:
    """
    >>> label_of("where"), label_of(vision(3)), label_of("")
    ('Where is this?', 'A vision', '')
    """
    return OPENING[topic][0] if topic in OPENING else _LABELS.get(topic.partition(":")[0], "")
