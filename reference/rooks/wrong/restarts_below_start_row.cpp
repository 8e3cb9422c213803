// Wrong: after placing a piece, the search goes on from the row after the one it started in, not
// the row after the piece.
#include <cstdio>

int n, k;
char board[20][20];
bool used[20];
long long ways;

void place(int start, int placed) {
  if (placed == k) {
    ways++;
    return;
  }
  for (int row = start; row < n; row++)
    for (int column = 0; column < n; column++) {
      if (board[row][column] != '#' || used[column]) continue;
      used[column] = true;
      place(start + 1, placed + 1);
      used[column] = false;
    }
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%19s", board[row]);
    ways = 0;
    place(0, 0);
    printf("%lld\n", ways);
  }
}
