"""Where each modifier and switch comes from, so that any of them can be explained."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import Switches
from tracker.core.phrasing import signed, spaced
from tracker.core.registry import Registry, all_contents
from tracker.core.state import State

Origin = Literal["T", "R", "G", "G?", "H"]
ORIGINS: dict[Origin, str] = {
    "T": "the rule text",
    "R": "our ruling on a gap in the text",
    "G": "the GURPS Basic Set",
    "G?": "the GURPS Basic Set, unchecked",
    "H": "our house rule",
}

RULES: Registry[str, "Rule"] = Registry(
    "rules", lambda: ((rule.key, rule) for each in all_contents() for rule in each.instances(Rule))
)
SWITCHES: Registry[str, "Switch"] = Registry(
    "switches",
    lambda: ((switch.name, switch) for each in all_contents() for switch in each.instances(Switch)),
)


class Modifier(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A bonus or penalty: from a `rule` and the event behind it, or from the GM with a `label`."""

    rule: str
    value: int
    cause: int | None = None
    label: str | None = None

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.label or spaced(self.rule)}"


class Rule(Struct, frozen=True):
    """The reason for a modifier. Calling it gives the modifier."""

    key: str
    origin: Origin
    text: str

    def __call__(self, value: int, cause: int | None = None, label: str | None = None) -> Modifier:
        return Modifier(self.key, value, cause, label)


class Switch(Struct, frozen=True):
    """A choice of rules. The first of its choices is the default."""

    name: str
    choices: tuple[str, ...]
    origin: Origin
    text: str

    def of(self, state: State) -> str:
        return state.get(Switches).values.get(self.name, self.choices[0])

    def is_on(self, state: State) -> bool:
        return self.of(state) == "on"


BY_THE_GM = Rule("gm", "H", "The GM may add a labelled modifier to any roll.")
