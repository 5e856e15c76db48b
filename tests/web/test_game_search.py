"""The searches and the game tree, held to a game that knows nothing of bits."""

from random import Random

import pytest

from tests.unit.test_tictactoe import EMPTY, children, fate, mover
from tests.web.pages import fetch, marked, words
from webapp.lessons.game_search.lesson import MEANINGS, AlphaBeta, Minimax
from webapp.lessons.tictactoe.lesson import TicTacToe


def board_after(moves):
    board = EMPTY
    for square in moves:
        board = children(board)[square]
    return board


def value_of(board):
    return fate(board)[0] * (1 if mover(board) == "x" else -1)


def whole_tree(board):
    return [board, *(below for child in children(board).values() for below in whole_tree(child))]


@pytest.mark.parametrize("lesson", [Minimax, AlphaBeta])
def test_every_board_is_searched_or_pruned_and_no_value_is_ever_false(lesson):
    random = Random(1)
    for typed in [*lesson.examples.values(), *(lesson.random_input(random) for _ in range(25))]:
        run = lesson(typed)
        boards = whole_tree(board_after(run.inputs.moves))
        for number in range(run.last + 1):
            nodes = run.figures(run.replay[number])[0].nodes
            for node, board in zip(nodes, boards, strict=True):
                assert value_of(board) in MEANINGS[node.value]
        kinds = [node.kind for node in nodes]
        assert kinds.count("valued") == run.replay[run.last].counts["calls"]
        assert set(kinds) <= ({"valued"} if lesson is Minimax else {"valued", "pruned"})
        assert MEANINGS[nodes[0].value] == (value_of(boards[0]),) == (run.result()["value"],)
        assert value_of(children(boards[0])[run.result()["move"]]) == value_of(boards[0])


def test_the_keys_to_minimax_worked_out_by_hand():
    run = Minimax({"moves": "0,1,4,2,7,8,3"})  # O takes 5 and wins, or takes 6 and loses
    steps = [run.replay[number] for number in range(1, run.last + 1)]
    keys = [run.question(step).answer[0] for step in steps if run.asks(step)]
    assert keys == ["-1", "-1", "1", "1", "-1"]
    outcome, kept = run.ideas(steps[0])
    assert (outcome.answer, kept.choices[kept.answer[0]]) == (("-1",), "The smallest")


def test_the_keys_to_the_games_ideas_worked_out_by_hand():
    run = TicTacToe({"moves": "4,0,8"})
    asked = [q for step in run.replay.steps("place", "mask") for q in run.ideas(step)]
    assert [q.answer[0] for q in asked if not q.choices] == ["16", "1", "272"]
    masks = {q.prompt.values["line"]: q.choices[q.answer[0]] for q in asked if q.choices}
    assert (masks["bottom row"], masks["anti-diagonal"]) == ("111000000", "001010100")


@pytest.mark.parametrize(
    ("moves", "message"), [("4,0", "at least 4 moves"), ("4,0,8,8", "square 8 is taken by X")]
)
def test_an_early_or_illegal_position_is_refused_beside_the_field(client, moves, message):
    page = fetch(client, "/tictactoe/search", 422, moves=moves)
    assert message in words(page.find(id="moves-remark"))


def test_the_opened_tree_has_an_edge_and_a_true_outcome_for_each_move(client):
    page = fetch(client, "/tictactoe/tree", moves="4", open="1,0")
    names = {1: "X wins", 0: "a draw", -1: "O wins"}
    expected = [
        f"{mover(board).upper()} takes square {square}: {names[value_of(child)]}"
        for board in map(board_after, ([4], [4, 1], [4, 1, 0]))
        for square, child in children(board).items()
    ]
    assert [link["aria-label"] for link in page.select(".levels a.over")] == expected
    assert len(page.select(".limb")) == len(expected)


def test_the_game_opens_on_the_board_with_the_bits_one_step_back(client):
    assert not marked(fetch(client, "/tictactoe", moves="4"), "figure").select(".binary")
    assert marked(fetch(client, "/tictactoe", moves="4", step=10), "figure").select(".binary")


def test_a_finished_game_is_not_said_to_be_searched(client):
    page = fetch(client, "/tictactoe/search", moves="0,3,1,4,2", step="end")
    assert "only this board to value" in words(page.find(id="story"))


def test_the_game_trees_picture_has_the_pages_boards(client):
    picture = client.get("/tictactoe/tree.svg?moves=4&open=0,8")
    assert picture.text.count('class="pieces"') == 1 + 8 + 7 + 6
    assert client.get("/tictactoe/tree.png").data.startswith(b"\x89PNG")
    assert client.get("/tictactoe/tree.svg?moves=4&open=4").status_code == 422


def test_an_embedded_game_tree_stays_embedded_when_a_move_is_refused(client):
    assert client.get("/tictactoe/tree?moves=4,4&embed=1").location.endswith("4,4&embed=1")
