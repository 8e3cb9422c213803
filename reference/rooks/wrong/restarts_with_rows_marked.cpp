// Wrong: rows are marked, but the search goes on from the row after the one it started in, so it
// counts some placements in several orders.
#include <cstdio>

int n, k;
char board[20][20];
bool used[20], row_used[20];
long long ways;

void place(int start, int placed) {
  if (placed == k) {
    ways++;
    return;
  }
  for (int row = start; row < n; row++)
    for (int column = 0; column < n; column++) {
      if (board[row][column] != '#' || used[column] || row_used[row]) continue;
      used[column] = row_used[row] = true;
      place(start + 1, placed + 1);
      used[column] = row_used[row] = false;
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
