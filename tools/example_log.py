"""Write data/playtests/simulated-example.csv: python tools/example_log.py"""

import pandas as pd

from cardlib import BathroomWindow, RushHour, simulate
from cardlib.paths import shipped
from cardlib.playtests.cells import SEATS
from cardlib.playtests.written_rules import rules_label

BOT, SEED = "greedy", 2  # not the charts' seed, or the example would be compared with itself
TABLES = [
    (BathroomWindow(players=4), 12),
    (BathroomWindow(players=2), 6),
    (RushHour(players=3, rounds=1), 8),
    (RushHour(players=3, rounds=1, aces="wrap"), 4),
]

if __name__ == "__main__":
    rows = []
    for table, (game, games) in enumerate(TABLES, 1):
        for end in simulate(game, BOT, games, SEED).to_dict("records"):
            seats = range(game.players)
            winners = " ".join(SEATS[seat] for seat in seats if end[f"win_{seat}"])
            rows.append(
                {"table": table, "game": game.short_name, "players": game.players}
                | {"rules": rules_label(game), "rounds": getattr(game, "rounds", None)}
                | {"turns": end["turns"], "ending": end["ending"], "winner": winners or "nobody"}
                | {f"score {SEATS[seat]}": end.get(f"score_{seat}") for seat in range(4)}
                | {"minutes": None, "fun": None}
                | {"source": "simulated", "notes": f"played by the bot {BOT} with seed {SEED}"}
            )
    path = shipped("data") / "playtests" / "simulated-example.csv"
    pd.DataFrame(rows, dtype=object).to_csv(path, index=False, lineterminator="\n")
