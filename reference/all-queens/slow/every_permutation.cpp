// Tries all N! permutations, and only then looks at the diagonals.
#include <cstdio>
#include <cstdlib>

int n, queen[16];
bool used[16];

void place(int row) {
  if (row == n) {
    int attacks = 0;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < i; j++) attacks += abs(queen[i] - queen[j]) == i - j;
    for (int i = 0; i < n && attacks == 0; i++) printf("%d%c", queen[i], i + 1 < n ? ' ' : '\n');
    return;
  }
  for (int column = 1; column <= n; column++) {
    if (used[column]) continue;
    used[column] = true;
    queen[row] = column;
    place(row + 1);
    used[column] = false;
  }
}

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    place(0);
  }
}
