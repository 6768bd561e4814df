from xml.etree import ElementTree

import pytest

from cardlib import BathroomWindow, Escape, Knock, RushHour
from cardlib.drawing import pictures, svg
from cardlib.drawing.layout import scene_of
from cardlib.drawing.narration import story
from cardlib.drawing.scene import SQUARE, TALL, WIDE, Box, Sight, Sprite
from tests.games.playing import finished

GAMES = [*map(BathroomWindow, (2, 5, 8)), RushHour(2), RushHour(4), RushHour(3, exits=9)]
NAMES = tuple("ABCDEFGH")


@pytest.mark.parametrize("size", [WIDE, SQUARE, TALL])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_all_that_can_be_clicked_is_on_the_table_throughout_a_game(game, size):
    for state in finished(game, 1).line()[::-17]:
        spots = scene_of(Sight(state.view(0), NAMES[: game.players], size=size)).spots
        assert sum(spot.id.startswith("card") for spot in spots) == len(state.hands[0])
        for x, y, width, height in (spot.area for spot in spots):
            assert 0 <= x < x + width <= size.width
            assert 0 <= y < y + height <= size.height


def overlaps(area, sprite):
    (x, y), width, height = sprite.at, 62 * sprite.scale, 86 * sprite.scale
    return x < area.right and area.x < x + width and y < area.bottom and area.y < y + height


@pytest.mark.parametrize("size", [WIDE, SQUARE, TALL])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_result_covers_no_card(game, size):
    names = NAMES[: game.players]
    items = scene_of(Sight(finished(game, 1).view(0), names, size=size)).items
    (banner,) = [item.area for item in items if isinstance(item, Box) and item.style == "banner"]
    assert not any(overlaps(banner, item) for item in items if isinstance(item, Sprite))


def test_the_cover_leaves_the_name_and_the_score_showing():
    items = scene_of(Sight(RushHour(2).deal(1).seen_by(None), NAMES, cover="Pass to A")).items
    (cover,) = [item.area for item in items if isinstance(item, Box) and item.style == "cover"]
    scores = [item for item in items if "point" in getattr(item, "text", "")]
    assert len(scores) == 2
    assert all(score.y < cover.y for score in scores)


def test_a_typed_position_says_which_cards_it_leaves_out():
    caption = pictures(BathroomWindow(2).position(["3 9", "9 K"]).view(0))["text/html"]
    assert "out of play: 48 in all. The unseen cards are 9 K." in caption


def test_a_view_is_drawn_the_same_whatever_is_hidden():
    one, other = (
        BathroomWindow(3).position(["3 9", *hands]) for hands in (["4H", "KS"], ["KS", "4H"])
    )
    assert svg(one.view(0)) == svg(other.view(0))
    assert svg(one) != svg(other)


def test_names_stay_text():
    names = ["<b>Al</b>", '"&李']
    picture = ElementTree.fromstring(svg(RushHour(2).deal(1), names))
    assert all(name in "".join(picture.itertext()) for name in names)


def test_a_state_draws_itself_as_an_image_with_words():
    forms = pictures(BathroomWindow(2).position(["3H 9H", "9S"]))
    assert "A: 3♥ 9♥\nB: 9♠\nA to move." in forms["text/plain"]
    assert f'<img alt="{forms["text/plain"]}" src="data:image/svg+xml' in forms["text/html"]


def test_a_straight_is_told_one_card_at_a_time():
    state = BathroomWindow(2).position(["3H 9", "3S 4S 5S Q"]).apply(Knock("3", 1))
    view = state.apply(Escape("5 4 3")).view(0)
    assert story(view.events, view, "AB") == [
        "B lays the 5♠…",
        "B lays the 4♠…",
        "B answers with the 3♠.",
        "Out the window! B sheds 3 cards, and the knock goes with them.",
    ]
