"""The six places, from the head down."""

from collections.abc import Container

PLACES = ("head", "shoulders", "chest", "stomach", "thigh", "shins")


def place_struck(result: int, cover: Container[int]) -> tuple[str, bool]:
    """The place that a d6 gives, and whether cover stops the shot there."""
    number = min(max(result, 1), len(PLACES))
    return PLACES[number - 1], number in cover
