"""Finds every rule and card. Modules are read in the order of their names, which is the order among equal ranks."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

from starledger.domain.games.sternenkinder.campaign import cards, rules
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, put_in_force
from starledger.domain.games.sternenkinder.campaign.core.layout import register


def _modules(package: ModuleType) -> Iterator[ModuleType]:
    names = sorted(found.name for found in walk_packages(package.__path__, f"{package.__name__}."))
    return map(import_module, names)


def load() -> None:
    for module in (*_modules(rules), *_modules(cards)):
        for card in getattr(module, "DEFINITIONS", ()):
            register(CARDS, card.id, card)
        put_in_force(getattr(module, "RULES", ()))
