"""A link is tied to its entry when it is written, and leads there whatever becomes of the names."""

import io
import json
import re
import zipfile

import pytest

from tests.support.server import Person
from tests.support.story_copies import WRITER, StoryCopy
from witchtable.core.errors import IllegalMove
from witchtable.core.game import entry_at
from witchtable.games.shroud.exports import export, export_folder
from witchtable.games.shroud.exports.book import book_of
from witchtable.games.shroud.journal.appearances import appearances
from witchtable.games.shroud.journal.ending import ending_of
from witchtable.games.shroud.journal.merging import merge_stories
from witchtable.games.shroud.journal.offers import offers_for
from witchtable.games.shroud.journal.prose import prose_html
from witchtable.games.shroud.journal.search import search
from witchtable.games.shroud.table.actions import Amend, BringBack, MergeEntries, SaveParagraph
from witchtable.games.shroud.table.new_stories import import_story
from witchtable.tables.policy import policy_at


class Writer(StoryCopy):
    @property
    def story(self):
        return policy_at(self.table).story()

    @property
    def listed(self):
        kinds = {"introduced": "character", "located": "place", "threaded": "thread"}
        subjects = self.story.subjects.values()
        return [f"{kinds[each.__struct_config__.tag]} {each.name}" for each in subjects]

    def note(self, place):
        return entry_at(self.table.game, place)

    def add(self, name, do="character", **keys):
        return self.move({"do": do, "seat": 0, "text" if do == "thread" else "name": name, **keys})

    def rename(self, place, name, **keys):
        self.act(Amend(place, {"do": "character", "name": name, **keys}))

    def shown(self, place):
        wrote = self.note(place).as_event()
        return prose_html(wrote.text, self.story.names.linker(wrote.links))

    def leads(self, place):
        return [int(each) for each in re.findall(r'data-subject="(\d+)"', self.shown(place))]

    def pick(self, place, **links):
        text = self.note(place).text
        self.act(SaveParagraph("pick", 0, text, place, (text,), links=links))


@pytest.fixture
def nell():
    return Writer()


def older(*notes):
    """A story as the earlier releases stored it, and the place of its first note."""
    game = Writer().table.game
    first = game.position
    for do, words in notes:
        game.play({"do": do, "seat": 0, "text" if do == "write" else "name": words})
    return Writer(import_story(game.record().encode(), WRITER)), first


def test_a_link_holds_through_any_number_of_renames(nell):
    ilse = nell.add("Ilse Marrow")
    place = nell.write("[[Ilse]] came, and Ilse Marrow stayed.")
    for number in range(21):
        nell.rename(ilse, f"Hanna{number} Marrow", aliases=[])
    nell.reword(place, nell.note(place).text + " More.")
    assert (nell.leads(place), len(nell.listed)) == ([ilse, ilse], 1)


def test_old_links_lead_where_they_did_when_namesakes_arrive(nell):
    tom, karl = nell.add("Tom"), nell.add("Karl Roth")
    place = nell.write("[[Tom]] met Karl. Tom left.")
    nell.rename(tom, "Gregor")
    new_tom, _ = nell.add("Tom"), nell.add("Karl Weiss")
    assert nell.leads(place) == [tom, karl, tom]
    assert nell.leads(nell.write("Tom and [[Tom]]")) == [new_tom, new_tom]
    found = appearances(nell.table.game.timeline(), nell.story, tom)
    assert [each.place for each in found] == [place]


@pytest.mark.parametrize(
    "change",
    [
        lambda it, first: (it.rename(first, "Hanna Marrow", aliases=[]), it.add("Ilse")),
        lambda it, first: (it.add("Ilse Vane"), it.add("Lucja"), it.add("Ash")),
        lambda it, first: it.write("[[Ilse Vane]] and [[Ash]]", links={"Ash": "character"}),
    ],
)
def test_an_older_story_keeps_its_links_when_its_names_change(change):
    people = [("character", "Ilse Marrow"), ("character", "Łucja"), ("place", "Ash")]
    nell, first = older(*people, ("write", "Ilse, [[*ilse*]], [[Lucja]], Ash, [[Nobody]]."))
    before = nell.leads(first + 3)
    change(nell, first)
    assert nell.leads(first + 3) == before == [first, first, first + 1, first + 2]
    nell.reword(first + 3, "[[Nobody]] again.")
    assert "character Nobody" not in nell.listed


