"""One generation of Life with no second board: bit 0 is now, bit 1 is next."""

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
