def ways(board, row, left, used):
    if left == 0:
        return 1
    if row == len(board):
        return 0
    total = ways(board, row + 1, left, used)
    for square in board[row]:
        if square == "#" and row not in used:
            total += ways(board, row + 1, left - 1, used | {row})
    return total


while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    print(ways([input() for _ in range(n)], 0, k, set()))
