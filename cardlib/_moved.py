"""Released import paths whose modules have moved. Old programs and pickles still use them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "cardlib.bots.referee": "cardlib.running.referee",
    "cardlib.coach.calibration": "cardlib.coach.forecasts",
    "cardlib.games.codes": "cardlib.saves.codes",
    "cardlib.games.saves": "cardlib.saves.files",
    "cardlib.lab.playtest_sets": "cardlib.playtests.rule_sets",
    "cardlib.lab.playtests": "cardlib.playtests.log",
    "cardlib.lessons.trials": "cardlib.lessons.experiments",
    "cardlib.widgets.live_table": "cardlib.widgets.table.live_table",
}


class _Forwarder:
    """Answers an import of an old path with a module that passes every name on to the new one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = vars(import_module(MOVED[old.__name__]))
        vars(old).update({name: value for name, value in new.items() if name[:2] != "__"})


def forward_old_paths() -> None:
    sys.meta_path.append(_Forwarder())
