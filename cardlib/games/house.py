"""The named house rules. Each is a mix-in: a class that replaces a few of a game's methods."""

from cardlib.deck import Card
from cardlib.games.base import NAMED_RULES
from cardlib.games.rush import RushHour


class DoubleFaces(RushHour):
    """A jack, queen or king driver is worth two points."""

    def points(self, driver: Card) -> int:
        return super().points(driver) * (2 if driver.is_face else 1)


NAMED_RULES.update(double_faces=DoubleFaces)
