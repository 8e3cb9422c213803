#include <cstdlib>
#include <iostream>
#include <list>
#include <utility>

using Square = std::pair<int, int>;

int main() {
  int side;
  std::cin >> side;
  std::list<std::list<Square>> placements(1);
  for (int line = 0; line != side; ++line) {
    std::list<std::list<Square>> longer;
    for (int column = 0; column != side; ++column) {
      bool is_open;
      std::cin >> is_open;
      for (auto placement : placements) {
        bool fits = is_open;
        for (const Square& other : placement)
          fits &= other.second != column && std::abs(other.second - column) != line - other.first;
        placement.emplace_back(line, column);
        if (fits) longer.push_back(placement);
      }
    }
    placements = std::move(longer);
  }
  std::cout << placements.size() * placements.size() << '\n';
}
