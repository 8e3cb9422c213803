#ifndef MEDIAN_H
#define MEDIAN_H

// Returns the number that stands in the middle when the three are sorted.
int median(int a, int b, int c);

#endif
