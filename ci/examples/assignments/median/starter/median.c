// Returns the number that stands in the middle when the three are sorted.
int median(int a, int b, int c) {
  // Replace this line.
  return a + b + c;
}
