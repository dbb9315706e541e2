from tracker.core.command import COMMANDS
from tracker.core.command_names import order_name


def test_no_command_is_called_by_its_verb_unless_that_is_a_plain_name():
    assert [verb for verb in COMMANDS if " " in verb and verb in order_name(verb)] == []
    assert order_name("fire") == "shot"
