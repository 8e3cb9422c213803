#include <algorithm>
#include <bitset>
#include <cstdio>
#include <numeric>

int size, files[12];
std::bitset<24> sums, differences;

// The unused files stay in order behind position y, so the lines come out sorted.
void arrange(int y) {
  if (y == size) std::for_each(files, files + size, [](int x) { std::printf("%d%c", x, x == files[size - 1] ? '\n' : ' '); });
  for (int pick = y; pick < size; pick++) {
    std::swap(files[y], files[pick]);
    const int sum = y + files[y], difference = 12 + y - files[y];
    if (sums.test(sum) or differences.test(difference)) continue;
    sums.set(sum), differences.set(difference);
    arrange(y + 1);
    sums.reset(sum), differences.reset(difference);
  }
  if (y < size) std::rotate(files + y, files + y + 1, files + size);
}

int main() {
  std::scanf("%*d");
  std::iota(files, files + 12, 1);
  while (std::scanf("%d", &size) > 0) arrange(0);
}
