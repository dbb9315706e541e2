import pytest

from tracker.core.campaign_info import RuleOverridden
from tracker.core.command import COMMANDS
from tracker.core.command_names import order_name
from tracker.squadron.order_words import with_order_name


def test_no_command_is_called_by_its_verb_unless_that_is_a_plain_name():
    assert [verb for verb in COMMANDS if " " in verb and verb in order_name(verb)] == []
    assert order_name("fire") == "shot"


@pytest.mark.parametrize(
    ("logged", "shown"),
    [
        ("K1 is in the air, and is repaired after `sortie end`", "K1 is in the air"),
        ("Bell has fired, and must wait for `tracker round`", "Bell has fired"),
        ("Both sides see, so `tracker initiative` comes next", "Both sides see"),
        ("A pass is open, which `tracker fire-and-dice strike` completes", "A pass is open"),
        ("A shot is due (`tracker dirtside shot`)", "A shot is due"),
        ("B1 is moving until `tracker dirtside turn`", "B1 is moving"),
        ("Bell must shake off Dorn with `round --break-off`", "Bell must shake off Dorn"),
        (
            "F1 can intercept only after `tracker fire-and-dice patrol`",
            "F1 can intercept only after the patrol",
        ),
        ("`Ace`, and no other, is wounded", "`Ace`, and no other, is wounded"),
    ],
)
def test_an_overridden_rule_is_shown_without_its_line_to_type(logged, shown):
    event = RuleOverridden(logged, "see `tracker round`")
    words = with_order_name(event, event.words(None))
    assert words == f"The GM overrides “{shown}”: see `tracker round`"
