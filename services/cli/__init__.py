"""The `starledger` command."""
