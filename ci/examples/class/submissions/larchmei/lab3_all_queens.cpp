#include <stdio.h>
#include <stdlib.h>

int main() {
  int t, n, x[12];
  scanf("%d", &t);
  do {
    scanf("%d", &n);
    int q = 0;
    x[0] = -1;
    while (q >= 0) {
      int p = 0;
      if (++x[q] == n) {
        q--;
        continue;
      }
      while (p < q && x[p] != x[q] && abs(x[p] - x[q]) != q - p) p++;
      if (p < q) continue;
      if (q + 1 < n) {
        x[++q] = -1;
      } else {
        for (p = 0; p < n; p++) printf("%d ", x[p]);
        putchar('\n');
      }
    }
  } while (--t);
}
