// A slow solution that is plainly right: it tries every run.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  std::size_t count = 0;
  std::cin >> count;
  std::vector<long long> values(count);
  for (long long& value : values) {
    std::cin >> value;
  }
  long long best = values[0];
  for (std::size_t first = 0; first < count; ++first) {
    long long sum = 0;
    for (std::size_t last = first; last < count; ++last) {
      sum += values[last];
      best = std::max(best, sum);
    }
  }
  std::cout << best << '\n';
}
