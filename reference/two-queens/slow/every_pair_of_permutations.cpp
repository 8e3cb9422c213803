// Tries all n! * n! pairs of permutations, and only then looks at the board and the diagonals.
#include <cstdio>
#include <cstdlib>

int n, board[8][8], queen[2][8];
bool used[2][8];

bool allowed() {
  for (int colour = 0; colour < 2; colour++)
    for (int row = 0; row < n; row++) {
      if (!board[row][queen[colour][row]] || queen[0][row] == queen[1][row]) return false;
      for (int above = 0; above < row; above++)
        if (abs(queen[colour][above] - queen[colour][row]) == row - above) return false;
    }
  return true;
}

long long count(int colour, int row) {
  if (row == n) return colour == 0 ? count(1, 0) : allowed();
  long long ways = 0;
  for (int column = 0; column < n; column++) {
    if (used[colour][column]) continue;
    used[colour][column] = true;
    queen[colour][row] = column;
    ways += count(colour, row + 1);
    used[colour][column] = false;
  }
  return ways;
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) scanf("%d", &board[row][column]);
  printf("%lld\n", count(0, 0));
}
