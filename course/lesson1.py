"""Rule sheets have gaps, and how a gap is filled changes the game."""

import cardlib
from cardlib import BathroomWindow, Knock, RuleCard, charts
from cardlib.lessons.experiments import budget, rate, simulated
from cardlib.lessons.script import PERCENT, Reveal, Script, Solution, WrongIdea, number

lesson = Script(
    1,
    goals=[
        "find the questions that a rule sheet leaves open",
        "write a rule that can be read in only one way",
        "make a rule that the computer can play",
    ],
    needs="a group of four, a deck of cards with no jokers, and the designer's written rules.",
    imports="from cardlib import BathroomWindow, Knock",
    big_idea="""Every rule sheet has gaps, and the way that you fill one can change the whole game.
    A good rule says when it happens, to whom, and exactly what they do.""",
    statistics=["simulation", "comparing two percentages"],
    design=["playtesting from the sheet alone", "gaps and rulings", "writing an exact rule"],
    handouts=["written-rules"],
    opening="""“A designer cannot sit at every table, so the rule sheet has to answer for them.
    Today I answer no questions about the rules.” Put the class in fours. Keep the full rules back
    until the end, because they fill the gaps.""",
    recap="""Ask: “Did any two tables play the same game today?” Have one rule read aloud, and let
    the class try to misread it. Then give out the full rules, where a dagger marks each gap.""",
)

lesson.part(
    "Play from the sheet",
    14,
    say="""Answer every question with “What does the sheet say?” After ten minutes, take one gap
    from each table, and find two tables that ruled differently.""",
    cut="Stop play after seven minutes. Two gaps are enough.",
)
lesson.say("""
    A designer cannot sit at every table, so the rule sheet has to answer for them. Today you test
    the sheet for a real card game, called *Out the Bathroom Window*.
""")
lesson.reading("The rules, as the designer wrote them", "written-rules", "Out the Bathroom Window")


@lesson.picture
def the_example():
    """This is the sheet's example. A has played a 3 on B, and B can escape with 6, 5, 4, 3."""
    game = BathroomWindow(players=2)
    return game.position(hands=["3 9 K", "3 4 5 6 Q"]).apply(Knock("3", target=1))


lesson.say(
    """
    1. Read the rules once. Deal, and play for about eight minutes. You do not need to finish.
    2. Whenever someone asks “Can I…?” or “What if…?”, look at the sheet.
    3. If the sheet does not say, you have found a [[gap]]. Agree on an answer, which is called a
       [[ruling]]. Write both down, and play on. Do not ask your teacher or another table.
    """,
    "paper",
)
lesson.write(
    "gaps",
    "What did the sheet not tell you, and what did your table decide? Try to find three gaps.",
    "The gaps that we found",
    "Our rulings",
    title="Gaps and rulings",
    model=[
        "Who knocks after an escape? Can the ace go above the king? Can the answer card be in the "
        "middle of the straight?",
        "The player on the knocker's left goes next. The ace is only ever low. The answer card "
        "must be the highest or the lowest card of the straight.",
    ],
    rubric=[
        "Names one real gap.",
        "Names two or more, with a ruling for each.",
        "Each ruling is clear enough for another table to follow.",
    ],
    wrong=[
        WrongIdea(
            "The rules obviously mean what we did.",
            "Which words say so? Did the next table read them that way?",
        )
    ],
)
lesson.say(
    """
    Other gaps to expect: do four players use one deck or two? May you pass? May a straight run
    upward? May the knocked card fill a hole in it? Does knocking with your last card win at once?
    """,
    "note",
)

lesson.part(
    "Does a ruling matter?",
    7,
    say="Take guesses aloud before anyone reveals. Then act out one surrender with a real card.",
    cut="Skip the exercise, and keep the guess.",
)
lesson.say("""
    A computer cannot shrug and carry on. Before it could play this game, we had to make a ruling
    for every gap. Here are two of ours.
""")


@lesson.picture
def knocked_with_a_three():
    """A has knocked with a 3, and B holds 2, 3, 4 and 5."""
    game = BathroomWindow(players=2)
    return game.position(hands=["3 K", "2 3 4 5"]).apply(Knock("3", target=1))


def responses(hand, *rules):
    game = BathroomWindow(players=2).with_rules(*rules)
    return game.position(hands=["3 K", hand]).apply(Knock("3", target=1)).legal_actions()


