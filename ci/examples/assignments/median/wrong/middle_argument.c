#include "median.h"

int median(int a, int b, int c) { return b; }
