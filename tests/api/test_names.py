from tests.api.names import sources


def test_the_modules_of_commands_and_events_are_up_to_date():
    stale = [path.name for path, text in sources().items() if path.read_text("utf-8") != text]
    assert stale == [], "run python -m tests.api.names"
