"""One generation of Life: in place, where bit 0 is now and bit 1 is next, or with two boards."""

Board = list[list[int]]


def step_in_place(board: Board) -> Board:
    rows, cols = range(len(board)), range(len(board[0]))
    for row in rows:
        for col in cols:
            count = live_neighbours(board, row, col)
            now = board[row][col]
            lives = count == 3 or (count == 2 and now == 1)
            board[row][col] = lives << 1 | now  # step: decide
    for row in rows:
        for col in cols:
            board[row][col] >>= 1  # step: shift
    return board  # step: done


def live_neighbours(board: Board, row: int, col: int) -> int:
    height, width, count = len(board), len(board[0]), 0
    for r in row - 1, row, row + 1:
        for c in col - 1, col, col + 1:
            inside = 0 <= r < height and 0 <= c < width
            if inside and (r, c) != (row, col):
                count += board[r][c] & 1
    return count


def step_with_two_boards(board: Board) -> Board:
    rows, cols = range(len(board)), range(len(board[0]))
    new = [[0] * len(cols) for _ in rows]
    for row in rows:
        for col in cols:
            now = board[row][col]
            count = live_in_block(board, row, col) - now
            lives = count == 3 or (count == 2 and now == 1)
            new[row][col] = int(lives)  # step: decide
    for row in rows:
        for col in cols:
            board[row][col] = new[row][col]  # step: copy
    return board  # step: done


def live_in_block(board: Board, row: int, col: int) -> int:
    count = 0
    for r in range(max(row - 1, 0), min(row + 2, len(board))):
        for c in range(max(col - 1, 0), min(col + 2, len(board[0]))):
            count += board[r][c]
    return count
