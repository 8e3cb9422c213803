#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "description/description.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

std::string fault_in(const std::string& text, const std::string& input) {
  const auto fault = Description(text).find_fault(input, {});
  return fault ? fault->text() : "valid";
}

void expect_only(const std::string& text, const std::vector<std::string>& valid,
                 const std::vector<std::string>& invalid) {
  for (const std::string& input : valid) EXPECT_EQ(fault_in(text, input), "valid") << text << input;
  for (const std::string& input : invalid) {
    EXPECT_NE(fault_in(text, input), "valid") << text << input;
  }
}

TEST(Reader, AFaultHasItsLineAndColumn) {
  const std::string list = "n: 1..5\na[n]: -9..9 distinct";
  EXPECT_EQ(fault_in(list, "2\n1 10\n"),
            "line 2, column 3: expected 'a', an integer from -9 to 9, found `10`");
  EXPECT_EQ(fault_in(list, "2\n1 1\n"), "line 2, column 3: the values of 'a' are not distinct");
  EXPECT_EQ(fault_in(list, "1\r\n1\r\n"),
            "line 1, column 2: expected a newline, found a carriage return");
  EXPECT_EQ(fault_in("e: tree on 1..4", "1 2\n2 1\n3 4\n"),
            "line 2, column 1: in 'e', this edge closes a cycle");
  EXPECT_EQ(fault_in("one of:\n \"a\", x: 1\n \"b\"", "c\n"),
            "line 1, column 1: expected `a` or `b`, found `c`");
}

TEST(Reader, NumbersHaveOneSpelling) {
  expect_only("x: -2^63..2^63-1", {"0\n", "-9223372036854775808\n", "9223372036854775807\n"},
              {"-0\n", "+1\n", "01\n", "1", " 1\n", "1 \n", "1\n\n", "", "-\n", "1.0\n",
               "9223372036854775808\n", "18446744073709551617\n"});
  expect_only("x: decimal -1..1.5 places 1..2", {"-0.5\n", "1.50\n", "0.0\n"},
              {"1\n", "1.\n", ".5\n", "1.51\n", "0.125\n", "-0.0\n", "00.5\n"});
  expect_only("h: 0..23 padded 2 ~ m: 0..59 padded 2", {"0905\n"}, {"905\n", "09 05\n", "2400\n"});
  expect_only("h: 0..999 padded 2 ~ \":\"", {"07:\n", "123:\n"}, {"7:\n", "012:\n"});
}

TEST(Reader, SpacingIsAsFreeAsItIsSaidToBe) {
  const std::string text = "n: 0..5\na[n]: 1..9\n\"the end\"";
  const std::vector<std::string> broken = {"21 2\nthe end\n", "2\n1 2\ntheend\n",
                                           "2\n1 2\nthe end 1"};
  expect_only("spacing loose\n" + text, {" 2 \r\n1\t 2\r\nthe  end", "0\n\nthe end\n\n \n"},
              broken);
  expect_only("spacing loose\n" + text, {}, {"2 1 2\nthe end\n", "2\n\n1 2\nthe end\n"});
  expect_only("spacing free\n" + text, {"\n2 1\n\n2 the end", "0 the end"}, broken);
  expect_only("no final newline\n" + text, {"1\n1\nthe end"}, {"1\n1\nthe end\n"});
}

TEST(Reader, ListsAndRepeatsEndWhereTheyShould) {
  expect_only("a[1..2]: 0..9, \"0\"", {"1 0\n", "1 2 0\n"}, {"0\n", "1\n", "1 2 3 0\n"});
  expect_only("n: 0..2, a[n]: 1..9", {"0\n", "2 1 1\n"}, {"0 \n", "2 1\n", "1 1 1\n"});
  expect_only("repeat 1..2 times until \"0\":\n x: 0..9, y: 0..9", {"0 0\n0\n", "1 1\n2 2\n0\n"},
              {"0\n", "1 1\n", "1 1\n1 1\n1 1\n0\n", "1 1\n0\n1 1\n"});
  expect_only("spacing loose\nrepeat 2 times distinct:\n x: 0..9, y: 0..9", {"1 2\n2 1\n"},
              {"1 2\n1 2\n", "1 2\n 1  2"});
  expect_only("repeat 0..2 times:\n s: word 1..2 of \"a-c-\" descending", {"", "ca\n-\n"},
              {"a\nb\n", "d\n", "\n", "aaa\n", "a\na\na\n"});
}

