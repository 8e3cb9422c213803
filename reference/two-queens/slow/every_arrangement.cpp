// Tries every column in every row for both colours, and only then looks at the rules.
#include <cstdio>
#include <cstdlib>

int n, board[8][8], queen[2][8];

bool allowed() {
  for (int colour = 0; colour < 2; colour++)
    for (int row = 0; row < n; row++) {
      if (!board[row][queen[colour][row]] || queen[0][row] == queen[1][row]) return false;
      for (int above = 0; above < row; above++)
        if (queen[colour][above] == queen[colour][row] ||
            abs(queen[colour][above] - queen[colour][row]) == row - above)
          return false;
    }
  return true;
}

long long count(int colour, int row) {
  if (row == n) return colour == 0 ? count(1, 0) : allowed();
  long long ways = 0;
  for (int column = 0; column < n; column++) {
    queen[colour][row] = column;
    ways += count(colour, row + 1);
  }
  return ways;
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) scanf("%d", &board[row][column]);
  printf("%lld\n", count(0, 0));
}
