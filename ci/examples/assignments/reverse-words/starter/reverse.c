// Print each argument backwards, on a line of its own.
// Find a word's length by recursion, without string.h. Free all the memory that you allocate.
int main(void) { return 0; }
