// Each planted mistake is a right and a wrong way to answer. The least size of an input that tells
// them apart was worked out by hand.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "description/description.hpp"
#include "description/samples_test.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

using Words = std::vector<std::string>;
using Numbers = std::vector<std::int64_t>;

Numbers numbers_after(const Words& words, std::size_t first) {
  Numbers numbers;
  for (std::size_t i = first; i < words.size(); ++i) numbers.push_back(std::stoll(words[i]));
  return numbers;
}

struct Planted {
  const char* mistake;
  const char* text;
  const char* call;   // for a large input to start from
  std::size_t least;  // words, where a word of letters or squares counts as its length
  // The answer of the right program, or of the wrong one.
  std::int64_t (*answer)(const Words& input, bool is_wrong);
};

std::size_t size_of_input(const std::string& input) {
  std::size_t size = 0;
  for (const std::string& word : split_words(input)) size += parse_integer(word) ? 1 : word.size();
  return size;
}

constexpr const char* kList = "n: 1..100\na[n]: -1e9..1e9";

std::vector<Planted> array_mistakes() {
  return {
      {"the best run may be empty", kList, "n=40", 2,
       [](const Words& input, bool is_wrong) {
         const std::int64_t most = std::ranges::max(numbers_after(input, 1));
         return is_wrong ? std::max<std::int64_t>(most, 0) : most;
       }},
      {"the sum has 32 bits", kList, "n=40", 4,
       [](const Words& input, bool is_wrong) -> std::int64_t {
         const Numbers a = numbers_after(input, 1);
         const std::int64_t sum = std::reduce(a.begin(), a.end());
         return is_wrong ? static_cast<std::int32_t>(sum) : sum;
       }},
      {"only neighbours count as equal", kList, "n=40", 4,
       [](const Words& input, bool is_wrong) -> std::int64_t {
         Numbers a = numbers_after(input, 1);
         if (!is_wrong) std::ranges::sort(a);
         return std::unique(a.begin(), a.end()) - a.begin();
       }},
      {"the rising run is taken greedily", "n: 1..100\np: permutation of 1..n", "n=40", 4,
       [](const Words& input, bool is_wrong) {
         Numbers tails;
         for (const std::int64_t value : numbers_after(input, 1)) {
           const auto place = std::ranges::lower_bound(tails, value);
           if (place == tails.end()) {
             tails.push_back(value);
           } else if (!is_wrong) {
             *place = value;
           }
         }
         return std::ssize(tails);
       }},
      {"a query misses its last place", "n: 1..99\na[n]: 0..99 sorted distinct\nl: 1..n, r: l..n",
       "n=40", 5,
       [](const Words& input, bool is_wrong) {
         const Numbers a = numbers_after(input, 0);
         const auto last = a.back() - (is_wrong && a.back() > a[a.size() - 2] ? 1 : 0);
         return a[static_cast<std::size_t>(last)];
       }},
      {"an answer is remembered by the length", "t: 1..9\nrepeat t times:\n n: 1..9\n a[n]: 0..99",
       "t=9 n=5..9", 5,
       [](const Words& input, bool is_wrong) {
         const Numbers a = numbers_after(input, 1);
         std::map<std::int64_t, std::int64_t> known;
         std::int64_t all = 0;
         for (auto set = a.begin(); set != a.end(); set += *set + 1) {
           const std::int64_t sum = std::reduce(set + 1, set + 1 + *set);
           all = all * 7 + (is_wrong ? known.emplace(*set, sum).first->second : sum);
         }
         return all;
       }},
  };
}

