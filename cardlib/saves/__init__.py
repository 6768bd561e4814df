"""Games as flat records, in files and in share codes. See docs/formats.md."""

from cardlib.saves.codes import share_code
from cardlib.saves.files import read_game
from cardlib.saves.rule_codes import game_from_code, rules_code
from cardlib.saves.seating import Seating

__all__ = ["Seating", "game_from_code", "read_game", "rules_code", "share_code"]
