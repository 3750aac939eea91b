"""Questions for a player who is stuck. They are ours, not the designer's, and fit either side."""

from typing import Final

from witchtable.games.shroud.rules.oracle import Code

QUESTIONS: Final[dict[Code, tuple[str, ...]]] = {
    "C6": (
        "What has just begun here, too early or too fast?",
        "What is rotting under the fresh paint?",
        "Who has come back changed?",
    ),
    "C7": (
        "Who offers help that is too easy to take?",
        "What had you given up on, until now?",
        "What small thing is not where you left it?",
    ),
    "C8": (
        "Who gains if nothing changes?",
        "Which rule does everyone here follow without knowing why?",
        "Who is about to refuse?",
    ),
    "C9": (
        "What feels good here that should not?",
        "Who is being punished, and on whose word?",
        "What drives them on when they would rather stop?",
    ),
    "C10": (
        "What is the loveliest thing in sight?",
        "What does it cost to touch it?",
        "Who is underrated because of how they look?",
    ),
    "CJ": (
        "Who is owed something, and has waited long enough?",
        "Who is taking the blame for another?",
        "What would be fair, and who prevents it?",
    ),
    "CQ": (
        "Who could end this with a word?",
        "What did they trade to get so strong?",
        "Where will the first blow fall?",
    ),
    "CK": (
        "What is spreading faster than anyone meant?",
        "Whose desire is plain to all but themselves?",
        "What have you planted and forgotten?",
    ),
    "CA": (
        "Who would stand with you, if you asked?",
        "Who has shut themselves away, and from what?",
        "What can be seen only from up high?",
    ),
    "D6": (
        "Which two things can you not both keep?",
        "Who is hoarding while others go without?",
        "What has the cold kept just as it was?",
    ),
    "D7": (
        "Who does not belong here, and knows it?",
        "What did they do to be driven out?",
        "What has been following at a distance?",
    ),
    "D8": (
        "What is written down that should not be?",
        "Which part of the story does not fit?",
        "Who knows, and is waiting to be asked?",
    ),
    "D9": (
        "Who still believes the best of you?",
        "What looks harmless, and is bait?",
        "What would be spoiled if you came closer?",
    ),
    "D10": (
        "What does your friend get out of this?",
        "Which promise is about to be broken?",
        "Who has shed an old name?",
    ),
    "DJ": (
        "What is the way round that nobody has tried?",
        "Who has stopped expecting anything good?",
        "Who is only pretending to be lost?",
    ),
    "DQ": (
        "What can no longer be hidden?",
        "What are you too close to see?",
        "Who flinches from the light?",
    ),
    "DK": (
        "What pattern joins the last three things that happened?",
        "Who is reaching for more than they can hold?",
        "What was decided long before you came?",
    ),
    "DA": (
        "What has been locked away, and who holds the key?",
        "Which way out is closing?",
        "What gets in if you open it?",
    ),
    "H6": (
        "Where is there too much, and who guards it?",
        "What is about to run out?",
        "What is ready now, and will not keep?",
    ),
    "H7": (
        "Who leaves everyone around them tired?",
        "What is the ordinary explanation, and where does it fail?",
        "Who is waiting to be invited in?",
    ),
    "H8": (
        "What are you staking without meaning to?",
        "Where did you feel safe until a moment ago?",
        "Which coincidence is one too many?",
    ),
    "H9": (
        "What is on offer, and when is the price due?",
        "Who knows exactly what you crave?",
        "Who is being seduced, and into what?",
    ),
    "H10": (
        "Which vow is being tested?",
        "Whose desire has gone unspoken the longest?",
        "What has never been tried, and why not?",
    ),
    "HJ": (
        "What does your gut say, before you can argue?",
        "What does the evidence say instead?",
        "What has just made the birds go quiet?",
    ),
    "HQ": (
        "What do the people here have faith in?",
        "Who has stopped believing, and still plays the part?",
        "What proof would be enough?",
    ),
    "HK": (
        "Who is giving up something for you in secret?",
        "Who is watching the two of you?",
        "What would you do for them that you should not?",
    ),
    "HA": (
        "What could you walk away from this minute?",
        "Who is telling the truth, and being laughed at?",
        "Who would notice if you were gone?",
    ),
    "S6": (
        "What does someone here care about far too much?",
        "Who has not slept?",
        "What will the heat bring to a head?",
    ),
    "S7": (
        "What is being guarded, and from whom?",
        "When did keeping it safe become keeping it?",
        "What should not be woken?",
    ),
    "S8": (
        "Whose permission do you need?",
        "Who obeys out of fear alone?",
        "Who is next in line?",
    ),
    "S9": (
        "Who has never yet lost?",
        "What will pride not let them ask for?",
        "Where are you stronger than you thought?",
    ),
    "S10": (
        "What has to end before anything else can start?",
        "What has stayed the same for far too long?",
        "Who is still being mourned?",
    ),
    "SJ": (
        "Who is carried away by a new idea?",
        "Who will have changed their mind by morning?",
        "What looks different at night?",
    ),
    "SQ": (
        "What does everyone here agree to overlook?",
        "Whose habit has stopped being fun?",
        "Who welcomes you with no questions asked?",
    ),
    "SK": (
        "What is just outside the light?",
        "Who is afraid, and going in anyway?",
        "What do you hope is not true?",
    ),
    "SA": (
        "What survives the fire?",
        "What would you have to destroy to begin again?",
        "Who was thought to be dead?",
    ),
}