std::vector<Planted> string_mistakes() {
  return {
      {"matches cannot overlap", R"(s: word 1..99 of "a-c", p: word 1..3 of "a-c")", "s=60", 5,
       [](const Words& input, bool is_wrong) {
         std::int64_t count = 0;
         for (auto at = input[0].find(input[1]); at != std::string::npos; ++count) {
           at = input[0].find(input[1], at + (is_wrong ? input[1].size() : 1));
         }
         return count;
       }},
      {"brackets are only counted", "n: 1..99\ns: word n of \"()\"", "n=20", 3,
       [](const Words& input, bool is_wrong) -> std::int64_t {
         int depth = 0;
         for (const char sign : input[1]) {
           depth += sign == '(' ? 1 : -1;
           if (depth < 0 && !is_wrong) return 0;
         }
         return depth == 0;
       }},
      {"only the ends of a palindrome are compared", R"(s: word 1..99 of "a-z")", "s=50", 4,
       [](const Words& input, bool is_wrong) -> std::int64_t {
         const std::string& word = input[0];
         return is_wrong ? word.front() == word.back()
                         : std::equal(word.begin(), word.end(), word.rbegin());
       }},
      {"words are equal if their first two letters are", "n: 1..50\nw[n]: word 1..9 of \"a-e\"",
       "n=30", 6,
       [](const Words& input, bool is_wrong) {
         std::set<std::string> seen;
         for (const std::string& word : input) seen.insert(is_wrong ? word.substr(0, 2) : word);
         return std::ssize(seen);
       }},
      {"a stack is a queue",
       "repeat 1..60 times:\n one of:\n  a: \"+\", x: 1..99\n  b: \"-\"\n require count(b) <= "
       "count(a)",
       "sizes=40", 5,
       [](const Words& input, bool is_wrong) {
         Numbers held;
         std::int64_t all = 0;
         for (const std::string& word : input) {
           if (is_digit(word[0])) held.push_back(std::stoll(word));
           if (word != "-") continue;
           const auto taken = is_wrong ? held.begin() : held.end() - 1;
           all = (all * 101 + *taken) % 1000003;
           held.erase(taken);
         }
         return all;
       }},
  };
}

