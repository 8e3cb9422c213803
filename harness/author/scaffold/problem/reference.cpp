// The model solution. Its output is the answer to each case.
#include <algorithm>
#include <iostream>

int main() {
  int count = 0;
  long long ending_here = 0;
  std::cin >> count >> ending_here;
  long long best = ending_here;
  for (int i = 1; i < count; ++i) {
    long long value = 0;
    std::cin >> value;
    ending_here = std::max(ending_here + value, value);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
