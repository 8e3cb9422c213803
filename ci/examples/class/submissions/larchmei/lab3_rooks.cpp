#include <cstdio>

int n, k;
char a[10][10];
bool mark[10];
unsigned short answer;

void backtrack(int start, int placed) {
  if (placed == k) {
    answer++;
    return;
  }
  for (int row = start; row < n; row++) {
    for (int col = 0; col < n; col++) {
      if (a[row][col] != '#' || mark[col]) continue;
      mark[col] = true;
      backtrack(row + 1, placed + 1);
      mark[col] = false;
    }
  }
}

int main() {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%s", a[row]);
    answer = 0;
    backtrack(0, 0);
    printf("%d\n", answer);
  }
}
