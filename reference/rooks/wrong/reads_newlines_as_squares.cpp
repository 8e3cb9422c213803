// Wrong: the board is read one character at a time, and the newlines are taken for squares.
#include <cstdio>

int n, k;
char board[20][20];
bool used[20];
long long ways;

void place(int row, int placed) {
  if (placed == k) {
    ways++;
    return;
  }
  if (row >= n) return;
  for (int column = 0; column < n; column++) {
    if (board[row][column] == '.' || used[column]) continue;
    used[column] = true;
    place(row + 1, placed + 1);
    used[column] = false;
  }
  place(row + 1, placed);
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++)
      for (int column = 0; column < n; column++) scanf("%c", &board[row][column]);
    ways = 0;
    place(0, 0);
    printf("%lld\n", ways);
  }
}
