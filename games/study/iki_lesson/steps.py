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
            "You will spend a year on this street with Kozo. Whoever ends it with the most "
            "points, called IKI %(iki_icon)s, wins. Each score above is what it would be if the "
            "game ended now: unspent money, called mon %(mon_icon)s, and types of card count too."
        ),
        points_at="score",
    ),
    Step(
        gettext_noop("Choose your first card"),
        gettext_noop("Each card is a trader, who pays you a salary every season."),
        ("card salt-peddler", "card boiled-egg-peddler", "card eyeglass-peddler"),
        shows_how=True,
    ),
    Step(
        gettext_noop("Choose a lit house"),
        gettext_noop("Your %(held)s needs a home on the street."),
        ("house C1", "house D1"),
        shows_how=True,
    ),
    Step(
        gettext_noop("Confirm the turn"),
        gettext_noop(
            "Your %(card)s has moved in, under a red roof: you are the player called Red. "
            "A card’s bottom line is what a visitor gets. Until you confirm a turn, "
            "you can undo it."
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
        gettext_noop("Choose the lit house"),
        gettext_noop(
            "In a match, any empty house will do. Those marked “−2” cost 2 mon more. "
            "A “+2” marks one that would score 2 IKI a season, for a neighbour of the same type."
        ),
        ("house A2",),
    ),
    Step(
        gettext_noop("Walk to the Rice shop"),
        gettext_noop(
            "You paid %(paid)s for the %(card)s. Each card on the street also takes one of your "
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
            "You paid %(paid)s for %(took)s. "
            "You may also use one card beside the shop, whoever owns it, for its bottom line."
        ),
        ("visit A1",),
        points_at="rice",
    ),
    Step(
        gettext_noop("Confirm the turn"),
        gettext_noop(
            "You gained %(took)s. A card grows a level when a rival uses it, "
            "so Kozo’s now has two dots and a better salary. "
            "Unspent mon count in your score, so spending can lower it for now."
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
        gettext_noop("Take income"),
        gettext_noop(
            "Kozo used your %(hired)s, so it grew to level 3. "
            "Instead of hiring, you may take %(income)s."
        ),
        ("income",),
        points_at="A2",
    ),
    Step(
        gettext_noop("Walk to the Fish market"),
        gettext_noop(
            "You now have %(mon)s. Four steps reach only the Builder, "
            "but each sandal %(sandals_icon)s buys one more."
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
        gettext_noop("Confirm the turn"),
        gettext_noop("You paid %(paid)s for the fish. Your score at the top counts it already."),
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
            "A fire will come after May. "
            "The Plasterer brings fire power %(fire_icon)s, which guards all your cards."
        ),
        ("card plasterer",),
        points_at="year",
    ),
    Step(
        gettext_noop("House it by Kozo’s Carpenter"),
        gettext_noop(
            "Both are master craftsmen. "
            "Cards of one type in a row of houses score every season, whoever owns them."
        ),
        ("house B2",),
        points_at="B1",
    ),
    Step(
        gettext_noop("Walk to the Fire tower"),
        gettext_noop(
            "You paid %(paid)s, and the card came with %(took)s. "
            "Watch your cards’ dots as you cross the bridge."
        ),
        ("square 3",),
    ),
    Step(
        gettext_noop("The bridge grew your cards"),
        gettext_noop(
            "Each went up a level, and your %(hired)s passed level 3 and retired. "
            "It still pays you, but needs no house or rice."
        ),
        points_at="B2 C1 D1",
    ),
    Step(
        gettext_noop("Use the Fire tower"),
        gettext_noop("It gives fire power for free. Whoever has most also chooses steps first."),
        ("shop 1",),
        points_at="fire",
    ),
    Step(
        gettext_noop("Use your Plasterer"),
        gettext_noop(
            "You now have %(fire)s. You may use your own cards too, but they do not grow from it."
        ),
        ("visit B2",),
        points_at="fire",
    ),
    Step(
        gettext_noop("Confirm the turn"),
        gettext_noop(
            "You paid %(paid)s for %(took)s. Spring now ends with a closing, as every season does."
        ),
        ("end",),
    ),
)

CLOSING = (
    Step(
        gettext_noop("The closing pays you"),
        gettext_noop(
            "Your cards paid you %(salaries)s. "
            "The Plasterer also scored %(neighbours)s, for its neighbour of the same type."
        ),
        then="house A1, end",
        points_at="B1 B2",
    ),
    Step(
        gettext_noop("Then the cards must eat"),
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
            "We played April and May for you, and a pipe brought you to %(fire)s. "
            "A fire of strength 5 will now start in a row chosen by chance."
        ),
        then="end",
        points_at="fire year",
    ),
    Step(
        gettext_noop("Your Plasterer is safe"),
        gettext_noop(
            "Kozo had no fire power, so the Carpenter burnt. A fire loses 1 strength with each "
            "house, and at strength 4 your %(fire)s stopped it."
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
            "We played on for you, and your spring cards have retired. Now you choose. "
            "The Builder turns lumber %(lumber_icon)s and gold koban %(koban_icon)s "
            "into buildings, which score well."
        ),
        (),
    ),
    Step(
        gettext_noop("New Year: go to any shop"),
        gettext_noop(
            "December’s closing paid you %(salaries)s. "
            "Make one last deal: a fish or a building scores well."
        ),
        (),
    ),
)

SCORING = (
    Step(
        gettext_noop("Types of card score"),
        gettext_noop(
            "You made %(iki)s during play. Having 1 to 5 types of card, retired ones too, "
            "adds 1, 4, 9, 16 or 25."
        ),
        points_at="play",
    ),
    Step(
        gettext_noop("So do fish and tobacco"),
        gettext_noop(
            "Fish of 1 to 4 seasons score 3, 6, 10 or 15, plus a bonus if expensive. "
            "Tobacco pouches score double if you have a pipe."
        ),
        points_at="wares",
    ),
    Step(
        gettext_noop("And buildings, and what is left"),
        gettext_noop(
            "The Builder turns lumber %(lumber_icon)s and koban %(koban_icon)s into buildings, "
            "worth 12 or more. Left over, a koban scores 3, a lumber 1, and 4 mon 1."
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
    Chapter(gettext_noop("Neighbours and the bridge"), MARCH),
    Chapter(gettext_noop("A closing"), CLOSING),
    Chapter(gettext_noop("A fire"), FIRE),
    Chapter(gettext_noop("By yourself"), ALONE),
    Chapter(gettext_noop("What scores at the end"), SCORING),
)
STEPS = tuple(step for chapter in CHAPTERS for step in chapter.steps)
