"""A picture as plain data: boxes, words, cards, and the places that can be clicked."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlib.deck import Card, Hand
from cardlib.games.view import View

CARD_WIDTH, CARD_HEIGHT = 62, 86

Point = tuple[float, float]


class Size(NamedTuple):
    """A table's shape, in the units that a card is measured in."""

    width: float
    height: float


WIDE, SQUARE, TALL = Size(760, 430), Size(600, 500), Size(400, 540)


def size_for(width: float, height: float = 0) -> Size:
    """The table for a space of so many pixels. It fills the height too, if one is given."""
    if width < 520:
        return TALL
    if not height:
        return WIDE
    least = WIDE if width / height > 1.3 else SQUARE
    stretched = round(least.width * height / width)
    return least._replace(height=min(max(stretched, least.height), least.height + 150))


class Sight(NamedTuple):
    """What to draw. Without `hands` and `drivers`, it holds only what the view does."""

    view: View
    names: tuple[str, ...]
    near: int = 0  # the seat at the bottom
    roles: tuple[str, ...] = ()  # "you", or a bot's name
    hands: tuple[Hand, ...] | None = None
    drivers: tuple[Card | None, ...] | None = None
    raised: int | None = None  # places in the near hand
    dimmed: frozenset[int] = frozenset()
    declaring: int | None = None  # the table waits for this seat, out of turn
    cover: str = ""  # words that lie over the near hand
    size: Size = WIDE

    @property
    def awaited(self) -> int | None:
        if self.view.events and self.view.events[-1].kind == "round_over":
            return None
        return self.view.to_move if self.declaring is None else self.declaring


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def centred(self, scale: float = 1) -> Point:
        """Where a card goes to lie in the middle."""
        spare_x, spare_y = self.width - CARD_WIDTH * scale, self.height - CARD_HEIGHT * scale
        return self.x + spare_x / 2, self.y + spare_y / 2


class Box(NamedTuple):
    style: str
    area: Area


class Words(NamedTuple):
    text: str
    x: float
    y: float
    size: float = 14
    style: str = "plain"
    anchor: str = "middle"
    room: float = WIDE.width  # longer text is squeezed to this width


class Sprite(NamedTuple):
    """A card. The live table slides it from where its key last was, or else from `origin`."""

    key: str
    card: Card | None  # None is face down
    at: Point
    scale: float = 1
    origin: Point | None = None
    copies: int = 1
    style: str = ""


class Spot(NamedTuple):
    id: str
    name: str
    area: Area
    sprite: str = ""  # the key of its card, if it is one


@dataclass
class Scene:
    width: float
    height: float
    items: list[Box | Words | Sprite] = field(default_factory=list)  # the lowest first
    spots: list[Spot] = field(default_factory=list)
    _drawn: Counter[Card] = field(default_factory=Counter)

    def add(self, *items: Box | Words | Sprite) -> None:
        self.items += items

    def key(self, card: Card) -> str:
        """A name for a face-up card, which tells the twins of two decks apart."""
        self._drawn[card] += 1
        return f"{card}{self._drawn[card]}"


def fan(count: int, area: Area, scale: float, widest: float) -> list[Point]:
    """Places for a row of cards, centred, and overlapping as much as they must."""
    spare = area.width - CARD_WIDTH * scale
    step = min(widest, spare / max(count - 1, 1))
    first = area.x + (spare - step * (count - 1)) / 2
    return [(first + step * place, area.y) for place in range(count)]
