#include <array>
#include <cstdio>

struct Army {
  std::array<bool, 8> files{};
  std::array<bool, 16> sums{}, differences{};

  bool attacks(int y, int x) const { return files[x] || sums[y + x] || differences[8 + y - x]; }
  void flip(int y, int x) {
    files[x] ^= true;
    sums[y + x] ^= true;
    differences[8 + y - x] ^= true;
  }
};

Army black, white;
int size, open[8][8];

// Each row gets one queen of each colour.
int count(int y) {
  if (y == size) return 1;
  int ways = 0;
  for (int pair = 0; pair < size * size; pair++) {
    const int b = pair / size, w = pair % size;
    if (b == w || !open[y][b] || !open[y][w] || black.attacks(y, b) || white.attacks(y, w)) continue;
    black.flip(y, b), white.flip(y, w);
    ways += count(y + 1);
    black.flip(y, b), white.flip(y, w);
  }
  return ways;
}

int main() {
  std::scanf("%d", &size);
  for (int i = 0; i < size * size; i++) std::scanf("%d", &open[i / size][i % size]);
  std::printf("%d\n", count(0));
}
