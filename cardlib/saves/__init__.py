"""Games as flat records, in files and in share codes. See docs/formats.md."""

from cardlib.saves.codes import share_code
from cardlib.saves.files import read_game, saved_text
from cardlib.saves.rule_codes import game_from_code, rules_code
from cardlib.saves.seating import Seating, seating_of

__all__ = [
    "Seating",
    "game_from_code",
    "read_game",
    "rules_code",
    "saved_text",
    "seating_of",
    "share_code",
]
