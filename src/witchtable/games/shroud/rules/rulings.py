"""Where the Death Shroud sheet is silent or can be read two ways, and what Witchtable does."""

from witchtable.core.rules import Ruling

RULINGS = (
    Ruling(
        "dice-for-cards",
        "Dice in place of a card",
        "When three dice stand in for a card and pick one that is out of the deck, they are "
        "rolled again. Only the resulting card is recorded.",
    ),
    Ruling(
        "new-characters",
        "Which cards invite a character",
        "Besides the Jacks, Queens and Kings, we count these as showing a living creature: Fairy, "
        "Wolf, Unicorn, Serpent, Vampire, Succubus, Virgin, Fool, Dragon, King, Lion and Phoenix. "
        "That makes 24 of the 36 cards, so the invitation is a quiet one.",
    ),
    Ruling(
        "oracle-deck",
        "When the deck is shuffled",
        "A drawn card stays out of the deck. When a fulfilled vision leaves none on the table, "
        "all 36 cards are shuffled together. When a card is needed from an empty deck, everything "
        "is shuffled back except visions and the earlier cards of the same scene draw or pair of "
        "twists. The option `reshuffle = scene` also shuffles at each new scene.",
    ),
    Ruling(
        "rolled-traits",
        "Rolling for traits",
        "A die may pick each trait from its list, with a 6 standing for your own word.",
        source="playtest",
    ),
    Ruling("fuel-range", "Fuel stays within 0 to 6", "Any gain or loss beyond that is ignored."),
    Ruling(
        "own-card",
        "Any card can be your own",
        "A witch's own card may be of any rank. No pool goes below 0, and a reset restores its "
        "starting value.",
    ),
    Ruling("roll-in-scene", "Rolls need a scene", "A roll can be made only in an open scene."),
    Ruling(
        "healing",
        "Healing by Witchery",
        "Healing an injury by Witchery costs 1 Fuel, and cannot be done without it.",
    ),
    Ruling(
        "negative-bonus",
        "A negative bonus",
        "When a negative bonus ends the scene, nothing is rolled or spent. The wager must be 0, "
        "and the limits on Fuel still hold.",
    ),
    Ruling(
        "many-visions",
        "Visions add up",
        "A witch can hold several visions. With 30 already on the table, no more are kept.",
    ),
    Ruling(
        "draining",
        "Draining a pool",
        "A low die must come off a pool that is above 0, and any excess is lost.",
    ),
    Ruling(
        "personal-suit",
        "The personal suit costs only on a roll",
        "A card of the witch's suit takes 1 off Prophecy only on a roll, and the own card counts "
        "too. With the option `personal_suit = every_draw`, each such card of a scene, question "
        "or twist also costs 1, just before its aftermath.",
    ),
    Ruling(
        "doubles",
        "Doubles and injuries",
        "The matched number decides the injury, and injuries stack. With the option "
        "`injury = new_die`, any double throws one more die, which decides it instead.",
    ),
    Ruling(
        "aftermath-order",
        "The order of the aftermath",
        "Pools at 0 are triggered; then comes any omen; then the triggered pools fire. Resets "
        "and twists come last, once for the whole chain.",
    ),
    Ruling(
        "omen",
        "What an omen may trigger",
        "An omen may trigger any two pools, even one that is already triggered. A triggered pool "
        "fires whatever its value becomes, by reset or by swap.",
    ),
    Ruling(
        "fires-once",
        "Each pool fires once",
        "A pool fires at most once in a chain, so that every chain ends.",
    ),
    Ruling(
        "next-lowest",
        "The next lowest pool",
        "After Witchery fires, the pool with the lowest current value among those neither fired "
        "nor triggered is triggered, Prophecy included. Only a tie asks the player. With none "
        "left, nothing happens.",
    ),
    Ruling(
        "declined-swap",
        "The swap may be declined",
        "When Prophecy fires, the player may leave the pools as they are.",
        source="playtest",
    ),
    Ruling(
        "fulfilling",
        "How Prophecy fires",
        "Prophecy is reset first, and then the current values swap. A pool that now stands at 0 "
        "and has not fired is triggered. The player picks among their visions. With none, a card "
        "is drawn, comes true at once and returns to the deck; it is never an omen. With the "
        "option `swap = lasting`, the two starting values swap as well.",
    ),
    Ruling(
        "several-witches",
        "Sharing a story",
        "Up to six witches can share a story. They are made in seat order, with different own "
        "cards. The deck and the scene are shared; sheets and visions are each witch's own. At "
        "rest anyone may move, and nobody else does until that aftermath is over. An own card or "
        "suit counts only for the witch who drew it.",
    ),
)
