"""The odds of a match-up, from playing it many times in memory by the real rules."""

from tracker.odds.matchup import MatchUp, Supposition, match_up
from tracker.odds.tally import MOST_RUNS, RUNS, Odds, odds_of

__all__ = ["MOST_RUNS", "RUNS", "MatchUp", "Odds", "Supposition", "match_up", "odds_of"]
