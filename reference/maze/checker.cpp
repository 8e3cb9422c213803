// Accepts any path from S to E that is as short as the answer's.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

int reject(const std::string& reason) {
  std::cerr << reason;
  return 43;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::ifstream input(argv[1]);
  std::size_t height = 0;
  std::size_t width = 0;
  input >> height >> width;
  std::vector<std::string> grid(height);
  for (std::string& line : grid) input >> line;
  std::size_t shortest = 0;
  std::ifstream(argv[2]) >> shortest;

  std::string count;
  std::string path;
  if (!(std::cin >> count >> path)) return reject("expected the number of steps and the steps");
  if (char extra = 0; std::cin >> extra) return reject("there is more after the steps");
  if (count != std::to_string(path.size())) return reject("the number is not that of the steps");

  std::size_t row = 0;
  while (grid[row].find('S') == std::string::npos) ++row;
  std::size_t column = grid[row].find('S');
  for (std::size_t i = 0; i < path.size(); ++i) {
    const std::string step = "step " + std::to_string(i + 1);
    // One below 0 is a huge number, and so is outside too.
    switch (path[i]) {
      case 'U':
        --row;
        break;
      case 'D':
        ++row;
        break;
      case 'L':
        --column;
        break;
      case 'R':
        ++column;
        break;
      default:
        return reject(step + " is not U, D, L or R");
    }
    if (row >= height || column >= width) return reject(step + " leaves the maze");
    if (grid[row][column] == '#') return reject(step + " goes into a wall");
  }
  if (grid[row][column] != 'E') return reject("the path does not end at E");
  if (path.size() > shortest) return reject("there is a shorter path");
  if (path.size() == shortest) return 42;
  std::cerr << "this path is shorter than the answer's";
  return 1;
}
