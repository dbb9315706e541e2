"""The odds of a match-up, from playing it many times in memory by the real rules."""

from tracker.odds.matchup import MatchUp, Supposition, match_up
from tracker.odds.tally import MOST_RUNS, RUNS, Odds, odds_of
from tracker.odds.wording import causes_in_words, flights_in_words, headline, odds_in_words

__all__ = [
    "MOST_RUNS",
    "RUNS",
    "MatchUp",
    "Odds",
    "Supposition",
    "causes_in_words",
    "flights_in_words",
    "headline",
    "match_up",
    "odds_in_words",
    "odds_of",
]
