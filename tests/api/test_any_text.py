"""Whatever is typed, a parser gives a value that the log can hold, or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.duel import Duel, book
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.log.checkpoint import Checkpoint, parse_checkpoint
from tracker.gamelib.hit_location.places import parse_cover
from tracker.gamelib.miniatures.handfuls import parse_die, parse_handful, written
from tracker.gamelib.shooting.legality import parse_terms
from tracker.importers.assemble_flights import parse_assignment
from tracker.importers.catalogue import extend, load_catalogue
from tracker.importers.stock import stock_flights
from tracker.squadron.corrections.correcting import Correct, parse_amendment
from tracker.squadron.corrections.fields import FIELDS, figures_of

ODD = ["", " ", "\n", "\0", "-", "−", "+", "0", "1", "6", "²", "٣", "1.5", "9" * 30, "9" * 5_000]


def texts(*pieces):
    """Mostly near misses, since random characters seldom get past a parser's first check."""
    return st.lists(st.sampled_from([*pieces, *pieces, *ODD]), max_size=5).map("".join) | st.text()


@pytest.fixture(scope="module")
def fight():
    return Duel().start()


@given(texts("12", ":", "#", "ab" * 16, "AB" * 32, "12:" + "ab" * 16))
def test_any_checkpoint(text):
    with suppress(Refused):
        checkpoint = parse_checkpoint(text)
        assert checkpoint.seq >= 1
        assert 32 <= len(checkpoint.hash) <= 64
        assert parse_checkpoint(str(checkpoint)) == checkpoint


@given(st.integers(1, 10**14), st.binary(min_size=32, max_size=32), st.integers(32, 64))
def test_a_checkpoint_is_read_back_however_it_is_cut(seq, digest, digits):
    checkpoint = parse_checkpoint(f" #{seq}:{digest.hex()[:digits].upper()}\n")
    assert checkpoint == Checkpoint(seq, digest.hex()[:digits])
    assert checkpoint.matches(digest.hex())


@given(texts("W4", "bell", "bell-1", "campaign", "sortie", ".", "=", "hp", ".hp="))
def test_any_correction(fight, text):
    with suppress(Refused):
        amendment = parse_amendment(fight.state, text)
        assert amendment.figure in text.lower().replace("_", "-")


@given(st.data())
def test_any_value_for_any_figure_is_set_or_changes_nothing(fight, data):
    owners = {"bell": fight["bell"], "bell-1": fight.aircraft("bell")["id"]}
    name = data.draw(st.sampled_from([*owners, "campaign", "sortie"]))
    every = sorted({figure.key for figure in FIELDS.values()})
    keys = sorted(figures_of(fight.state, owners.get(name, name))) + every
    words = ["yes", "no", "none", "killed", "lost", "keller", "1940-07-11", "-3", "40"]
    for key in data.draw(st.lists(st.sampled_from(keys), min_size=4, max_size=4)):
        duel, value = fight.copy(), data.draw(st.sampled_from(words + ODD))
        try:
            amendment = parse_amendment(duel.state, f"{name}.{key}={value}")
            duel.when(Correct((amendment,), "by agreement"))
        except Refused:
            assert duel.state.seq == fight.state.seq
        else:
            assert [checked(event) for event in duel.events] == list(duel.events)


@given(texts("d", "d8", "2d6", "x", "+d12", "none"))
def test_any_handful_of_dice(text):
    with suppress(Refused):
        handful = parse_handful(text)
        assert parse_handful(written(handful)) == handful
    with suppress(Refused):
        assert 2 <= parse_die(text) <= 256


@given(texts("low-wall", "bunker", "head", ",", "5", "2-4", "–"))
def test_any_cover(text):
    with suppress(Refused):
        assert set(parse_cover(text)) <= {1, 2, 3, 4, 5, 6}


@given(texts("braced", "darkness", "darkness=", "=", ",", "3"))
def test_any_terms_of_a_shot(text):
    with suppress(Refused):
        terms = parse_terms([text])
        assert all(amount is None or abs(amount) < 2**53 for amount in terms.values())


@given(texts("bell", "keller", ":", ":bell-1", "#", "2x", "bf-109e"))
def test_any_flight(fight, text):
    with suppress(Refused):
        assert set(parse_assignment(fight.state, text).crew) <= {fight["bell"], fight["keller"]}
    with suppress(Refused):
        assert 1 <= len(stock_flights(fight.state, book(), [text])) <= 100


@given(
    texts("[type.a]\n", "[type]\n", "[[type]]\n", "[", "like=", '"spitfire-1"', "a=", "[" * 2_000)
    .map(str.encode)
    | st.binary()
)  # fmt: skip
def test_any_bytes_for_a_catalogue(content):
    catalogue = load_catalogue()
    with suppress(Refused):
        extend(catalogue, content, "own.toml")
        assert all(
            isinstance(entry, dict) for each in catalogue.values() for entry in each.values()
        )
