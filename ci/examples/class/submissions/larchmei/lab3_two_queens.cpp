#include <stdio.h>
#include <stdlib.h>

int main() {
  int n, a[8][8], x[16], answer = 0;
  scanf("%d", &n);
  for (int s = 0; s < n * n; s++) scanf("%d", *(a + s / n) + s % n);

  // Queens 0 to n-1 are black and the rest are white. No recursion.
  int q = 0;
  x[0] = -1;
  while (q >= 0) {
    if (++x[q] == n) {
      q--;
      continue;
    }
    int bad = a[q % n][x[q]] == 0 || (q >= n && x[q - n] == x[q]);
    for (int p = q / n * n; p < q; p++) bad |= x[p] == x[q] || abs(x[p] - x[q]) == q - p;
    if (bad) continue;
    if (q + 1 == 2 * n) answer++;
    else x[++q] = -1;
  }
  printf("%d\n", answer);
}
