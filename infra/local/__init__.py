"""A whole cluster on this machine, for `make cluster` and the tests."""
