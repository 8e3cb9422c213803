#include "median.h"

int median(int a, int b, int c) {
  // Replace this line.
  return a + b + c;
}
