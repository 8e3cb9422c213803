#include <stdio.h>

/* ways[m] counts the placements so far that use exactly the columns in m. */
int main(void) {
  int n, k;
  for (;;) {
    long ways[256] = {1}, sum = 0;
    char line[16];
    if (scanf("%d%d", &n, &k) != 2 || k < 0) return 0;
    for (int y = 0; y < n; ++y) {
      scanf("%15s", line);
      for (int m = 255; m >= 0; --m)
        for (int x = 0; line[x]; ++x)
          if (line[x] == '#' && (m & (1 << x))) ways[m] += ways[m ^ (1 << x)];
    }
    for (int m = 0; m < 256; ++m) sum += __builtin_popcount(m) == k ? ways[m] : 0;
    printf("%ld\n", sum);
  }
}