TEST(Reader, TheNameOfARepeatIsTheNumberOfItsRound) {
  const std::string triangle = "n: 1..9\nrepeat n times as i:\n row[i]: i..9";
  expect_only(triangle, {"2\n1\n2 9\n"}, {"2\n1 1\n2 2\n", "2\n1\n1 2\n"});
  const Description parsed(triangle);
  parsed.check_bounds({});
  const auto has_two = [](const std::string& input) {
    return input[0] > '1' ? Tried::taken : Tried::refused;
  };
  EXPECT_EQ(parsed.shrink(parsed.generate({"n=9"}, {}, 0), {}, has_two), "2\n1\n2 2\n");
}

TEST(Reader, TotalsRunOverTheRightValues) {
  expect_only("repeat 2 times:\n a[2]: 1..9\n require sum(a) <= 5\nrequire sum(a) >= 7",
              {"1 4\n1 1\n"}, {"1 1\n1 5\n", "1 2\n1 2\n"});
  expect_only("repeat 2 times:\n repeat 2 times:\n  x: -1..1\n  require sum(x) >= 0",
              {"1\n-1\n1\n0\n"}, {"1\n1\n-1\n1\n"});
  expect_only("repeat 2 times:\n repeat 2 times:\n  x: 1..9 distinct", {"1\n2\n2\n1\n"},
              {"1\n2\n2\n2\n"});
}

TEST(Reader, BoardsKeepTheirRules) {
  expect_only(R"(g[2][3]: squares ".#SE" with 1 "S" path "S" to "E" avoiding "#")",
              {"S#E\n...\n", "ES#\n##E\n"},
              {"S#E\n.#.\n", "#.S\nE##\n", "S..\n...\n", "SSE\n...\n", "S.E\n..\n", "S.E\n..x\n"});
  expect_only(R"(g[3][3]: squares ".#" border "#")", {"###\n#.#\n###\n"}, {"###\n#..\n###\n"});
}

using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

// By the closure of the edges, in the plainest way.
bool naive_graph_check(std::size_t size, const Edges& edges, const std::string& words) {
  const bool directed = contains(words, "directed");
  const auto reaches = [&](std::size_t from, std::size_t to, bool one_way, std::size_t skipped) {
    std::vector<bool> seen(size);
    seen[from] = true;
    for (std::size_t pass = 0; pass < size * edges.size(); ++pass) {
      const auto [one, other] = edges[pass % edges.size()];
      if (pass % edges.size() == skipped) continue;
      if (seen[one] || (!one_way && seen[other])) seen[one] = seen[other] = true;
    }
    return static_cast<bool>(seen[to]);
  };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [from, to] = edges[i];
    const auto copies = std::ranges::count(edges, edges[i]) +
                        (directed ? 0 : std::ranges::count(edges, std::pair(to, from)));
    if ((contains(words, "simple") && (from == to || copies > 1)) ||
        (contains(words, "ordered") && from >= to) ||
        (contains(words, "acyclic") && reaches(to, from, directed, i))) {
      return false;
    }
  }
  for (std::size_t vertex = 0; vertex < size; ++vertex) {
    if (contains(words, "connected") && !reaches(0, vertex, false, edges.size())) return false;
  }
  return true;
}

TEST(Reader, GraphsAgreeWithANaiveCheck) {
  std::mt19937 random(2);
  int valid = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string words;
    for (const char* word : {" simple", " ordered", " acyclic", " connected", " directed"}) {
      words += random() % 3 == 0 ? word : "";
    }
    const std::size_t size = 1 + random() % 5;
    Edges edges(random() % 6);
    std::string input;
    for (auto& [from, to] : edges) {
      from = random() % size;
      to = random() % size;
      input += fmt::format("{} {}\n", from + 1, to + 1);
    }
    const bool is_valid = naive_graph_check(size, edges, words);
    valid += is_valid ? 1 : 0;
    const std::string text = fmt::format("e[{}]: graph on 1..{}{}", edges.size(), size, words);
    ASSERT_EQ(fault_in(text, input) == "valid", is_valid) << text << "\n" << input;
  }
  EXPECT_GT(valid, 500);
}

TEST(Picture, ShowsBoardsAndGraphs) {
  const Description parsed(
      "n: 1..3\ng[1][n]: squares \".S\" spaced\ne[1]: graph on 1..n directed, w: 1..9");
  EXPECT_EQ(parsed.picture("3\n. S .\n3 1 7\n", {}),
            "g[1][3]: n = 3\n.S.\n\ne: n = 3\n3 -> 1: 7\n2 --\n");
  EXPECT_EQ(parsed.picture("3\n", {}), "");
}

}  // namespace
}  // namespace gauntlet::description
