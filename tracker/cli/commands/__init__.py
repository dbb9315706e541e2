"""The list of commands that belong to no one game. A game declares its own as `Game.cli`.

`--help` is written from this list, and a command's modules are imported only when it is run.
"""

from typing import NamedTuple

from tracker.core.registry import Lazy


class Listed(NamedTuple):
    """A top-level command as the help lists it, before its module is loaded.

    `modules` are the files here that define it and its subcommands, with spaces between.

    `summary` is its line in the help.
    """

    name: str
    modules: str
    summary: str


# Under the help's headings. Games add their commands at the end of any of them.
SECTIONS: dict[str, tuple[Listed, ...]] = {
    "Begin": (
        Listed("demo", "demo", "Play a sample campaign into a folder, and write its reports."),
        Listed("init", "beginning", "Begin a campaign."),
        Listed("play", "play", "Play at a prompt, where Enter takes the likeliest step."),
        Listed("serve", "serve", "Run the campaign from a browser."),
        Listed("link", "serve witnessing", "List, issue and revoke links to the web page."),
        Listed("rules", "beginning", "Show and set the rules' switches."),
    ),
    "The squadron": (
        Listed(
            "pilot", "pilots postings luck careers importing lists", "Add, show and change pilots."
        ),
        Listed("aircraft", "aircraft hangar importing lists", "Add, show and change aircraft."),
        Listed("advance", "calendar", "Let days pass: heal, repair and bring replacements."),
        Listed("readiness", "calendar", "Show who is fit and what is serviceable."),
        Listed("hangar", "hangar", "Queue repairs, which Mechanic rolls work off as days pass."),
        Listed("repair", "aircraft", "Repair one defect at once, or all of them."),
        Listed("establishment", "calendar", "Keep a side up to strength with replacements."),
        Listed("honours", "careers", "Grant aces' titles, awards, promotions and better skills."),
        Listed("recap", "reviewing", "Show what changed last evening, and what waits."),
        Listed("stats", "reviewing", "Show the best shots, exchange ratios, losses and luck."),
        Listed("note", "notes", "Keep notes, in the log or for the GM's eyes only."),
        Listed("house", "house", "Show and change the house rules for the time between sorties."),
        Listed("odds", "odds", "Play a match-up many times, and show its odds."),
    ),
    "The war": (
        Listed("theatre", "theatres", "List, check and take on the theatres of war."),
        Listed("mission", "missions", "Roll, read, change and fly the war's missions."),
        Listed("war", "theatres", "Show how the war stands: the score, the targets and the enemy."),
    ),
    "A sortie": (
        Listed(
            "sortie", "sorties paper importing reports lists", "Start, join, end and list sorties."
        ),
        Listed("status", "sorties", "Show the whole fight on one screen."),
        Listed("auto", "auto", "Play on by standing orders, until the fight is over."),
        Listed("luck", "luck", "Call on a pilot's Luck, straight after a roll."),
        Listed("roll", "table", "Roll any dice onto the log, like 3d6, 2d+1 or 6dx2."),
        Listed("answer", "table", "Give the real dice that declared orders wait for."),
        Listed("withdraw", "table", "Take back declared orders."),
        Listed("debrief", "claims", "Show each claim of a sortie beside its evidence."),
        Listed("claim", "claims", "Make, confirm and deny claims."),
        Listed("raid", "claims", "Rule on whether a raid got through."),
    ),
    "In the air": (),
    "Other rule texts": (
        Listed("shoot", "shooting", "Resolve any GURPS ranged attack."),
        Listed(
            "hit-location", "shooting", "Roll where a person is hit, and whether cover stops it."
        ),
    ),
    "Audit": (
        Listed("log", "table", "Show the log, or the part of it that matches."),
        Listed("explain", "explaining", "Show a roll's dice, modifiers, odds and consequences."),
        Listed("what-if", "explaining", "Replay a command with another die or modifier."),
        Listed("undo", "undoing", "Void the latest command."),
        Listed("dispute", "disputes", "Dispute an event, discuss it and rule on it."),
        Listed("correct", "disputes", "Put any figure right, as in W4.hp=40, with a reason."),
        Listed("dice", "undoing verifying witnessing", "Mix, reveal and test the dice."),
        Listed("verify", "verifying", "Check the campaign, or an exported log alone."),
        Listed("checkpoint", "undoing", "Print SEQ:HASH, which pins the log so far."),
    ),
    "Reports and safe keeping": (
        Listed("report", "reports", "Write a sortie's report, a forum post or the campaign book."),
        Listed("discord", "discord", "Post rounds, debriefs and checkpoints to a Discord channel."),
        Listed("export", "reports safekeeping", "Write the log or a table to a file."),
        Listed("import", "safekeeping", "Verify an exported log, and make a new campaign of it."),
        Listed("backup", "safekeeping", "Copy the campaign, with its secrets, to a new file."),
        Listed("backups", "safekeeping", "List and place the backups made after each sortie."),
        Listed("restore", "safekeeping", "Put a backup in the campaign's place."),
        Listed("salvage", "safekeeping", "Make a new campaign of what a damaged one still holds."),
        Listed("rebuild", "beginning", "Rebuild every projection from the log."),
    ),
}

# What is shown after a command's events. They go by its verb, and not by the line that was typed,
# so that they also follow declared orders that run on an `answer`.
EPILOGUES = {
    "advance": Lazy("tracker.cli.commands.calendar:READINESS"),
    "mission answer": Lazy("tracker.cli.war_output:SETTLED"),
    "mission decline": Lazy("tracker.cli.war_output:SETTLED"),
    "mission edit": Lazy("tracker.cli.war_output:BRIEFING"),
    "mission fly": Lazy("tracker.cli.war_output:TAKE_OFF"),
    "mission next": Lazy("tracker.cli.war_output:BRIEFING"),
    "mission write": Lazy("tracker.cli.war_output:BRIEFING"),
    "theatre begin": Lazy("tracker.cli.war_output:BEGINNING"),
    "sortie end": Lazy("tracker.cli.commands.claims:AFTER_LANDING"),
}
