"""What IKI's lesson teaches, and the moves that are made around the learner's.

The learner is Red and the rival is Kozo. A name such as `%(paid)s` in a step's words is one of the
`Facts` in `coach.py`. Every choice that a step leaves open must suit all the moves after it, so
a test plays each combination.
"""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

NEXT = "next"  # the answer to a step that only tells
FIRES = "B", "A", "A"  # the row of each
OPENING = "card cotton-peddler, house A1, end"


@dataclass(frozen=True)
class Step:
    title: str
    words: str
    answers: tuple[str, ...] = (NEXT,)  # with none, the learner plays the month as they please
    then: str = ""  # the moves that follow the answer, whoever's they are
    points_at: str = ""  # what the words speak of, by the names in css/iki-lesson.css
    shows_how: bool = False  # it says how a thing is read and chosen
    tells_story: bool = False  # of the latest fire or closing


@dataclass(frozen=True)
class Chapter:
    title: str
    steps: tuple[Step, ...]


# A month has both players' steps, Red's first, and then their turns, the shorter walk first.
APRIL_AND_MAY = """
    way 1, way 2, income, square 4, shop 1, shop 2, end,
        card goldfish-seller, house D3, square 7, shop 2, end,
    way 2, way 3, income, square 6, shop 1, end,
        income, square 2, shop 1
"""
JUNE_TO_NOVEMBER = """
    way 1, way 2, income, square 7, shop 1, end,
        card fan-maker, house C3, square 4, shop 1, end,
    way 3, way 2, income, square 6, shop 1, end,
        card lumber-dealer, house C2, square 2, shop 1, end,
    way 3, way 1, income, square 7, shop 1, end,
        income, square 5, end,
    way 2, way 1, income, square 8, shop 2, end,
        income, square 7, shop 2, end,
    way 1, way 2, income, square 8, shop 2, end,
        income, square 2, shop 1, end,
    way 2, way 1, income, square 3, shop 1, end,
        income, square 2, shop 1, end
"""

FIRST_CARD = (
    Step(
        gettext_noop("Welcome to Edo"),
        gettext_noop(
            "You play for a year on this street against Kozo, a bot. "
            "Whoever ends with the most points, called IKI %(iki_icon)s, wins. "
            "The scores above show the result if the game ended now. "
            "They include points for your cards and your money, called mon %(mon_icon)s."
        ),
        points_at="score",
    ),
    Step(
        gettext_noop("Choose your first card"),
        gettext_noop(
            "Each card is a trader who works for you, and earns you a salary every season."
        ),
        ("card salt-peddler", "card boiled-egg-peddler", "card eyeglass-peddler"),
        shows_how=True,
    ),
    Step(
        gettext_noop("Choose a house for it"),
        gettext_noop("Your %(held)s needs a home. Choose one of the highlighted houses."),
        ("house C1", "house D1"),
        shows_how=True,
    ),
    Step(
        gettext_noop("Confirm your turn"),
        gettext_noop(
            "Your %(card)s has moved in, under a red roof: you are the player called Red. "
            "The bottom of a card shows what a player gets for using it. "
            "Until you confirm a turn, you can undo it."
        ),
        ("end",),
        points_at="C1 D1",
    ),
)

