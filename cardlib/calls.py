"""The seven calls that a verdict can make, each with its sentence.

They stand apart from the lab, so that a page can show a stored verdict without loading pandas.
"""

CALLS = {
    "breaks": "This breaks the game.",
    "hurts": "It makes things worse.",
    "mixed": "It works, but at a cost.",
    "fixes": "It works.",
    "safe": "It does no harm.",
    "unused": "It never happened.",
    "unsure": "Too few games to tell.",
}
