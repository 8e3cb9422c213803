// A breadth-first search from the exit gives each square its distance. The path then starts at S,
// and always steps to a neighbour that is nearer to the exit.
#include <cstdio>

namespace {

constexpr int largest_side = 500;
// One more column on the right and one more row above and below stay empty, and act as walls.
constexpr int stride = largest_side + 1;
constexpr int squares = (largest_side + 2) * stride;
constexpr int offsets[] = {-stride, stride, -1, 1};
constexpr char letters[] = "UDLR";

char grid[squares];
int order[squares];
int distance[squares];  // counted from 1; 0 until the square is reached

int find(char wanted) {
  int at = 0;
  while (grid[at] != wanted) ++at;
  return at;
}

}  // namespace

int main() {
  int height = 0;
  if (std::scanf("%d %*d", &height) != 1) return 1;
  for (int row = 1; row <= height; ++row) {
    if (std::scanf("%s", grid + row * stride) != 1) return 1;
  }

  const int goal = find('E');
  int reached = 0;
  order[reached++] = goal;
  distance[goal] = 1;
  for (int done = 0; done < reached; ++done) {
    for (const int offset : offsets) {
      const int next = order[done] + offset;
      if (grid[next] == '\0' || grid[next] == '#' || distance[next] != 0) continue;
      distance[next] = distance[order[done]] + 1;
      order[reached++] = next;
    }
  }

  int at = find('S');
  std::printf("%d\n", distance[at] - 1);
  while (at != goal) {
    int way = 0;
    while (distance[at + offsets[way]] != distance[at] - 1) ++way;
    std::putchar(letters[way]);
    at += offsets[way];
  }
  std::putchar('\n');
}
