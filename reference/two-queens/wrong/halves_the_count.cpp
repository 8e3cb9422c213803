// Wrong: swapping the colours is not counted as a different way, so the count is halved.
#include <cstdio>
#include <cstdlib>

int n, board[16][16], queen[2][16];

bool safe(int colour, int row, int column) {
  for (int above = 0; above < row; above++) {
    int other = queen[colour][above];
    if (other == column || abs(other - column) == row - above) return false;
  }
  return true;
}

long long count(int colour, int row) {
  if (row == n) return colour == 0 ? count(1, 0) : 1;
  long long ways = 0;
  for (int column = 0; column < n; column++) {
    if (board[row][column] == 0 || !safe(colour, row, column)) continue;
    if (colour == 1 && queen[0][row] == column) continue;
    queen[colour][row] = column;
    ways += count(colour, row + 1);
  }
  return ways;
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) scanf("%d", &board[row][column]);
  printf("%lld\n", count(0, 0) / 2);
}
