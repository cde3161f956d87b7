"""Resources and capacities (SKC-23)."""

from collections.abc import Mapping

M, F, R, C = "money", "food", "research", "culture"
GCAP, SCAP = "ground-capacity", "space-capacity"
RESOURCES = (M, F, R, C)
CAPACITIES = (GCAP, SCAP)
GOODS = (*RESOURCES, *CAPACITIES)

Goods = Mapping[str, int]
