"""A game's house rules as cards to cut out, for a table that plays with a real deck."""

from html import escape
from typing import Any

from cardlib.errors import BadInput
from cardlib.games import Game

CARDS_A_PAGE = 6

# Three rows of 80 mm fit A4 and Letter alike.
_STYLE = """
@page { margin: 12mm }
body { display: grid; grid-template-columns: 90mm 90mm; justify-content: center; margin: 0;
  color: #000; font: 10pt system-ui, sans-serif }
article { display: grid; box-sizing: border-box; min-height: 80mm; padding: 4mm;
  border: 0.2mm dashed #888; break-inside: avoid }
section { display: flex; flex-direction: column; gap: 2mm; min-width: 0;
  padding: 4mm; border: 0.6mm solid #17603f; border-radius: 4mm; overflow-wrap: anywhere }
h2 { margin: 0; color: #17603f; font-size: 13pt }
p { flex: 1; margin: 0; font: 13pt/1.3 Georgia, serif }
small { font-size: 7.5pt }
"""


def cards_page(game: Game[Any], code: str = "") -> str:
    """A card for each rule, and one for any options. A few cards repeat, to fill the page.

    Cards that repeat go to different tables, so each has the rules code. A longer set's code would
    not fit beside a rule, and gets a card of its own.
    """
    faces = [
        (rule.source.name or "House rule" if rule.is_card else rule.label, rule.help)
        for rule in game.all_rules
    ]
    if len(game.chosen_options()) > 1:
        faces.append(("Setting up", f"Play with {game.without_rules().in_words()}."))
    if not faces:
        raise BadInput("There are no rules to print yet: invent one first.")
    copies = max(1, CARDS_A_PAGE // len(faces))
    title = escape(game.title)
    with_code = f"{title}<br>Rules code: <code>{escape(code)}</code>" if code else title
    cards = [_card(name, words, with_code if copies > 1 else title) for name, words in faces]
    if code and copies == 1:
        cards.append(_card("All of these rules", "", with_code))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Rule cards</title>'
        f"<style>{_STYLE}</style>{''.join(cards * copies)}</html>"
    )


def _card(name: str, words: str, foot: str) -> str:
    return (
        f"<article><section><h2>{escape(name)}</h2><p>{escape(words)}</p>"
        f"<small>{foot}</small></section></article>"
    )
