#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int x, y;
  if (scanf("%d %d", &x, &y) != 2) return 1;
  printf("%d\n", abs(x + y));
  return 0;
}