JANUARY = (
    Step(
        gettext_noop("Choose 2 steps"),
        gettext_noop(
            "Each month, you first choose how far to walk round the street. "
            "Two steps lead from the bridge to the Rice shop."
        ),
        ("way 2",),
        then="way 1, card carpenter, house B1, square 1, shop 1, end",
    ),
    Step(
        gettext_noop("Hire any card"),
        gettext_noop(
            "Kozo chose a shorter walk, and so played first. "
            "You have %(mon)s to spend, and prices are at the top right."
        ),
        ("card book-lender", "card seamstress", "card sandal-weaver"),
        points_at="mon",
    ),
    Step(
        gettext_noop("Choose the highlighted house"),
        gettext_noop(
            "In a match, any empty house will do. “−2” means that it costs 2 mon extra. "
            "“+2” means 2 IKI a season, for sharing a row with a card of the same type."
        ),
        ("house A2",),
    ),
    Step(
        gettext_noop("Walk to the Rice shop"),
        gettext_noop(
            "You paid %(paid)s for the %(card)s. Each card on the street also needs one of your "
            "four workers %(worker)s. Now you walk the steps that you chose."
        ),
        ("square 2",),
        points_at="mon workers",
    ),
    Step(
        gettext_noop("Buy rice"),
        gettext_noop(
            "You may use the shop where you stop. "
            "Each of your cards eats 1 rice a season, and you have only %(rice)s."
        ),
        ("shop 1",),
        points_at="rice",
    ),
    Step(
        gettext_noop("Use Kozo’s Cotton Peddler"),
        gettext_noop(
            "You paid %(paid)s for %(took)s. You may also use one card beside the shop, whoever "
            "owns it. Its bottom line shows what you get."
        ),
        ("visit A1",),
        points_at="rice",
    ),
    Step(
        gettext_noop("Confirm your turn"),
        gettext_noop(
            "You gained %(took)s. A card levels up when an opponent uses it, so Kozo’s now has two "
            "dots and a better salary. Your money counts in your score, so spending can lower it "
            "for now."
        ),
        ("end",),
        points_at="A1",
    ),
)

FEBRUARY = (
    Step(
        gettext_noop("Choose 4 steps"),
        gettext_noop(
            "It is February, and we are going to buy a fish. "
            "The longest walk takes you nearly to the Fish market."
        ),
        ("way 4",),
        then="way 1, income, square 2, visit A2, end",
    ),
    Step(
        gettext_noop("Take your income"),
        gettext_noop(
            "Kozo used your %(hired)s, so it went up to level 3. "
            "Instead of hiring, you may take %(income)s."
        ),
        ("income",),
        points_at="A2",
    ),
    Step(
        gettext_noop("Walk to the Fish market"),
        gettext_noop(
            "You now have %(mon)s. Four steps reach only the Builder, but you can spend a sandal "
            "%(sandals_icon)s for each extra step."
        ),
        ("square 7",),
        points_at="sandals",
    ),
    Step(
        gettext_noop("Buy either fish"),
        gettext_noop(
            "That cost you %(paid)s. Fish score at the end, and far more if you buy one "
            "in every season."
        ),
        ("shop 1", "shop 2"),
    ),
    Step(
        gettext_noop("Confirm your turn"),
        gettext_noop("You paid %(paid)s for the fish. Your score at the top already includes it."),
        ("end",),
        points_at="score",
    ),
)

MARCH = (
    Step(
        gettext_noop("Choose 4 steps"),
        gettext_noop("It is March. This walk will take you over the bridge, to the Fire tower."),
        ("way 4",),
        then="way 3, income, square 5, shop 2, end",
    ),
    Step(
        gettext_noop("Hire the Plasterer"),
        gettext_noop(
            "A fire will come after May. The Plasterer gives you firefighting %(fire_icon)s, which "
            "protects all your cards."
        ),
        ("card plasterer",),
        points_at="year",
    ),
    Step(
        gettext_noop("Place it by Kozo’s Carpenter"),
        gettext_noop(
            "Both are master craftsmen. Cards of the same type in a row of houses score points "
            "every season, whoever owns them."
        ),
        ("house B2",),
        points_at="B1",
    ),
    Step(
        gettext_noop("Walk to the Fire tower"),
        gettext_noop(
            "You paid %(paid)s, and the card came with %(took)s. "
            "The dots on your cards show their levels. Watch them as you cross the bridge."
        ),
        ("square 3",),
    ),
    Step(
        gettext_noop("Your cards levelled up"),
        gettext_noop(
            "Crossing the bridge levels up all your cards. Your %(hired)s went past level 3 and "
            "retired. It still pays you, but needs no house or rice."
        ),
        points_at="B2 C1 D1",
    ),
    Step(
        gettext_noop("Use the Fire tower"),
        gettext_noop(
            "It raises your firefighting for free. Whoever has the most also chooses their steps "
            "first."
        ),
        ("shop 1",),
        points_at="fire",
    ),
    Step(
        gettext_noop("Use your Plasterer"),
        gettext_noop(
            "You now have %(fire)s. You may use your own cards too, but that does not level "
            "them up."
        ),
        ("visit B2",),
        points_at="fire",
    ),
    Step(
        gettext_noop("Confirm your turn"),
        gettext_noop(
            "You paid %(paid)s for %(took)s. Spring is now over, and every season ends with payday."
        ),
        ("end",),
    ),
)

