"""two-queens, by plain backtracking: for each placement of black, search for those of white."""


def safe(columns: list[int], column: int) -> bool:
    row = len(columns)
    for above, other in enumerate(columns):
        if other == column or abs(other - column) == row - above:
            return False
    return True


def count(board: list[list[int]], columns: list[int], black: bool) -> int:
    if len(columns) == len(board):
        return count(board, [], False) if black else 1
    row = board[len(columns)]
    ways = 0
    for column in range(len(board)):
        if row[column] == 1 and safe(columns, column):
            row[column] = 0
            ways += count(board, [*columns, column], black)
            row[column] = 1
    return ways


def main() -> None:
    size = int(input())
    board = [[int(square) for square in input().split()] for _ in range(size)]
    print(count(board, [], True))


main()
