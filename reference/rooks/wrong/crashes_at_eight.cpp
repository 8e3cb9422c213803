// Wrong: columns are counted from 1 but their array has only 8 places, so column 8 is outside it.
#include <array>
#include <cstdio>

int n, k;
char board[20][20];
std::array<bool, 8> used;
long long ways;

void place(int row, int placed) {
  if (placed == k) {
    ways++;
    return;
  }
  if (row >= n) return;
  for (int column = 1; column <= n; column++) {
    if (board[row][column - 1] != '#' || used.at(column)) continue;
    used.at(column) = true;
    place(row + 1, placed + 1);
    used.at(column) = false;
  }
  place(row + 1, placed);
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%19s", board[row]);
    ways = 0;
    place(0, 0);
    printf("%lld\n", ways);
  }
}
