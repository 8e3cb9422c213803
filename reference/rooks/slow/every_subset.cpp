// Tries every set of k open squares, and only then looks for a shared row or column.
#include <cstdio>

int n, k, squares, row_of[64], column_of[64], chosen[8];

long long count(int first, int placed) {
  if (placed == k) {
    int clashes = 0;
    for (int i = 0; i < k; i++)
      for (int j = 0; j < i; j++)
        clashes +=
            row_of[chosen[i]] == row_of[chosen[j]] || column_of[chosen[i]] == column_of[chosen[j]];
    return clashes == 0;
  }
  long long ways = 0;
  for (int square = first; square < squares; square++) {
    chosen[placed] = square;
    ways += count(square + 1, placed + 1);
  }
  return ways;
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    squares = 0;
    for (int row = 0; row < n; row++) {
      char line[16];
      scanf("%15s", line);
      for (int column = 0; column < n; column++)
        if (line[column] == '#') row_of[squares] = row, column_of[squares++] = column;
    }
    printf("%lld\n", count(0, 0));
  }
}
