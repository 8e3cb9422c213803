#include <cstdio>

int n, queen[16];
bool taken[16], rising[32], falling[32];

void search(int row) {
  if (row == n) {
    for (int i = 0; i < n; i++) printf("%d ", queen[i] + 1);
    printf("\n");
    return;
  }
  for (int col = 0; col < n; col++) {
    if (taken[col] || rising[row + col] || falling[row - col + n]) continue;
    taken[col] = rising[row + col] = falling[row - col + n] = true;
    queen[row] = col;
    search(row + 1);
    taken[col] = rising[row + col] = falling[row - col + n] = false;
  }
}

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    scanf("%d", &n);
    search(0);
  }
}