def take(writer, other):
    merge = merge_stories(writer.table.game.entries(), other.table.game.entries(), 0)
    for place, note in merge.amended:
        writer.table.amend(place, note)
    for entry in merge.added:
        writer.table.play(entry)
    return merge.size


def copy_of(writer):
    return Writer(import_story(writer.table.game.record().encode(), WRITER))


def exchange(one, other):
    """Each opens the other's file at once, after which neither has anything more to give."""
    files = copy_of(other), copy_of(one)
    for writer, file in zip((one, other), files, strict=True):
        take(writer, file)
    assert (take(one, other), take(other, one)) == (0, 0)


def test_an_entry_that_went_with_its_link_returns_for_a_link_in_another_copy(nell):
    first = nell.write("[[Brigid]] came.")
    phone = copy_of(nell)
    nell.reword(first, "Nobody came.")
    second = phone.write("[[Brigid]] left.")
    exchange(nell, phone)
    for each in (nell, phone):
        assert (each.listed, each.leads(second)) == (["character Brigid"], [first + 1])


@pytest.mark.parametrize("is_link_made", [True, False])
def test_an_entry_that_was_deleted_on_purpose_stays_deleted_whatever_links_to_it(
    nell, is_link_made
):
    entry = nell.write("[[Brigid]] came.") + 1 if is_link_made else nell.add("Brigid")
    phone = copy_of(nell)
    nell.rename(entry, "")
    phone.write("[[Brigid]] left.")
    exchange(nell, phone)
    assert nell.listed == phone.listed == []


def test_namesakes_that_two_copies_merged_in_opposite_directions_keep_their_links(nell):
    one, other = nell.add("Ash"), nell.add("Ash")
    place = nell.write("[[Ash]] and [[Ash#2]]")
    phone = copy_of(nell)
    nell.act(MergeEntries(one, other))
    phone.act(MergeEntries(other, one))
    exchange(nell, phone)
    assert nell.leads(place) == phone.leads(place) == [one, other]


def test_each_copys_links_lead_where_they_did_once_a_file_is_merged():
    laptop, first = older(("character", "Ilse Marrow"), ("write", "Ilse came."))
    phone = Writer(import_story(laptop.table.game.record().encode(), WRITER))
    for copy, name in ((laptop, "Karl Roth"), (phone, "Karl Weiss")):
        copy.write(f"Karl is a {name[5:]}.")
        copy.add(name)
    phone.write("[[Ilse Marrow]] left.")
    phone.add("Ilse Vane")
    for one, other in ((laptop, phone), (phone, laptop)):
        assert take(one, other)
        wrote = {it.text: at for at, it in one.table.game.timeline(first) if hasattr(it, "links")}
        names = {text: one.story.subjects[one.leads(at)[0]].name for text, at in wrote.items()}
        assert names == {
            "Ilse came.": "Ilse Marrow",
            "[[Ilse Marrow]] left.": "Ilse Marrow",
            "Karl is a Roth.": "Karl Roth",
            "Karl is a Weiss.": "Karl Weiss",
        }
    assert (take(laptop, phone), take(phone, laptop)) == (0, 0)


def test_a_name_written_before_its_entry_is_linked_and_then_held(nell):
    place = nell.write("Pim Hale, or Pim.")
    pim = nell.add("Pim Hale")
    nell.rename(pim, "Wat Hale", aliases=[])
    assert nell.leads(place) == [pim, pim]


