"""No row's claim vanishes or shrinks, in whichever columns it is written."""

import pytest

from tracker.core.errors import Refused
from tracker.importers.paper.log_rows import claims_of
from tracker.importers.spreadsheet import Row

HE, JU = ("He 111", "destroyed", 1), ("Ju 88", "destroyed", 1)
PROBABLE = ("He 111", "probable", 1)


@pytest.mark.parametrize(
    ("cells", "claims"),
    [
        ({"victim": "He 111"}, [HE]),
        *(
            ({"victim": two}, [HE, HE])
            for two in ("2 x He 111", "He 111 (2)", "He 111x2", "Two He 111", "He 111: 2")
        ),
        ({"victim": "He 111 and Ju 88"}, [HE, JU]),
        ({"victim": "He 111, probable"}, [PROBABLE]),
        ({"victim": "1/2 He 111"}, [("He 111", "destroyed", 2)]),
        *(
            ({"claims": half}, [("Ju 88", "destroyed", 2)])
            for half in ("Ju 88 1/2", "Ju 88 ½", "half a Ju 88", "Ju 88 shared 0.5")
        ),
        ({"victim": "nil"}, []),
        ({"victories": "2", "victim": "He 111"}, [HE, HE]),
        ({"victories": "2", "enemy": "2 He 111"}, [HE, HE]),
        ({"victories": "0", "enemy": "He 111"}, []),
        ({"victories": "1", "probables": "1", "victim": "He 111 prob; Ju 88"}, [JU, PROBABLE]),
        ({"claims": "Probable", "victim": "He 111"}, [PROBABLE]),
        ({"claims": "He 111", "victim": "He 111H"}, [HE]),
    ],
)
def test_a_row_gives_all_its_claims(cells, claims):
    assert [(c.victim, c.result, c.among) for c in claims_of(Row("row 2", cells))] == claims


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"victories": "1", "victim": "2 x He 111"}, "do not match"),
        ({"victories": "3", "victim": "2 x He 111"}, "do not match"),
        ({"victories": "1", "victim": "He 111 probable"}, "do not match"),
        ({"claims": "He 111", "victim": "He 111; Ju 88"}, "do not match"),
        ({"victories": "0", "victim": "He 111"}, "no claim is counted"),
        ({"enemy": "He 111"}, "head its column Victim"),
        ({"victim": "He 111/Ju 88"}, "several claims"),
        ({"victim": "He 111H 2"}, "several claims"),
        *(({"claims": cell}, "in doubt") for cell in ("Me 109?", "Me 109 (P)", "Bf 109E (D)")),
        ({"claims": "1 destroyed 1 damaged"}, "several claims"),
    ],
)
def test_a_row_whose_claims_are_in_doubt_is_refused(cells, message):
    with pytest.raises(Refused, match=message):
        claims_of(Row("row 2", cells))


def test_a_victim_is_no_victory_while_an_unread_column_says_otherwise():
    with pytest.raises(Refused, match="'Damaged' under Result"):
        claims_of(Row("row 2", {"victim": "He 111"}, {"Result": "Damaged"}))


@pytest.mark.parametrize("words", ["not confirmed", "unconf.", "(not yet confirmed)"])
def test_a_claim_that_is_not_confirmed_stays_open(words):
    (claim,) = claims_of(Row("row 2", {"claims": f"Me 109 {words}"}))
    assert (claim.victim, claim.verdict) == ("Me 109", "open")
