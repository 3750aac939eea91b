import csv
from itertools import product

from witchtable.games.shroud.rules.oracle import ORACLE, card_from_dice

TABLE = """\
d66,card,name,positive,negative,creature
11,C6,Spring,Newness,Decay,no
12,C7,Fairy,Despair,Hope,yes
13,C8,Status Quo,Order,Rebellion,no
14,C9,Whip,Pleasure,Pain,no
15,C10,Rose,Beauty,Thorn,no
16,CJ,Law,Justice,Injustice,no
21,CQ,Fist,Power,Corruption,no
22,CK,Fertility,Growth,Wantonness,no
23,CA,Tower,Alliance,Solitude,no
24,D6,Winter,Hard Choice,Selfishness,no
25,D7,Wolf,Outsider,Outcast,yes
26,D8,Knowledge,Truth,Falsehood,no
31,D9,Unicorn,Innocence,Ruse,yes
32,D10,Serpent,Self-interest,Treachery,yes
33,DJ,Fox,Cunning,Cynicism,yes
34,DQ,Sun,Revelation,Blindness,no
35,DK,Stars,Insight,Overreach,no
36,DA,Key,Open,Close,no
41,H6,Autumn,Plenty,Scarcity,no
42,H7,Vampire,Natural,Supernatural,yes
43,H8,Chance,Safety,Risk,no
44,H9,Succubus,Power at a Cost,Temptation,yes
45,H10,Virgin,Chastity,Lust,yes
46,HJ,Birds,Intuition,Logic,yes
51,HQ,Cross,Belief,Disbelief,no
52,HK,Love,Selflessness,Jealousy,no
53,HA,Fool,Freedom,Isolation,yes
54,S6,Summer,Passion,Exhaustion,no
55,S7,Dragon,Protection,Greed,yes
56,S8,King,Authority,Tyranny,yes
61,S9,Lion,Strength,Arrogance,yes
62,S10,Death,Change,Stasis,no
63,SJ,Moon,Enthusiasm,Fickleness,no
64,SQ,Satyr,Tolerance,Indulgence,yes
65,SK,Shadows,Bravery,Fear,no
66,SA,Phoenix,Rebirth,Destruction,yes
"""
ROWS = list(csv.DictReader(TABLE.splitlines()))


def test_the_oracle_is_the_published_table():
    assert [
        (code, card.name, card.positive, card.negative, card.creature)
        for code, card in ORACLE.items()
    ] == [
        (row["card"], row["name"], row["positive"], row["negative"], row["creature"] == "yes")
        for row in ROWS
    ]


def test_two_dice_pick_the_row_and_a_third_of_4_to_6_reverses_it():
    for row, side in product(ROWS, range(1, 7)):
        drawn = card_from_dice(*map(int, row["d66"]), side)
        meaning = row["positive" if side in (1, 2, 3) else "negative"]
        assert (drawn.card, drawn.meaning) == (row["card"], meaning)


def test_court_cards_and_creatures_invite_a_character():
    inviting = [code for code, card in ORACLE.items() if card.invites_character]
    assert inviting == [
        row["card"] for row in ROWS if row["creature"] == "yes" or row["card"][1] in "JQK"
    ]
    assert len(inviting) == 24


def test_each_card_names_the_playing_card_that_stands_for_it():
    assert [ORACLE[code].face for code in ("C6", "D10", "HQ", "SA")] == [
        "6 of Clubs",
        "10 of Diamonds",
        "Queen of Hearts",
        "Ace of Spades",
    ]
