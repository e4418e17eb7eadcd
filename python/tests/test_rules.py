"""Reading rules, and the errors of bad ones."""

import importlib.metadata

import pytest

import whowins
from whowins import Declaration, Game, InputError


def test_the_version_is_that_of_the_package_and_of_the_command(command):
    assert whowins.__version__ == importlib.metadata.version("whowins")
    assert whowins.__version__ in command("--version")


def test_every_game_of_the_catalogue_loads(command):
    assert "cow-checkers" in whowins.catalogue()
    for name in whowins.catalogue():
        assert Game.load(name).text == command("games", name)


def test_a_game_tells_its_names():
    game = Game.load("stones", N=9)
    assert game.players == ("Romeo", "Strangelet")
    assert game.values == {"N": 9}
    assert game.coordinates == [Declaration("M", "1", "N", "", 0, is_text=False, is_needed=True)]
    assert [one.name for one in game.parameters] == ["N", "K", "L"]
    assert [(one.name, one.highest) for one in game.symbolic_parameters()] == [
        ("K", "9"),
        ("L", "9"),
    ]
    assert "M in 1..9" in game.rules_as_read()
    assert "mis" in Game.load("misere-wythoff").why_no_grundy
    assert not game.depends_on_player
    assert not game.has_splits
    assert Game.load("kayles").has_splits


def test_giving_a_value_makes_another_game():
    game = Game.load("subtraction")
    given = game.given(S=(step for step in (1, 3)))
    assert (game.values, given.values) == ({}, {"S": [1, 3]})
    assert given == Game.load("subtraction", S=[1, 3]) != game
    assert len({given, game.given(S=range(1, 4, 2)), game}) == 2


def test_a_slip_gets_a_warning(cows):
    assert cows.warnings() == []
    assert "warning" in Game.parse("param K = 1\nposition n\nmove (n)").warnings()[0]


def test_an_error_has_its_line_and_column():
    with pytest.raises(InputError, match=r"mine:2:7: error: .*'m'") as caught:
        Game.parse("position n\nmove (m - 1)", "mine")
    assert (caught.value.source, caught.value.line, caught.value.column) == ("mine", 2, 7)
    assert isinstance(caught.value, ValueError)


def test_a_file_need_not_be_utf8(tmp_path):
    path = tmp_path / "café.game"
    path.write_bytes(b"# caf\xe9\nposition n\nmove (n - 1)\n")
    game = Game.load(path)
    assert Game.parse(game.text).solve(3).move == (2,)
    path.write_bytes(b"position n\nmove (\xe9)\n")
    with pytest.raises(InputError, match="café") as caught:
        Game.load(path)
    assert caught.value.line == 2


@pytest.mark.parametrize("name", ["no-such-game", "missing.game", "nim\0.game"])
def test_an_unknown_game_is_named(name):
    with pytest.raises(InputError, match=name[:3]):
        Game.load(name)


def test_the_constructor_says_what_to_call():
    with pytest.raises(TypeError, match=r"Game\.load"):
        Game("nim")
