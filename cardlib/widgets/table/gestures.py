"""What each click would do on a seat's turn. The game's legal actions decide everything."""

from collections.abc import Sequence
from typing import NamedTuple

from cardlib.deck import SUITLESS, Card, spelled
from cardlib.errors import in_words
from cardlib.games.actions import Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView


class Offer(NamedTuple):
    """A card, a seat, an exit or a button. One that is not live has a tip that says why."""

    live: bool
    tip: str = ""
    action: Action | None = None  # None on a live card: the click picks it up
    label: str = ""  # only buttons have one
    lights: tuple[str, ...] = ()  # the spots that light up while it is pointed at


def offers(view: View, selected: int | None, names: Sequence[str]) -> dict[str, Offer]:
    """By the id of each spot and button."""
    aimed = [action for action in view.legal_actions() if _aim(action)]
    buttons = {
        f"move-{number}": _button(view, action)
        for number, action in enumerate(view.legal_actions())
        if not _aim(action)
    }
    cards = {
        f"card-{place}": _card(view, place, aimed, list(buttons.values()))
        for place in range(len(view.hand))
    }
    held = None if selected is None else view.hand[selected]
    return cards | _targets(view, held, aimed, names) | buttons


def prompt(view: View, selected: int | None) -> str:
    """What the person to move should do next."""
    actions, window = view.legal_actions(), isinstance(view, WindowView)
    if selected is not None:
        card = view.hand[selected]
        return f"Now pick {'who gets' if window else 'an exit for'} the {card}."
    if any(map(_aim, actions)):
        return "Pick a card to knock with." if window else "Pick a card to lay on an exit."
    if isinstance(view, WindowView) and view.knock:
        only = actions == (Surrender(),)
        return (
            f"You can't answer the {SUITLESS[view.knock.rank]}." if only else "Escape or give in?"
        )
    return "You have no card to lay." if actions == (Pass(),) else "Choose a move."


def _aim(action: Action) -> str | None:
    """The spot that a move's card is played on, for the moves that have a gesture."""
    if type(action) is Knock:
        return f"seat-{action.target}"
    return f"exit-{action.exit}" if type(action) is Lay else None


def _button(view: View, action: Action) -> Offer:
    lights = tuple(f"card-{view.hand.index(c)}" for c in action.cards_used() if c in view.hand)
    label, tip = action.label(), ""
    if type(action) is Surrender:
        tip = "Take the knocked card into your hand."
    elif type(action) is Escape:
        ranks = [SUITLESS[card.rank] for card in action.cards]
        label = f"Lay {spelled(ranks)}" if len(ranks) < 5 else f"Lay {ranks[0]}…{ranks[-1]}"
        label = f"Answer {ranks[0]}" if len(ranks) == 1 else f"{label} ({len(ranks)})"
        tip = f"Shed {spelled(action.cards)}, which leaves you {len(view.hand) - len(ranks)}."
    return Offer(True, tip, action, label, lights)


def _card(view: View, place: int, aimed: list[Action], buttons: list[Offer]) -> Offer:
    card = view.hand[place]
    aims = tuple(str(_aim(action)) for action in aimed if action.cards_used()[0].rank == card.rank)
    if aims:
        return Offer(True, lights=aims)
    using = [button for button in buttons if f"card-{place}" in button.lights]
    if using:  # the shortest move that plays this card
        return min(using, key=lambda button: len(button.lights))._replace(label="")
    return Offer(False, _why_not_card(view, card, buttons))


def _why_not_card(view: View, card: Card, buttons: list[Offer]) -> str:
    played = [each for button in buttons if button.action for each in button.action.cards_used()]
    if twin := next((each for each in played if each.rank == card.rank), None):
        return f"One of each rank is enough: use the {twin}."
    if isinstance(view, WindowView) and view.knock:
        return f"The {card} is in no escape from the knocked {view.knock}."
    if isinstance(view, RushView):
        takers = [rank for rank in SUITLESS if card.rank in view.game.neighbours(rank)]
        if not any(top.rank in takers for top in view.exits):
            needed = in_words([SUITLESS[rank] for rank in takers], "or")
            return f"The {card} needs an exit showing {needed}."
    return f"The house rules don't let you play the {card} now."


def _targets(
    view: View, held: Card | None, aimed: list[Action], names: Sequence[str]
) -> dict[str, Offer]:
    places = range(len(view.exits) if isinstance(view, RushView) else view.game.players)
    kind = "exit" if isinstance(view, RushView) else "seat"
    if held is None:
        tip = "Pick one of your cards first." if aimed else "Choose a move below the table."
        return {f"{kind}-{place}": Offer(False, tip) for place in places}
    targets = {}
    for place in places:
        action = Lay(held, place) if kind == "exit" else Knock(held, place)
        if action not in aimed:
            offer = Offer(False, view.game._refusal(view, action))
        elif kind == "exit":
            offer = Offer(True, f"Lay the {held} on exit {place + 1}.", action)
        else:
            offer = Offer(True, f"Knock on {names[place]} with the {held}.", action)
        targets[f"{kind}-{place}"] = offer
    return targets
