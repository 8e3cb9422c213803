#include <cstdio>

int n, k;
char b[10][10];
bool vis[10];
long long cnt;

void go(int start, int placed) {
  if (placed == k) {
    cnt++;
    return;
  }
  for (int row = start; row < n; row++) {
    for (int col = 0; col < n; col++) {
      if (b[row][col] != '#' || vis[col]) continue;
      vis[col] = true;
      go(start + 1, placed + 1);
      vis[col] = false;
    }
  }
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%s", b[row]);
    cnt = 0;
    go(0, 0);
    printf("%lld\n", cnt);
  }
}
