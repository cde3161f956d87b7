"""Battles. `rust_core` works out strength, the leader and the losses; the cards and the choices are here."""
