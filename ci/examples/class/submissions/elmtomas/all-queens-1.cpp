#include <cstdio>

int n, q[16];
bool vis[16], rising[32], falling[32];

void go(int row) {
  if (row == n) {
    for (int i = 0; i < n; i++) printf("%d ", q[i] + 1);
    printf("\n");
    return;
  }
  for (int col = 0; col < n; col++) {
    if (vis[col] || rising[row + col] || falling[row - col + n]) continue;
    vis[col] = rising[row + col] = falling[row - col + n] = true;
    q[row] = col;
    go(row + 1);
    vis[col] = rising[row + col] = falling[row - col + n] = false;
  }
}

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    scanf("%d", &n);
    go(0);
  }
}
