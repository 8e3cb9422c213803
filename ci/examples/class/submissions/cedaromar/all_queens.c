#include <stdio.h>

static char line[64];

static void place(char *end, int unused, int left, int right) {
  if (!unused) puts(line);
  for (int choices = unused & ~(left | right); choices; choices &= choices - 1) {
    int x = __builtin_ctz(choices), bit = 1 << x;
    char *digit = end;
    if (x >= 9) *digit++ = '1';
    *digit++ = '0' + (x + 1) % 10;
    *digit++ = ' ';
    *digit = 0;
    place(digit, unused ^ bit, (left | bit) << 1, (right | bit) >> 1);
  }
}

int main(void) {
  int t, n;
  for (scanf("%d", &t); t > 0 && scanf("%d", &n) == 1; --t) place(line, (1 << n) - 1, 0, 0);
  return 0;
}
