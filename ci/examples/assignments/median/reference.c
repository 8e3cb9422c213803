#include "median.h"

int median(int a, int b, int c) {
  const int low = a < b ? a : b;
  const int high = a < b ? b : a;
  if (c < low) return low;
  return c > high ? high : c;
}