CLOSING = (
    Step(
        gettext_noop("It is payday"),
        gettext_noop(
            "Your cards paid you %(salaries)s. The Plasterer also scored %(neighbours)s, because "
            "its neighbour is of the same type."
        ),
        then="house A1, end",
        points_at="B1 B2",
    ),
    Step(
        gettext_noop("Cards must be fed"),
        gettext_noop(
            "Your two cards on the street ate %(eaten)s. "
            "Kozo was short of rice, and so lost the Cotton Peddler."
        ),
        then=APRIL_AND_MAY,
        points_at="rice",
        tells_story=True,
    ),
)

FIRE = (
    Step(
        gettext_noop("A fire is coming"),
        gettext_noop(
            "We played April and May for you, and bought a pipe, so you have %(fire)s. "
            "A fire of strength 5 will now start in a random row."
        ),
        then="end",
        points_at="fire year",
    ),
    Step(
        gettext_noop("Your Plasterer is safe"),
        gettext_noop(
            "Kozo had no firefighting, so the Carpenter burnt. "
            "A fire loses 1 strength with each house, and at strength 4 your %(fire)s stopped it."
        ),
        then=JUNE_TO_NOVEMBER,
        points_at="B2 fire",
        tells_story=True,
    ),
)

ALONE = (
    Step(
        gettext_noop("Play December by yourself"),
        gettext_noop(
            "We played until December for you, and your spring cards have retired. Now you choose. "
            "The Builder turns lumber %(lumber_icon)s and koban (gold coins) %(koban_icon)s into "
            "buildings, which score well."
        ),
        (),
    ),
    Step(
        gettext_noop("New Year: go to any shop"),
        gettext_noop(
            "On December’s payday you earned %(salaries)s. "
            "Use one last shop: a fish or a building scores well."
        ),
        (),
    ),
)

SCORING = (
    Step(
        gettext_noop("Scoring: types of card"),
        gettext_noop(
            "You scored %(iki)s during play. Having 1, 2, 3, 4 or 5 types of card, including "
            "retired ones, adds 1, 4, 9, 16 or 25."
        ),
        points_at="play",
    ),
    Step(
        gettext_noop("Scoring: fish and tobacco"),
        gettext_noop(
            "Having 1, 2, 3 or 4 fish scores 3, 6, 10 or 15, and expensive fish add a bonus. "
            "Tobacco pouches score double if you have a pipe."
        ),
        points_at="wares",
    ),
    Step(
        gettext_noop("Scoring: buildings and goods"),
        gettext_noop(
            "A building scores 12 or more. Each koban %(koban_icon)s that you have left scores 3, "
            "each lumber %(lumber_icon)s scores 1, and every 4 mon score 1."
        ),
        points_at="rest",
    ),
    Step(
        gettext_noop("You know the game"),
        gettext_noop(
            "%(result)s In a match, “?” explains the symbols, and you can ask for a hint."
        ),
        (),
    ),
)

CHAPTERS = (
    Chapter(gettext_noop("Your first card"), FIRST_CARD),
    Chapter(gettext_noop("Hiring, walking and shopping"), JANUARY),
    Chapter(gettext_noop("Income and sandals"), FEBRUARY),
    Chapter(gettext_noop("Neighbours and levels"), MARCH),
    Chapter(gettext_noop("Payday"), CLOSING),
    Chapter(gettext_noop("A fire"), FIRE),
    Chapter(gettext_noop("Playing by yourself"), ALONE),
    Chapter(gettext_noop("What scores at the end"), SCORING),
)
STEPS = tuple(step for chapter in CHAPTERS for step in chapter.steps)
