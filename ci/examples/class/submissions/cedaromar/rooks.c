#include <stdbool.h>
#include <stdio.h>

int n, k;
char map[10][10];
bool busy[10];
long long ways;

void place(int start, int placed) {
  if (placed == k) {
    ways++;
    return;
  }
  for (int row = start; row < n; row++) {
    for (int col = 0; col < n; col++) {
      if (map[row][col] != '#' || busy[col]) continue;
      busy[col] = true;
      place(row + 1, placed + 1);
      busy[col] = false;
    }
  }
}

int main(void) {
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%s", map[row]);
    ways = 0;
    place(0, 0);
    printf("%lld\n", ways);
  }
}
