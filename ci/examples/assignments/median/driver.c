#include <stdio.h>

#include "median.h"

int main(void) {
  int a = 0;
  int b = 0;
  int c = 0;
  if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
  printf("%d\n", median(a, b, c));
  return 0;
}
