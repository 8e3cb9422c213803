#include <iostream>
#include <map>
#include <set>

int main() {
  int side, wanted;
  while (std::cin >> side >> wanted && side != -1) {
    std::map<std::set<int>, long> partial = {{{}, 1}};
    for (int line = 0; line != side; ++line) {
      auto longer = partial;
      for (int column = 0; column != side; ++column) {
        char square;
        std::cin >> square;
        if (square == '.') continue;
        for (const auto& entry : partial) {
          std::set<int> columns = entry.first;
          if (columns.insert(column).second) longer[columns] += entry.second;
        }
      }
      partial.swap(longer);
    }
    long result = 0;
    for (const auto& entry : partial)
      if (static_cast<int>(entry.first.size()) == wanted) result += entry.second;
    std::cout << result << '\n';
  }
}