@pytest.mark.parametrize(
    ("known", "text", "made"),
    [
        ([], "[[Brigid]]", ["Brigid"]),
        (["Bao", "Bảo", "कमल"], "[[Bảo]] [[कमला]]", ["कमला"]),
        (["Łucja"], "[[Lucja]]", []),
        ([], "[[Piet Vos]] and [[Piet]]", ["Piet Vos"]),
        ([], "[[Piet]] is [[Piet de Vos]], or [[piet de vos]]", ["Piet de Vos"]),
        ([], "[[*Marigold*]] [[Marigold|*her*]]", ["Marigold"]),
        (["Nell"], "[[Nell#Childhood]] [[Nell\\|her]] [[**Nell**]]", []),
        ([], "`[[a name]]` \\[[no]] [[ ]]\n```\n[[code]]\n```", []),
        ([], f"[[{'long' * 51}]]", []),
    ],
)
def test_each_new_name_gets_one_entry_in_the_same_save(nell, known, text, made):
    for name in known:
        nell.add(name)
    place = nell.write(text)
    assert nell.listed == [f"character {name}" for name in (*known, *made)]
    assert all(typed in text for typed in nell.note(place).links)


def test_typing_and_mending_a_name_leaves_one_entry(nell):
    place = nell.write("The [[Piet]] and [[The]]", links={"The": "place"})
    for second in ("The M", "The Mil", "The Mill"):
        nell.reword(place, f"The [[Piet]] and [[{second}]]")
    for third in ("P", "Piet V", "Piet Vso", "Piet Vos"):
        nell.reword(place, f"The [[Piet]] and [[The Mill]] [[{third}]]")
    assert nell.listed == ["character Piet Vos", "place The Mill"]
    piet, mill = nell.story.subjects
    assert nell.leads(place) == [piet, mill, piet]
    assert not nell.table.setup.hosting.deleted


def test_an_entry_outlasts_its_link_once_it_is_changed_or_named_elsewhere(nell):
    place = nell.write("[[Ada]], [[Bo]] and [[Cy]].")
    nell.rename(min(nell.story.subjects), "Ada", about="Tall")
    nell.write("Then Bo left.")
    nell.reword(place, "Nobody.")
    assert nell.listed == ["character Ada", "character Bo"]


def test_a_paragraph_that_is_brought_back_has_its_links_again(nell):
    tom = nell.add("Tom")
    place = nell.write("[[Tom]] and [[Brigid]]")
    nell.reword(place, "")
    nell.rename(tom, "Gregor", aliases=[])
    assert nell.listed == ["character Gregor"]
    nell.act(BringBack(nell.table.setup.hosting.deleted[0].id))
    assert nell.listed == ["character Gregor", "character Brigid"]
    assert nell.leads(place) == list(nell.story.subjects)


def test_a_link_to_a_deleted_entry_is_plain_words_and_makes_no_other(nell):
    place = nell.write("[[Brigid|She]] came.", links={"Brigid": "character"})
    (brigid,) = nell.story.subjects
    nell.rename(brigid, "")
    nell.reword(place, "[[Brigid|She]] came back.")
    nell.pick(place, Brigid="character")
    assert (nell.listed, nell.shown(place)) == ([], '<p dir="auto">She came back.</p>\n')
    nell.act(BringBack(nell.table.setup.hosting.deleted[0].id))
    assert nell.leads(place) == [brigid]


def test_the_writer_picks_between_namesakes(nell):
    person, town = nell.add("Ash"), nell.add("Ash", "place")
    assert nell.leads(nell.write("[[Ash]], in Ash", links={"Ash": town})) == [town, town]
    assert nell.leads(nell.write("[[Ash]] of [[Ash#2]]", links={"Ash": 10**6})) == [person, town]
    offers = offers_for(nell.story, "ash")
    assert [(it.kind, it.apart) for it in offers.entries] == [
        ("character", "Ash#1"),
        ("place", "Ash#2"),
    ]
    assert (offers.is_new, offers.apart) == (False, "ash#3")


