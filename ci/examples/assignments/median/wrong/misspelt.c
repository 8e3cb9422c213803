int medain(int a, int b, int c) { return b; }
