#include <stdio.h>
#include <stdlib.h>

#include "median.h"

int main(void) {
  char line[100];
  char* rest = fgets(line, sizeof line, stdin);
  if (rest == NULL) return 1;
  const int a = (int)strtol(rest, &rest, 10);
  const int b = (int)strtol(rest, &rest, 10);
  const int c = (int)strtol(rest, &rest, 10);
  printf("%d\n", median(a, b, c));
  return 0;
}
