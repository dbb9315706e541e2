"""The parsers that belong to no one game. A game declares its own as `Game.cli`.

A command that is derived from its class needs no entry here. A module is imported only when one of
its commands is asked for.
"""

from tracker.core.registry import Lazy

# What `--help` leads with. It is worded here, so that the help loads no rules.
EVENING = {
    "init": "Begin a campaign. `demo` plays a sample one.",
    "serve": "Run the campaign from a browser.",
    "play": "Play at a prompt, where Enter takes the likeliest step.",
    "status": "Show how things stand, and what can be done next.",
    "mission": "Roll, read and fly the war's next mission.",
    "sortie": "Start a sortie of your own, or end one.",
    "round": "Fly a round: every pairing, every counter.",
    "fire": "An Attacker fires.",
    "auto": "Play on by standing orders, until the fight is over.",
    "undo": "Void the latest command.",
    "debrief": "Show a sortie's verdict, fates and claims.",
    "advance": "Let days pass: heal, repair and bring replacements.",
    "report": "Write a sortie's report, a forum post or the campaign book.",
}
THE_REST = "`tracker --help-all` lists every command, and `tracker COMMAND --help` explains one."

# Under the headings of `--help-all`: each name, with the files here that hold it and its
# subcommands. Games and derived commands are added at the end of any heading.
SECTIONS: dict[str, dict[str, str]] = {
    "Begin": {
        "demo": "demo",
        "init": "beginning",
        "play": "playing",
        "serve": "serve",
        "link": "serve",
        "rules": "beginning",
    },
    "The squadron": {
        "pilot": "pilots importing lists",
        "player": "players",
        "aircraft": "aircraft importing lists",
        "advance": "playing",
        "readiness": "readiness",
        "hangar": "aircraft",
        "repair": "aircraft",
        "establishment": "readiness",
        "honours": "honours",
        "recap": "reviewing",
        "stats": "reviewing",
        "note": "notes",
        "house": "house",
        "odds": "odds",
    },
    "The war": {
        "theatre": "theatres",
        "mission": "missions",
        "war": "theatres",
    },
    "A sortie": {
        "sortie": "sorties paper importing lists",
        "status": "status",
        "auto": "playing",
        "referee": "playing",
        "luck": "playing",
        "answer": "playing",
        "debrief": "claims",
        "claim": "claims",
        "raid": "claims",
    },
    "In the air": {},
    "Other rule texts": {
        "shoot": "shooting",
    },
    "Audit": {
        "log": "log",
        "explain": "explaining",
        "what-if": "explaining",
        "undo": "playing",
        "dispute": "disputes",
        "correct": "disputes",
        "dice": "dice",
        "verify": "verifying",
        "checkpoint": "verifying",
    },
    "Reports and safe keeping": {
        "report": "reports",
        "discord": "discord",
        "export": "reports safekeeping",
        "import": "safekeeping",
        "backup": "safekeeping",
        "backups": "safekeeping",
        "restore": "safekeeping",
        "salvage": "safekeeping",
        "rebuild": "beginning",
    },
}

# What is shown after a command's events. They go by its verb, and not by the line that was typed,
# so that they also follow declared orders that run on an `answer`.
EPILOGUES = {
    "advance": Lazy("tracker.cli.commands.readiness:READINESS"),
    "mission answer": Lazy("tracker.cli.war_output:SETTLED"),
    "mission decline": Lazy("tracker.cli.war_output:SETTLED"),
    "mission edit": Lazy("tracker.cli.war_output:BRIEFING"),
    "mission fly": Lazy("tracker.cli.war_output:TAKE_OFF"),
    "mission next": Lazy("tracker.cli.war_output:BRIEFING"),
    "mission write": Lazy("tracker.cli.war_output:BRIEFING"),
    "theatre begin": Lazy("tracker.cli.war_output:BEGINNING"),
    "sortie end": Lazy("tracker.cli.commands.claims:AFTER_LANDING"),
}
