"""Sternenkinder's 4X campaign. The rule ids are in docs/games/sternenkinder.md."""
