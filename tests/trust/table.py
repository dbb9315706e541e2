"""A table with real secrets, at which a player gives phrases and keeps receipts."""

from tests.audit.forgery import fault_in, judged, lines_of
from tests.shell import Shell
from tracker.core.dice.receipt import parse_receipt

SETTING = """
    init "Summer 1940" --date 1940-07-10
    pilot add "Ann Bell" --side RAF --piloting 13 --gunner 13 --player Alice
    pilot add "Max Keller" --side Luftwaffe --player Bob
    aircraft add K9942 --type spitfire-1 --side RAF
    aircraft add W4 --type bf-109e --side Luftwaffe
    sortie start "Convoy patrol" --fly bell:K9942 --fly keller:W4
    engage bell keller --range 300
"""


class Table(Shell):
    def declare(self, line, phrase=None):
        """The GM declares and posts the checkpoint. Returns the receipt of the player's answer."""
        self.run(f"{line} --await-phrase")
        checkpoint = self.run("checkpoint").strip()
        return parse_receipt(f"{checkpoint} {phrase or 'tally ho ' + checkpoint.split(':')[0]}")

    def protected(self, line, phrase=None):
        receipt = self.declare(line, phrase)
        self.run(["dice", "mix", receipt.phrase])
        return receipt

    def verdict(self, *receipts):
        """What `verify` and the checker agree on."""
        verdict = judged(lines_of(self), *receipts)
        assert verdict.ok, verdict.words
        return verdict

    def fault(self, *receipts):
        return fault_in(lines_of(self), *receipts)

    def noted(self):
        return [note.kind for note in self.verdict().notes]

    def logged(self, type):
        return [each for each in self.json("log") if each["type"] == type]
