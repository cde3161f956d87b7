"""The event store, the bus and other adapters."""