@lesson.exercise(
    """
    Our first ruling: the [[answer card]] must be the highest or the lowest card of a [[straight]],
    never one in the middle. B holds 2, 3, 4 and 5, and is knocked with a 3. How many different
    things can B do?
    """,
    number(20, "responses"),
    title="How many responses?",
    hints=[
        "There are three kinds of response: surrender, simple escape, and out the window.",
        "A straight needs three cards or more. Count up from the 3, and then down from it.",
    ],
)
def count_responses():
    ours, theirs = len(responses("2 3 4 5")), len(responses("2 3 4 5", "middle_answer"))
    return Solution(
        ours,
        f"""
        B can surrender, play the 3 alone, or lay 5, 4, 3. At a table that allows the 3 in the
        middle, B has {theirs} choices, and one of them wins the game on the spot.
        """,
        {
            ours - 1: "One is missing. What may you *always* do, even when you could escape?",
            ours + 1: "One too many. A straight needs three cards, and the 3 must be at its end.",
            theirs: "You have counted straights with the 3 in the middle. Our ruling bans those.",
        },
        "List them one by one: a surrender, a simple escape, then straights that end on the 3.",
    )


def let_the_target_lead():
    game, games = BathroomWindow(players=4), budget(500, 150)
    ours = cardlib.simulate(game, bots="greedy", games=games)
    theirs = cardlib.simulate(game.with_rules("target_leads"), bots="greedy", games=games)
    return ours, theirs


@lesson.guess(
    """
    Our second ruling: the next turn goes to the player on the knocker's left. With that ruling,
    nearly every four-player game finishes. But some tables let **whoever was knocked on** go next.

    We had four [[bots]] (computer players) try it that way. If they surrendered 100 times in a
    row, we called the game stuck. What percentage of their games got stuck?
    """,
    PERCENT,
    let_the_target_lead,
    title="Who knocks next?",
    wrong=[
        WrongIdea(
            "Whose turn it is cannot matter much.",
            "Act out a surrender. The target takes a card and gives one straight away, so nobody "
            "who surrenders is any worse off.",
            (0, 4),
        ),
        WrongIdea(
            "Then it just goes round for ever.",
            "It can. But every escape still takes cards out of the game, so most games do end.",
            (40, 100),
        ),
    ],
)
def target_leads(tables):
    ours, theirs = (rate(games.ending == "stalled") for games in tables)
    chart = charts.bars(
        f"One small ruling takes stuck games from {ours.value:.0%} to {theirs.value:.0%}",
        simulated(ours.n, "four greedy bots for each bar, on the same deals"),
        {"the knocker's left goes next": ours, "the target goes next": theirs},
        "share of games that got stuck",
    )
    meaning = """
        Follow one [[surrender]]. The [[target]] picks up a card, and straight away knocks with
        one. It goes round like a hot potato, and nobody's hand stays any smaller. A ruling that
        sounded like table manners can stop a game from ever ending.
    """
    return Reveal(f"about {theirs.value:.0%}", meaning, chart, 100 * theirs.value)


lesson.part(
    "Close a gap",
    6,
    say="“Be awkward on purpose. If your neighbour can misread your rule, so can a stranger.”",
    cut="Leave out the swap with a neighbour.",
)
lesson.write(
    "my_rule",
    """
    Choose one of your gaps. Write the sentence that you would add to the sheet, with an example in
    cards. Then swap with a neighbour, and try to misread theirs on purpose.
    """,
    "My rule, with an example",
    "How my neighbour misread it, and how I mended it",
    title="A rule with no gap",
    model=[
        "The answer card must be at one end of the straight. Knocked with a 3, you may lay 5, 4, "
        "3, but you may not lay 2, 4, 3.",
        "They said that 2, 4, 3 has the 3 at the end, because it is laid last. I changed it to "
        "“must be the highest or the lowest card of the straight”.",
    ],
    rubric=[
        "Gives a rule that answers a gap.",
        "Adds an example that shows what is allowed and what is not.",
        "Finds a misreading, and rewords the rule to stop it.",
    ],
    wrong=[
        WrongIdea(
            "Any example will do.",
            "Would your example come out the same under both readings? Then it settles nothing.",
        )
    ],
)

lesson.part(
    "Make your first rule card",
    8,
    say="“Any rule you like, and silly is fine. Notice what the menus make you decide.”",
    cut="Build one card together on the projector, from the class's suggestions.",
)
lesson.say(
    """
    “Queens skip a go” is full of gaps. Is that a queen that you knock with, or one that you escape
    with? Who misses the go? A [[rule card]] is a rule with those questions answered. It is one
    sentence that says **when** it happens, **who** it affects, and **what** they do.
    """,
    "paper",
)
CARD = RuleCard(when="knock", only_if="Q", who="next", then="skip", name="Royal snub")
lesson.rules(
    "my_card",
    """
    Press **Invent a rule**, and build any rule you like from the menus. Give it a name. Then press
    **Show me** to watch it happen. Did it do what you meant?
    """,
    BathroomWindow(players=4),
    title="My first rule card",
    on_paper="Invent any new rule for the game. Write it on the card, and try it with your deck.",
    example=[BathroomWindow(players=4).with_rules(CARD)],
    model=[f"{CARD} Any card will do."],
)
