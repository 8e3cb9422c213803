#include <stdio.h>

class Counter {
 public:
  char a[9][12];
  int n, k;
  unsigned short answer;

  void backtrack(int y, int have, unsigned mask) {
    if (have == k) {
      ++answer;
    } else if (n - y >= k - have) {
      backtrack(y + 1, have, mask);
      int x = n;
      while (x-- > 0) {
        const unsigned bit = 1u << x;
        if (a[y][x] != '.' && (mask & bit) == 0) backtrack(y + 1, have + 1, mask + bit);
      }
    }
  }
} c;

int main() {
  scanf("%d %d", &c.n, &c.k);
  while (c.n > 0) {
    for (int y = 0; y < c.n; y++) scanf(" %s", c.a[y]);
    c.answer = 0;
    c.backtrack(0, 0, 0);
    printf("%d\n", c.answer);
    scanf("%d %d", &c.n, &c.k);
  }
}
