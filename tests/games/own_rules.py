"""Classes that samples in tests/formats were played with. None says what it changes."""


class Referee:
    def penalise(self, table, knock):
        if table.surrenders >= 3:
            table.take(table.to_move, knock)
            table.discard(knock)


REFEREE = Referee()


class Penalty:
    """Moves cards through a helper object."""

    def surrender(self, table, knock):
        super().surrender(table, knock)
        REFEREE.penalise(table, knock)


class Tally:
    """Keeps a note that never comes round again."""

    def surrender(self, table, knock):
        super().surrender(table, knock)
        table.remember("taken", table.memory.get("taken", 0) + 1)
