"""rooks, by plain backtracking: each row either stays empty or takes a piece in a free column."""


def count(board: list[str], column_used: list[bool], row: int, pieces_left: int) -> int:
    if pieces_left == 0:
        return 1
    if row == len(board):
        return 0
    ways = count(board, column_used, row + 1, pieces_left)
    for column, square in enumerate(board[row]):
        if square == "#" and not column_used[column]:
            column_used[column] = True
            ways += count(board, column_used, row + 1, pieces_left - 1)
            column_used[column] = False
    return ways


def main() -> None:
    while True:
        size, pieces = map(int, input().split())
        if size == -1:
            return
        board = [input() for _ in range(size)]
        print(count(board, [False] * size, 0, pieces))


main()
