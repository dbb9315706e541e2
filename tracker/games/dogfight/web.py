"""The dogfight's part of the web pages."""

from tracker.web.game_pages import GamePages

_FIGURES = ("hp", "dr", "ht", "handling", "stability", "size", "speed", "accel", "camouflage")

PAGES = GamePages(has_odds=True, figures=dict.fromkeys(_FIGURES, ""), has_stock=True)
