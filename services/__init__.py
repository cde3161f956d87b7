"""The services, which talk to one another only over the bus."""
