import random
import re

from tests.support.server import Person, finish, seated


def test_the_text_for_boardgamegeek_holds_the_same_lines_in_its_own_markup(http):
    four = seated(http, 0, 1, 2, 3)
    assert four[0].get("/text?as=bgg").status_code == 403
    finish(four, random.Random(1))
    markdown, bgg = (four[0].get(f"/text{query}").text for query in ("", "?as=bgg"))
    assert markdown.startswith("```text\nCurses & Covens, played on Witchtable\n\n- ")
    assert bgg.startswith("[b]Curses & Covens, played on Witchtable[/b]\n")
    assert "\n\n[b]Round 1" in bgg
    assert re.sub(r"\[/?b\]", "", bgg).splitlines()[1:] == [
        line.removeprefix("- ") for line in markdown.splitlines()[3:-1]
    ]
    assert four[0].get("/text?as=latin").status_code == 400


def test_no_name_is_markup_on_boardgamegeek(http):
    people = [Person(http).open(seat=0, options={"towns": 3})]
    for seat, name in enumerate(("[o]Bo<3", "Cy", "Di"), 1):
        people.append(Person(http, people[0].code))
        people[seat].act("sit", seat=seat, name=name)
    people[0].act("start")
    finish(people, random.Random(1))
    bgg = people[0].get("/text?as=bgg").text
    assert "\uff3bo\uff3dBo\uff1c3" in bgg
    assert set(re.findall(r"\[.*?\]|<", bgg)) == {"[b]", "[/b]"}
