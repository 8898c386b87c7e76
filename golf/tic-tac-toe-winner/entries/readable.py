# An entry defines a function `f`, or ends with such a function:
#
#     lambda board: player
#
# The function gets a board, row by row. A cell holds 0 or a player counted from 1. It answers with
# the player who has a line, or 0. No board has lines of two players.

ROWS = 3
COLUMNS = 3
CONNECT = 3


def at(board: list[int], row: int, column: int) -> int:
    """The player at a position, or 0 if it is empty or off the board."""
    inside = 0 <= row < ROWS and 0 <= column < COLUMNS
    return board[row * COLUMNS + column] if inside else 0


def f(board: list[int]) -> int:
    # Tries a line from every piece, in every direction.
    for cell, player in enumerate(board):
        if player == 0:
            continue
        row, column = divmod(cell, COLUMNS)
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            count = 1
            while at(board, row + count * down, column + count * right) == player:
                count += 1
            if count >= CONNECT:
                return player
    return 0
