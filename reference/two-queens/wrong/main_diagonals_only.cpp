// Wrong: only the two long diagonals of the board are checked.
#include <cstdio>

int n, board[16][16], queen[16], found;
unsigned long long placements[40320];

bool safe(int row, int column) {
  for (int above = 0; above < row; above++) {
    int other = queen[above];
    if (other == column) return false;
    if (above == other && row == column) return false;
    if (above + other == n - 1 && row + column == n - 1) return false;
  }
  return true;
}

void place(int row, unsigned long long squares) {
  if (row == n) {
    placements[found++] = squares;
    return;
  }
  for (int column = 0; column < n; column++) {
    if (board[row][column] == 0 || !safe(row, column)) continue;
    queen[row] = column;
    place(row + 1, squares | 1ULL << (row * 8 + column));
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) scanf("%d", &board[row][column]);
  place(0, 0);
  long long ways = 0;
  for (int i = 0; i < found; i++)
    for (int j = 0; j < i; j++) ways += (placements[i] & placements[j]) == 0;
  printf("%lld\n", 2 * ways);
}
