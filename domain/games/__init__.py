"""One package per game, each registered under the entry point `starledger.games`."""
