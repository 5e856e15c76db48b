"""Minimax and alpha-beta on a late position: values rise, and pruned branches fall away."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Figure, Mark
from webapp.figures.game_tree import VALUES, Board, GameTree
from webapp.lessons.game_search.algorithm import alpha_beta, minimax
from webapp.lessons.game_search.tree import Searched, searched_tree
from webapp.lessons.inputs import Field, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Link, Mistake, Question, Sentence, Worksheet, multiple_choice, say
from webapp.lessons.tictactoe.game import (
    FEWEST_MOVES_TO_SEARCH,
    Position,
    read_moves,
    refusal_of,
    spell_moves,
)
from webapp.tracing.replay import Place, Step

OUTCOMES = {"1": "+1: X wins", "0": "0: a draw", "-1": "−1: O wins"}
DRAWN_GAME = [4, 0, 8, 2, 1, 7, 3, 5, 6]
MEANINGS = {"+1": (1,), "0": (0,), "−1": (-1,), "≥0": (0, 1), "≤0": (-1, 0), "": (-1, 0, 1)}


def read_late_moves(text: str) -> list[int]:
    moves = read_moves(text)
    if refusal := refusal_of(moves):
        raise ValueError(refusal)
    if len(moves) < FEWEST_MOVES_TO_SEARCH:
        raise ValueError(
            f"Give at least {FEWEST_MOVES_TO_SEARCH} moves, or the tree is too large to draw."
        )
    return moves


class LateGame(NamedTuple):
    moves: Annotated[list[int], Field("Moves", read_late_moves)]


class GameSearch(Lesson[LateGame]):
    path = "/tictactoe/search"
    title = "Minimax and alpha-beta"
    tab, order = "Search", 41
    model = LateGame
    drawn = "x"
    compared = ("minimax", "alpha-beta")
    key = {"read": "waiting", "written": "being searched", "result": "a best move"}
    counts = {"calls": "calls"}
    examples = {
        "Three squares left": {"moves": "0,1,4,2,7,8"},
        "O can win": {"moves": "0,1,2,4,3"},
        "A draw": {"moves": "0,1,2,5,3"},
        "Five squares left": {"moves": "4,0,8,2"},
    }
    mistakes = (
        Mistake(
            "Both players take the largest value",
            "A value is always X's. O wants it small, so O's rows must take the least.",
            (("max(best, value) if is_x else min(best, value)", "max(best, value)"),),
            opening={"moves": "0,1,2,3,4,6", "method": "minimax"},
            exposed_by={"moves": "0,1,4,2,7,8", "method": "minimax"},
        ),
        Mistake(
            "It stops looking once it has a draw",
            "A later move may win. It is safe to stop only when alpha has reached beta.",
            (("if alpha >= beta:", "if alpha >= beta or best == 0:"),),
            opening={"moves": "0,1,4,2,7,8", "method": "alpha-beta"},
            exposed_by={"moves": "0,1,2,3,4,6", "method": "alpha-beta"},
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        """Five moves that do not end the game."""
        while True:
            moves = random.sample(range(9), 5)
            if not refusal_of(moves) and Position.after(moves).scores():
                return {"moves": spell_moves(moves)}

    def arguments(self) -> tuple[Any, ...]:
        return tuple(Position.after(self.inputs.moves))

    def related(self) -> dict[str, Link]:
        return {"Game tree": Link("/tictactoe/tree", {"moves": spell_moves(self.inputs.moves)})}

    def scaled(self) -> dict[int, Typed]:
        sizes = range(1, 10 - FEWEST_MOVES_TO_SEARCH)
        return {n: {"moves": spell_moves(DRAWN_GAME[:-n])} for n in sizes}

    def costs(self) -> dict[str, int]:
        return {"Calls": self.replay[self.last].counts["calls"]}

    @property
    def nodes(self) -> list[Searched]:
        return self.replay.derive(searched_tree)

    def index_at(self, step: Step) -> int:
        """The board whose call is running, or the top one before any is."""
        here = step.record.call
        return next((n for n, at in enumerate(self.nodes) if at.call and at.call.number == here), 0)

    def tried(self, step: Step) -> list[Searched]:
        """The moves from the running board that have been searched."""
        below = (self.nodes[child] for child in self.nodes[self.index_at(step)].children)
        return [node for node in below if node.call and node.call.has_returned(step)]

    def move_to(self, node: Searched) -> int:
        """The bit of the move that led to a board."""
        return sum(node.position) - sum(self.nodes[max(node.parent, 0)].position)

    def best_move(self) -> Searched | None:
        """The first that reached the top board's value. A later tie may be only a bound."""
        tried = self.tried(self.replay[self.last])
        return next((at for at in tried if at.call and at.call.returned == self.returned), None)

    def figures(self, step: Step) -> list[Figure]:
        boards = []
        for node in self.nodes:
            if (node.call and node.call.first_step <= step.number) or node.parent < 0:
                kind = "valued" if node.value_at(step.number) else "begun"
            else:
                kind = "pruned" if node.cut_at and node.cut_at <= step.number else "ahead"
            board = Board(node.parent, (), node.value_at(step.number), kind=kind)
            board.x, board.o = node.position
            board.newest, board.has_moves = self.move_to(node), bool(node.children)
            boards.append(board)
        current = index = self.index_at(step)
        marks: dict[Place, Mark] = {(current,): "written"} if step.number else {}
        while (index := self.nodes[index].parent) >= 0:
            marks[(index,)] = "read"
        if step.is_last and (best := self.best_move()):
            marks[(self.nodes.index(best),)] = "result"
        return [GameTree(nodes=[*boards], marks=marks, current=(current,))]

    def holds(self, step: Step) -> bool:
        return all(at.position.value in MEANINGS[at.value_at(step.number)] for at in self.nodes)

    def facts(self, step: Step) -> dict[str, Any]:
        node, tried = self.nodes[self.index_at(step)], self.tried(step)
        facts = {"player": node.position.player.upper(), "left": len(node.children) - len(tried)}
        facts |= {"worth": node.value_at(step.number), "is_first": len(tried) == 1}
        facts |= {name: VALUES[step[name]] for name in ("best", "alpha", "beta") if name in step}
        for last in tried[-1:]:
            square = self.move_to(last).bit_length() - 1
            facts |= {"square": square, "below": last.value_at(step.number)}
        return facts

    def narrate(self, step: Step) -> Iterable[Sentence]:
        facts = self.facts(step)
        if step.mark == "end":
            yield say(("drawn", "x_has_won", "o_has_won")[step.value])
        elif step.mark == "prune":
            is_won = step["best"] == (1 if step["is_x"] else -1)
            name = "nothing_to_prune" if not facts["left"] else "won" if is_won else "prune"
            yield say(name, other="O" if step["is_x"] else "X", **facts)
        else:
            yield say(step.mark, **facts)
            if step.mark == "rise" and not facts["left"] and step.after.mark != "prune":
                yield say("settled", **facts)

    def asks(self, step: Step) -> bool:
        return step.mark in ("end", "rise")

    def question(self, step: Step) -> Question:
        value, place = step.value if step.mark == "end" else step["best"], (self.index_at(step),)
        prompt = say(f"which_{step.mark}", **self.facts(step))
        return Question(prompt, (str(value),), place, OUTCOMES)

    def ideas(self, step: Step) -> Iterable[Question]:
        facts, place = self.facts(step), (self.index_at(step),)
        if step.mark == "open":
            value = self.nodes[place[0]].position.value
            reason = say("its_value", value=VALUES[value])
            yield Question(say("which_outcome"), (str(value),), place, OUTCOMES, reason=reason)
            # Where the values below are all alike, every choice would be right.
            if len({self.nodes[at].position.value for at in self.nodes[place[0]].children}) > 1:
                order = ["The largest", "The smallest"][:: 1 if step["is_x"] else -1]
                wrong = [order[1], "The average"]
                yield multiple_choice(say("which_kept"), order[0], wrong, say("xs_view"), place)
        elif step.mark == "prune" and facts["left"]:
            right = "They cannot change the top board’s value"
            wrong = [
                "It has proved that they are worse moves",
                "It has saved their values from before",
            ]
            yield multiple_choice(say("why_prune"), right, wrong, say("no_matter"), place)

    def result(self) -> dict[str, Any]:
        best = self.best_move()
        return {"value": self.returned, "move": best and self.move_to(best).bit_length() - 1}

    def conclude(self) -> Iterable[Sentence]:
        yield say(("a_draw", "x_wins", "o_wins")[self.returned])
        searched = sum(bool(node.call) for node in self.nodes)
        yield say("searched", searched=searched, boards=len(self.nodes), **self.result())

    def worksheet(self, key: bool) -> Worksheet:
        (tree,) = self.figures(self.replay[self.last if key else 0])
        assert isinstance(tree, GameTree)
        tree.marks = {}
        for board in [] if key else tree.nodes:
            board.kind = ""
        return [[tree], *self.conclude()] if key else [say("task"), [tree], say("answer_line")]


class Minimax(GameSearch):
    method, label = "minimax", "Minimax"
    algorithm = minimax


class AlphaBeta(GameSearch):
    method, label = "alpha-beta", "Alpha-beta"
    algorithm = alpha_beta

    def arguments(self) -> tuple[Any, ...]:
        return *super().arguments(), -1, 1
