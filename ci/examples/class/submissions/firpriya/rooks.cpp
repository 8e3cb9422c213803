#include <cstdio>

int n, k;
char board[10][10];
bool taken[10];
long long total;

void search(int start, int placed) {
  if (placed == k) {
    total++;
    return;
  }
  for (int row = start; row < n; row++) {
    for (int col = 0; col < n; col++) {
      if (board[row][col] != '#' || taken[col]) continue;
      taken[col] = true;
      search(row + 1, placed + 1);
      taken[col] = false;
    }
  }
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%s", board[row]);
    total = 0;
    search(0, 0);
    printf("%lld\n", total);
  }
}
