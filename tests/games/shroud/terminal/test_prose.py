from witchtable.games.shroud.terminal.prose import show_prose
from witchtable.terminal.screen import Screen


def test_prose_is_shown_as_on_the_page(capsys):
    text = "# Dusk\n- *Run*\x0b  to [it](https://example.org)\x1b\n---\n> **Now**"
    show_prose(Screen(), text)
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines() if line] == [
        "    Dusk",
        "    - Run",
        "    \xa0\xa0to it (https://example.org)\\x1b",
        "    * * *",
        "        Now",
    ]