// The distance of each square from the first `start`, by these steps. Rows follow two numbers.
std::map<std::pair<int, int>, std::int64_t> walk(const Words& input, char start, int directions) {
  constexpr int kSteps[][2] = {{0, 1}, {1, 0},  {0, -1}, {-1, 0},
                               {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  const auto square = [&](int row, int column) {
    const bool is_inside =
        row >= 2 && row < std::ssize(input) && column >= 0 && column < std::ssize(input[2]);
    return is_inside ? input[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] : '#';
  };
  std::map<std::pair<int, int>, std::int64_t> distances;
  std::vector<std::pair<int, int>> queue;
  for (int at = 0; at < 999 && queue.empty(); ++at) {
    if (square(at / 30, at % 30) == start) distances[queue.emplace_back(at / 30, at % 30)] = 0;
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (int way = 0; way < directions; ++way) {
      const std::pair next(queue[i].first + kSteps[way][0], queue[i].second + kSteps[way][1]);
      if (square(next.first, next.second) == '#') continue;
      if (distances.emplace(next, distances[queue[i]] + 1).second) queue.push_back(next);
    }
  }
  return distances;
}

std::int64_t distance_to_exit(const Words& input, int directions) {
  for (const auto& [place, distance] : walk(input, 'S', directions)) {
    if (input[static_cast<std::size_t>(place.first)][static_cast<std::size_t>(place.second)] ==
        'E') {
      return distance;
    }
  }
  return -1;
}

std::vector<Planted> board_mistakes() {
  constexpr const char* kMaze =
      "h: 1..20, w: 1..20\n"
      R"(g[h][w]: squares ".#SE" with 1 "S" with 1 "E" path "S" to "E" avoiding "#")";
  return {
      {"steps go only right and down", kMaze, "sizes=9", 4,
       [](const Words& input, bool is_wrong) { return distance_to_exit(input, is_wrong ? 2 : 4); }},
      {"walls are ignored", kMaze, "sizes=9", 8,
       [](const Words& input, bool is_wrong) {
         Words open = input;
         for (std::string& row : open) row = replace_all(row, "#", ".");
         return distance_to_exit(is_wrong ? open : input, 4);
       }},
      {"a room goes on across corners", "h: 1..20, w: 1..20\ng[h][w]: squares \"#.\"", "sizes=9", 6,
       [](const Words& input, bool is_wrong) {
         return std::ssize(walk(input, '.', is_wrong ? 8 : 4));
       }},
      {"the last column of a square board is lost from size 3 on",
       "n: 1..20\ng[n][n]: squares \".#\"", "n=12", 10,
       [](const Words& input, bool is_wrong) {
         std::int64_t count = 0;
         for (const std::string& row : input) {
           count += std::count(row.begin(), row.end() - (is_wrong && row.size() > 2 ? 1 : 0), '#');
         }
         return count;
       }},
  };
}

constexpr std::int64_t kFar = 1'000'000;

// Distances from `start`. Each pass goes once through the edges, which have `columns` numbers each.
Numbers distances_from(std::int64_t start, std::int64_t vertices, const Numbers& edges, int columns,
                       bool directed, std::int64_t passes) {
  Numbers distances(static_cast<std::size_t>(vertices) + 1, kFar);
  const auto at = [&](std::int64_t vertex) -> std::int64_t& {
    return distances[static_cast<std::size_t>(vertex)];
  };
  at(0) = at(start) = 0;
  for (; passes > 0; --passes) {
    for (auto edge = edges.begin(); edge != edges.end(); edge += columns) {
      const std::int64_t length = columns == 3 ? edge[2] : 1;
      at(edge[1]) = std::min(at(edge[1]), at(edge[0]) + length);
      if (!directed) at(edge[0]) = std::min(at(edge[0]), at(edge[1]) + length);
    }
  }
  return distances;
}

Numbers tree_distances(const Words& input, std::int64_t start) {
  const std::int64_t size = std::stoll(input[0]);
  return distances_from(start, size, numbers_after(input, 1), 2, false, size);
}

std::int64_t diameter(const Words& input) {
  const Numbers depths = tree_distances(input, 1);
  return std::ranges::max(
      tree_distances(input, std::max_element(depths.begin() + 1, depths.end()) - depths.begin()));
}

// The longest path through vertex 1.
std::int64_t through_root(const Words& input) {
  const Numbers depths = tree_distances(input, 1);
  const auto deepest = std::max_element(depths.begin() + 1, depths.end());
  const Numbers from_deepest = tree_distances(input, deepest - depths.begin());
  std::int64_t best = 0;
  for (std::size_t vertex = 1; vertex < depths.size(); ++vertex) {
    if (from_deepest[vertex] == *deepest + depths[vertex]) {
      best = std::max(best, from_deepest[vertex]);
    }
  }
  return best;
}

std::int64_t all_distances(const Words& input, int columns, bool directed, std::int64_t passes) {
  const Numbers found =
      distances_from(1, std::stoll(input[0]), numbers_after(input, 2), columns, directed, passes);
  return std::reduce(found.begin(), found.end());
}

std::vector<Planted> graph_mistakes() {
  constexpr const char* kTree = "n: 1..99\ne: tree on 1..n";
  return {
      {"the longest path goes through the root", kTree, "n=25", 11,
       [](const Words& input, bool is_wrong) {
         return is_wrong ? through_root(input) : diameter(input);
       }},
      {"the longest path starts at the root", kTree, "n=25", 5,
       [](const Words& input, bool is_wrong) {
         return is_wrong ? std::ranges::max(tree_distances(input, 1)) : diameter(input);
       }},
      {"colours are taken to differ along a path of two edges",
       "n: 1..99\nc[n]: 1..9\np: parents on 1..n", "n=25", 6,
       [](const Words& input, bool is_wrong) {
         const std::size_t size = std::stoul(input[0]);
         const auto parent = [&](std::size_t vertex) {
           return std::stoul(input[size + vertex - 1]);
         };
         std::int64_t pairs = 0;
         for (std::size_t vertex = 2; vertex <= size && !is_wrong; ++vertex) {
           if (parent(vertex) > 1 && input[vertex] == input[parent(parent(vertex))]) ++pairs;
         }
         return pairs;
       }},
      {"one pass through the edges is enough",
       "n: 1..30, m: 0..60\ne[m]: graph on 1..n simple connected", "n=15 m=30", 6,
       [](const Words& input, bool is_wrong) {
         return all_distances(input, 2, false, is_wrong ? 1 : 30);
       }},
      {"two passes are enough",
       "n: 1..30, m: 0..60\ne[m]: graph on 1..n directed acyclic, w: 1..99", "n=15 m=40", 11,
       [](const Words& input, bool is_wrong) {
         return all_distances(input, 3, true, is_wrong ? 2 : 30);
       }},
      {"edges have no direction", "n: 1..30, m: 0..60\ne[m]: graph on 1..n directed", "n=15 m=30",
       4, [](const Words& input, bool is_wrong) { return all_distances(input, 2, !is_wrong, 30); }},
      {"no vertex has five edges", "n: 1..30, m: 0..60\ne[m]: graph on 1..n simple", "n=15 m=40",
       12,
       [](const Words& input, bool is_wrong) {
         std::map<std::int64_t, std::int64_t> degrees;
         std::int64_t most = 0;
         for (const std::int64_t end : numbers_after(input, 2)) {
           most = std::max(most, ++degrees[end]);
         }
         return is_wrong ? std::min<std::int64_t>(most, 4) : most;
       }},
  };
}

// Shrinks the first generated input from `seed` on that fails.
std::string shrunk_failure(const Planted& planted, std::uint64_t seed) {
  const Description parsed(planted.text);
  const auto fails = [&](const std::string& input) {
    const Words words = split_words(input);
    return planted.answer(words, false) != planted.answer(words, true);
  };
  std::string input;
  do {
    input = parsed.generate(split_words(planted.call), {}, seed++);
  } while (!fails(input));
  EXPECT_GT(size_of_input(input), planted.least) << planted.mistake;
  const std::string shrunk = parsed.shrink(input, {}, [&](const std::string& smaller) {
    EXPECT_FALSE(parsed.find_fault(smaller, {})) << smaller;
    return fails(smaller) ? Tried::taken : Tried::refused;
  });
  EXPECT_TRUE(fails(shrunk)) << planted.mistake;
  return shrunk;
}

TEST(Shrinker, PlantedMistakesShrinkToTheLeastSize) {
  for (const auto& mistakes :
       {array_mistakes(), string_mistakes(), board_mistakes(), graph_mistakes()}) {
    for (const Planted& planted : mistakes) {
      const std::string shrunk = shrunk_failure(planted, 0);
      EXPECT_EQ(size_of_input(shrunk), planted.least) << planted.mistake << "\n" << shrunk;
    }
  }
}

TEST(Shrinker, EveryStepIsValidAndComesOnce) {
  for (const std::string& text : sample_descriptions()) {
    const Description parsed(text);
    const std::string input = parsed.generate({"sizes=4..5"}, kSampleBounds, 3);
    std::set<std::string> offered = {input};
    const std::string shrunk = parsed.shrink(input, kSampleBounds, [&](const std::string& smaller) {
      EXPECT_FALSE(parsed.find_fault(smaller, kSampleBounds)) << text << "\n" << smaller;
      EXPECT_TRUE(offered.insert(smaller).second) << text << "\n" << smaller;
      if (offered.size() > 40) return Tried::stop;
      return offered.size() % 3 == 2 ? Tried::taken : Tried::refused;
    });
    EXPECT_NE(shrunk, input) << text;
  }
}

TEST(Shrinker, FindsTheLengthThatAFailureNeedsInFewRuns) {
  const Description parsed(replace_all(kList, "100", "5000"));
  int runs = 0;
  const std::string shrunk = parsed.shrink(
      parsed.generate({"n=max", "a=random"}, {}, 0), {}, [&](const std::string& input) {
        ++runs;
        return std::stoi(input) > 500 ? Tried::taken : Tried::refused;
      });
  EXPECT_EQ(shrunk, "501\n" + join(Words(501, "0"), " ") + "\n");
  EXPECT_LT(runs, 150);
}

TEST(Shrinker, TakesAnInputThatItDidNotGenerate) {
  const Description parsed("spacing free\nn: 1..9\na[n]: -999..999");
  const auto has_large = [](const std::string& input) {
    return std::ranges::max(numbers_after(split_words(input), 1)) > 76 ? Tried::taken
                                                                       : Tried::refused;
  };
  EXPECT_EQ(parsed.shrink("4  -5\r\n 900 3 8", {}, has_large), "1\n77\n");
  EXPECT_EQ(parsed.shrink("4 900", {}, has_large), "4 900");
}

TEST(Shrinker, InAHurryItLowersValuesInPlaceOfLookingFurther) {
  int runs = 0;
  const auto needs_three = [&](const std::string& input) {
    if (++runs > 30) return Tried::stop;
    return input.starts_with("3\n") ? Tried::taken : Tried::hurry;
  };
  EXPECT_EQ(Description("n: 1..9\na[n]: 1..999").shrink("3\n70 80 90\n", {}, needs_three),
            "3\n1 1 1\n");
}

}  // namespace
}  // namespace gauntlet::description
