"""The house numbers, which the book does not give. They all stand in data/campaign.toml."""

from starledger.domain.games.sternenkinder.units.notation import read_file

HOUSE = read_file("campaign")
