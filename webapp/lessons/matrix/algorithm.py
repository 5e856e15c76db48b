"""Ways to give a square matrix a quarter turn, in place."""

Matrix = list[list[str | float]]


def rotate_by_cycles(m: Matrix) -> Matrix:
    n = len(m)
    for i in range(n // 2):
        for j in range(i, n - 1 - i):
            far_i, far_j = n - 1 - i, n - 1 - j
            spare = m[i][j]  # step: lift
            m[i][j] = m[far_j][i]  # step: move
            m[far_j][i] = m[far_i][far_j]  # step: move
            m[far_i][far_j] = m[j][far_i]  # step: move
            m[j][far_i] = spare  # step: drop
    return m  # step: done


def rotate_by_flips(m: Matrix) -> Matrix:
    mirror_left_to_right(m)
    mirror_across_anti_diagonal(m)
    return m  # step: done


def rotate_anticlockwise(m: Matrix) -> Matrix:
    mirror_left_to_right(m)
    mirror_across_main_diagonal(m)
    return m  # step: done


def mirror_left_to_right(m: Matrix) -> None:
    n = len(m)
    for r in range(n):
        for c in range(n // 2):
            m[r][c], m[r][n - 1 - c] = m[r][n - 1 - c], m[r][c]  # step: upright


def mirror_across_anti_diagonal(m: Matrix) -> None:
    n = len(m)
    for r in range(n):
        for c in range(n - 1 - r):
            r2, c2 = n - 1 - c, n - 1 - r
            m[r][c], m[r2][c2] = m[r2][c2], m[r][c]  # step: anti


def mirror_across_main_diagonal(m: Matrix) -> None:
    n = len(m)
    for r in range(n):
        for c in range(r + 1, n):
            m[r][c], m[c][r] = m[c][r], m[r][c]  # step: main