def test_a_kind_that_is_picked_late_or_twice_makes_one_entry(nell):
    place = nell.write("[[Harrow]]")
    for _ in range(2):
        nell.pick(place, Harrow="place")
    assert nell.listed == ["place Harrow"]


@pytest.mark.parametrize("name", ["A|B [c]", "*Star*", "C#7", "back\\", "Who\nrang?", "`x`"])
def test_any_name_that_is_offered_can_be_written(nell, name):
    thread = nell.add(name, "thread")
    (offer,) = offers_for(nell.story, "").entries
    place = nell.write(f"[[{offer.typed}]]", links={offer.typed: thread})
    assert (nell.leads(place), len(nell.listed)) == ([thread], 1)


def test_other_names_are_offered_found_and_exported(nell):
    for do in ("character", "place", "thread"):
        nell.add(f"Agnes {do}", do, aliases=[f"The Bellringer, {do}"])
    game = nell.table.game
    assert len(offers_for(nell.story, "Bellr").entries) == 3
    assert len(search(game.timeline(), "bellringer")) == 3
    assert [text.count("The Bellringer, ") for text in documents(game, False)] == [3] * 4


def documents(game, fiction_only):
    forms = ("markdown", "html", "lonelog")
    texts = [export(game, it, fiction_only=fiction_only, art=str.encode) for it in forms]
    folder = zipfile.ZipFile(io.BytesIO(export_folder(game, fiction_only=fiction_only)))
    notes = (folder.read(name).decode() for name in folder.namelist() if name.endswith(".md"))
    return [*texts, "".join(notes)]


@pytest.mark.parametrize("fiction_only", [False, True])
def test_another_version_is_searched_and_exported_and_no_brackets_are(nell, fiction_only):
    place = nell.write("First.")
    saves = [nell.rewording(place, f"By the [[Black Mill|*{it}*]].") for it in ("weir", "wheel")]
    for each in saves:
        nell.act(each)
    game = nell.table.game
    book = "".join(each.label + each.text for each in book_of(game).blocks)
    *plain, folder = documents(game, fiction_only)
    for text in (book, *plain, folder):
        assert re.search(r"By the.*Another version.*By the", text, re.DOTALL)
        assert "weir" in text
        assert "wheel" in text
    assert not any("[[" in text for text in (book, *plain))
    assert "Characters/Black Mill|weir]]" in folder
    for query, count in (('"the weir"', 1), ('"the wheel"', 1), ("mill by", 2)):
        hits = search(game.timeline(), query)
        assert [(hit.place, "[" in hit.snippet) for hit in hits] == [(place, False)] * count


@pytest.mark.parametrize("query", ['"black mill"', "“Black  Mill”", "'black mill'", '"black mill'])
def test_a_quoted_phrase_is_found_as_a_phrase(nell, query):
    place = nell.write("At the *black*\nmill.")
    nell.write("The mill was black.")
    assert [hit.place for hit in search(nell.table.game.timeline(), query)] == [place]


def test_two_entries_become_one_that_has_all_of_both(nell):
    one = nell.add("Nan", about="Old.", card="D10", aliases=["Granny"], bond=True)
    other = nell.add("Anne", about="Kind.", card="C6")
    place = nell.write("[[Nan]] and Anne")
    assert [nell.act(MergeEntries(one, other)) for _ in range(2)] == [other, other]
    kept = nell.note(other)
    assert (kept.aliases, kept.card, kept.bond) == (("Nan", "Granny"), "C6", True)
    assert kept.about == "Kind.\n\nOld.\n\nAlso tied to Serpent."
    assert (nell.leads(place), nell.listed) == ([other, other], ["character Anne"])
    nell.act(BringBack(nell.table.setup.hosting.deleted[0].id))
    assert nell.leads(place) == [one, other]


def test_an_entry_that_changes_its_kind_keeps_its_links():
    nell, first = older(("character", "Harrow Ford"), ("write", "Harrow, [[Harrow Ford]]"))
    for kind in ("place", "character", "place"):
        (was,) = nell.story.subjects
        now = nell.act(MergeEntries(was, kind))
        assert (nell.listed, nell.leads(first + 1)) == ([f"{kind} Harrow Ford"], [now, now])


