from cardlib import BathroomWindow
from cardlib.lessons.script import Script

lesson = Script(7, ["invent a rule, and test it"], "a partner.", "")
lesson.part("Invent a rule", 15)
lesson.rules(
    "my_card",
    "Build a [[rule card]] that helps two-player games to finish.",
    BathroomWindow(players=2),
    title="My rule",
)
