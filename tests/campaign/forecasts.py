from starledger.domain.games.sternenkinder.campaign.rules.forecast import fight_if
from starledger.domain.games.sternenkinder.campaign.state.engagements import engagement_of
from starledger.domain.games.sternenkinder.campaign.state.lineups import line_up


def engagement_if(g, *attack):
    fight = fight_if(g, *attack)
    return fight and engagement_of(g, fight, line_up(g, fight))
