"""Rules and the match: no I/O, no clock, no asyncio."""
