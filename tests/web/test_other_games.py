"""Dirtside and Fire and Dice, from adding their aircraft to the report."""


def launch(club, system, title, ours, theirs):
    for name, side, figures in ("Hawk", "RAF", ours), ("Kite", "Luftwaffe", theirs):
        form = club.gm.get("hangar").follow("Add aircraft").follow(title)
        form.press("Add", {"name": name, "side": side} | figures)
    form = club.gm.get().follow("Launch a sortie").follow(title)
    board = form.press("Take off", {"flies": [club.id("bell"), club.id("keller")]})
    assert club.shell.json("sortie show")["system"] == system
    return board


def tray(club, *rolls):
    who, purposes, dice = zip(*rolls, strict=True)
    rows = {"tray-who": map(club.id, who), "tray-purpose": purposes, "tray-dice": dice}
    return {name: list(cells) for name, cells in rows.items()}


def test_a_dirtside_dogfight_whose_shot_only_the_gm_can_judge(club):
    board = launch(club, "dirtside", "Dirtside", {"ecm": "superior"}, {})
    board = board.follow("Deploy a battery").press("Deploy", {"name": "Anvil", "side": "Luftwaffe"})
    board = board.follow("A battery fires").press("Fire", {"battery": club.seq})
    assert "Attacks Keller" in club.alice.get().buttons
    assert not [label for label in club.alice.get().buttons if "ignores" in label]
    dice = [("bell", "ecm", "9"), ("bell", "quality", "1")]
    dice += [("keller", "ecm", "2"), ("keller", "quality", "2")]
    board = board.press("Attacks Keller", tray(club, *dice))
    # A win by 5 or more is a shot at 12 inches.
    assert "12 inches" in board.text
    assert "Miss" in board.buttons
    assert "Miss" not in club.alice.get().buttons
    board = board.press("Destroyed, on the rear armour")
    ground = board.follow("End the sortie…").press("End the sortie")
    assert "Kite destroyed by Bell" in ground.text
    assert "Kite" in ground.follow("Report").text


def test_the_fire_and_dice_example(club):
    board = launch(
        club, "fire-and-dice", "Fire and dice", {"type": "bf-109f"}, {"type": "wellington-1a"}
    )
    dice = [("bell", "weapons", "3 4"), ("bell", "weapons", "6"), ("keller", "duck", "4")]
    dice += [("keller", "weapons", "5 2"), ("bell", "duck", "8")]
    board = board.press("Engages Keller", tray(club, *dice))
    assert club.shell.json("aircraft show Kite")["damage"] == 2
    assert club.shell.json("aircraft show Hawk")["damage"] == 0
    assert {club.gm.get(f"?at={seq}").status for seq in range(20, club.seq)} == {200}
    ground = board.press("Auto to the end").press("End the sortie")
    assert "Kite" in ground.follow("Report").text