@pytest.mark.parametrize(
    ("one", "other", "said"),
    [
        ({"bond": True}, {"do": "place"}, "End the bond first"),
        ({"about": "Tall"}, {"do": "thread"}, "no room for this: Tall"),
        ({"about": "a" * 1_200}, {"about": "b" * 1_200}, "Shorten one first"),
    ],
)
def test_a_merge_that_would_lose_something_is_refused(nell, one, other, said):
    merge = MergeEntries(nell.add("A", **one), nell.add("B", **other))
    before = json.loads(nell.table.game.record())
    with pytest.raises(IllegalMove, match=said):
        nell.act(merge)
    assert json.loads(nell.table.game.record()) == before


def test_a_merge_keeps_to_each_writers_rights_and_names_are_offered_only_at_the_table(http):
    ann = Person(http).open("shroud", start=True, options={"witches": 2})
    bo = Person(http, ann.code)
    bo.act("sit", seat=1, name="Bo")
    ann.act("paragraph", id="one", seat=0, text="[[Mab]]", topic="who")
    ann.act("paragraph", id="two", seat=0, text="[[Mabel]]")
    bo.act("paragraph", id="three", seat=1, text="[[Mabs]]")
    bond, anns, bos = (each["place"] for each in bo.get("/names?q=mab").json()["entries"])
    assert bo.attempt("merge_entries", place=anns, into=bos).status_code == 403
    assert bo.attempt("merge_entries", place=anns, into="place").status_code == 403
    assert bo.attempt("merge_entries", place=bos, into=bond).status_code == 403
    for nowhere in (bos, 0, -1):
        assert bo.attempt("merge_entries", place=bos, into=nowhere).status_code == 422
    assert bo.act("merge_entries", place=bos, into=anns)["place"] == anns
    assert ann.get("/names?q=mabs").json()["entries"][0]["name"] == "Mabel"
    assert Person(http, ann.code).get("/names?q=mab").status_code == 403


def test_a_save_reads_the_record_no_more_often_for_dropping_many_links(monkeypatch):
    def reads(count):
        nell, calls = Writer(), []
        old, new = (" ".join(f"[[{who} {n}]]" for n in range(count)) for who in ("Monk", "Nun"))
        place, entries = nell.write(old), nell.table.game.entries
        monkeypatch.setattr(
            nell.table.game, "entries", lambda since=0: calls.append(since) or entries(since)
        )
        nell.act(SaveParagraph("again", 0, new, place, (old,)))
        assert nell.listed == [f"character Nun {n}" for n in range(count)]
        return calls.count(0)

    assert reads(60) == reads(2)


@pytest.mark.parametrize(("dropped", "kind"), [(20, "place"), (21, "character")])
def test_a_mended_spelling_keeps_its_kind_unless_a_great_many_links_went(nell, dropped, kind):
    old = "[[Saltmarsh]]" + "".join(f" [[{n}]]" for n in range(1, dropped))
    place = nell.write(old)
    nell.pick(place, Saltmarsh="place")
    nell.act(SaveParagraph("again", 0, "[[Saltmarch]]", place, (old,)))
    assert nell.listed == [f"{kind} Saltmarch"]


def test_the_ending_is_kept_while_the_epilogue_is_typed_and_no_longer(nell):
    def ending():
        return ending_of(nell.story, nell.table.game.view(0), policy_at(nell.table).memory)

    nell.add("Ilse", bond=True)
    place = nell.write("Ilse left.")
    nell.act(SaveParagraph("end", 0, "So", topic="epilogue"))
    first = ending()
    nell.act(SaveParagraph("end", 0, "So it ends.", was=("So",)))
    assert ending() is first
    nell.act(SaveParagraph("again", 0, "Ilse stayed.", place, ("Ilse left.",)))
    assert [each.last_words for each in ending().bonds] == ["Ilse stayed."]
