"""Held to a game that knows nothing of bits: a board here is a string of nine characters."""

from collections import Counter
from functools import cache

import pytest

from webapp.lessons.game_search import algorithm as searches
from webapp.lessons.tictactoe import minimax
from webapp.lessons.tictactoe.algorithm import play
from webapp.lessons.tictactoe.game import Position, candidates, computer_move, slips
from webapp.tracing.calls import count_calls

TRIPLES = ["012", "345", "678", "036", "147", "258", "048", "246"]
EMPTY = "." * 9


def mover(board):
    return "x" if board.count(".") % 2 else "o"


@cache
def status(board):
    for triple in TRIPLES:
        if (line := {board[int(square)] for square in triple}) in ({"x"}, {"o"}):
            return f"{line.pop()}_wins"
    return f"{mover(board)}_to_move" if "." in board else "draw"


def children(board):
    squares = [i for i in range(9) if board[i] == "." and "move" in status(board)]
    return {i: board[:i] + mover(board) + board[i + 1 :] for i in squares}


@cache
def fate(board):
    """The mover's outcome under perfect play, and in how many moves."""
    if not children(board):
        return (0 if status(board) == "draw" else -1), 0
    options = [(-fate(child)[0], fate(child)[1] + 1) for child in children(board).values()]
    return max(options, key=lambda option: (option[0], -option[0] * option[1]))


@pytest.fixture(scope="module")
def games():
    """Each reachable board, with moves that reach it."""
    found, frontier = {}, [(EMPTY, [])]
    while frontier:
        board, moves = frontier.pop()
        if board not in found:
            found[board] = moves
            frontier += [(child, [*moves, square]) for square, child in children(board).items()]
    return found


def test_every_position_has_the_right_bits_status_and_legal_moves(games):
    assert len(games) == 5478
    for board, moves in games.items():
        x, o = (sum(2**i for i in range(9) if board[i] == player) for player in "xo")
        assert play(moves) == (x, o, status(board))
        legal = [square for square in range(9) if play([*moves, square])[2] != "refused"]
        assert legal == list(children(board))


def test_every_search_and_every_hint_agrees_with_the_slow_game(games):
    for board, moves in games.items():
        position = Position.after(moves)
        for_x = fate(board)[0] * (1 if mover(board) == "x" else -1)
        assert searches.alpha_beta(*position, -1, 1) == position.value == for_x
        if len(moves) > 3:
            assert searches.minimax(*position) == for_x
        hints = {i: (-fate(child)[0], fate(child)[1] + 1) for i, child in children(board).items()}
        assert position.outlooks() == hints
        assert position.best() == [i for i, hint in hints.items() if hint[0] == fate(board)[0]]


def test_the_perfect_player_always_keeps_the_outcome_and_wins_soonest(games):
    for board, moves in games.items():
        for square in candidates(Position.after(moves), "perfect"):
            value, length = fate(children(board)[square])
            assert (-value, length + 1) == fate(board)


def endings(board, computer, strength):
    position = Position(*(sum(2**i for i in range(9) if board[i] == player) for player in "xo"))
    squares = candidates(position, strength) if mover(board) == computer else children(board)
    below = [endings(children(board)[square], computer, strength) for square in squares]
    return set().union(*below) or {status(board)}


@pytest.mark.parametrize(("computer", "loss"), [("x", "o_wins"), ("o", "x_wins")])
def test_the_perfect_player_never_loses_but_the_medium_one_can(computer, loss):
    assert endings(EMPTY, computer, "perfect") == {"draw", f"{computer}_wins"}
    assert loss in endings(EMPTY, computer, "medium")


def test_the_medium_player_wins_if_it_can_and_otherwise_blocks():
    assert candidates(Position.after([0, 3, 1, 4, 8]), "medium") == [5]
    assert candidates(Position.after([0, 4, 1]), "medium") == [2]


def test_the_computer_repeats_itself_within_a_game_but_not_across_games():
    openings = [computer_move([], "perfect", game) for game in range(10)]
    assert openings == [computer_move([], "perfect", game) for game in range(10)]
    assert len(set(openings)) > 1


def test_the_published_counts(games):
    def symmetries(board):
        for _ in range(4):
            board = "".join(board[int(i)] for i in "630741852")
            yield from (board, "".join(board[int(i)] for i in "210543876"))

    @cache
    def outcomes(position, moves_made):
        if not position.scores():
            return Counter([searches.minimax(*position) and "ox"[moves_made % 2]])
        x, o = position
        bits = [1 << square for square in position.scores()]
        after = [Position(x, o | bit) if moves_made % 2 else Position(x | bit, o) for bit in bits]
        return sum((outcomes(child, moves_made + 1) for child in after), Counter())

    assert len({min(symmetries(board)) for board in games}) == 765
    assert sum("move" not in play(moves)[2] for moves in games.values()) == 958
    assert count_calls(searches.minimax, 0, 0) == (549_946, 5478)
    assert outcomes(Position(), 0) == {"x": 131_184, "o": 77_904, 0: 46_080}
    assert minimax.score(0, 0) == 0


@pytest.mark.parametrize(("name", "bounds"), [("minimax", ()), ("alpha_beta", (-1, 1))])
def test_counted_calls_are_those_of_a_full_run(monkeypatch, name, bounds):
    search, calls = getattr(searches, name), []
    monkeypatch.setattr(searches, name, lambda *given: calls.append(given) or search(*given))
    getattr(searches, name)(16, 1, *bounds)
    assert count_calls(search, 16, 1, *bounds) == (len(calls), len(set(calls)))


def test_the_review_finds_the_move_that_lost():
    assert slips([0, 1, 4, 8, 6, 3, 2]) == [(2, "o", 1, 0, -1, [4])]
