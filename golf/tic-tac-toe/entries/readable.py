# An entry defines a function `f` that plays one game, or ends with such a function:
#
#     lambda click: (cell, player, won)
#
# The function gets each click. It answers `(cell, player, won)` when a piece lands, and anything
# falsy when the click is ignored. Cells count from 0, row by row, from the top left.

ROWS = 3
COLUMNS = 3
CONNECT = 3
PLAYERS = 2
GRAVITY = False

# The player on each taken row and column.
board: dict[tuple[int, int], int] = {}
over = False


def landing(click: int) -> tuple[int, int] | None:
    """Under gravity a click is a column, and the piece falls. Without it, a click is a cell."""
    places = [(row, click) for row in range(ROWS)] if GRAVITY else [divmod(click, COLUMNS)]
    free = [place for place in places if place not in board]
    return free[-1] if free else None


def run(row: int, column: int, down: int, right: int) -> int:
    """Counts a player's unbroken pieces beyond this one, one way along a direction."""
    count = 1
    while board.get((row + count * down, column + count * right)) == board[row, column]:
        count += 1
    return count - 1


def f(click: int) -> tuple[int, int, bool] | None:
    global over
    place = landing(click)
    if over or place is None:
        return None

    player = len(board) % PLAYERS
    board[place] = player
    row, column = place
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        if run(row, column, down, right) + 1 + run(row, column, -down, -right) >= CONNECT:
            over = True

    return row * COLUMNS + column, player, over
