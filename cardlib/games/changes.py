"""What a house rule can change. Whatever has the stock rules built in asks `game.changes`."""

from enum import Enum


class Change(Enum):
    """Each value finishes the sentence "This rule changes…"."""

    SCORING = "the points"
    WINNERS = "who wins"
    ENDING = "when play ends"
    TURN_ORDER = "whose turn it is"
    ALTERNATION = "whether two players take turns"
    RUNS = "which ranks go together"
    ESCAPE_LIMIT = "how long an escape may be"
    ESCAPES = "the ways to escape"
    MOVES = "which moves are allowed"
    DETOURS = "what a player with no card that fits may lay"
    DECLARING = "when a driver is shown"
    CARDS = "where cards go"
    HIDDEN_CARDS = "what can be known of the hidden cards"
    DEADLOCK = "whether a stuck game can come free"
