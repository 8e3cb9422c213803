#include <gtest/gtest.h>

#include <set>

#include "description/description.hpp"
#include "description/samples_test.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

std::set<std::string> inputs_from(const std::string& text, const std::string& call,
                                  std::uint64_t count) {
  const Description parsed(text);
  std::set<std::string> inputs;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    const std::string input = parsed.generate(split_words(call), kSampleBounds, seed);
    const auto fault = parsed.find_fault(input, kSampleBounds);
    EXPECT_FALSE(fault) << text << "\n" << input << fault.value_or(Fault{}).text();
    EXPECT_EQ(parsed.respell(input, kSampleBounds), input) << text;
    inputs.insert(input);
  }
  return inputs;
}

// The hash is the same with every compiler. A change to it breaks teachers' locks.
TEST(Generator, InputsAreValidVariedAndAlwaysTheSame) {
  Key all;
  for (const std::string& text : sample_descriptions()) {
    const std::set<std::string> inputs = inputs_from(text, "", 150);
    EXPECT_GT(inputs.size(), 40U) << text;
    all.add_all(inputs);
    for (const char* call : {"sizes=min", "sizes=max", "sizes=2..3"}) {
      all.add_all(inputs_from(text, call, 10));
    }
  }
  EXPECT_EQ(all.hex().substr(0, 16), "1c47f04dc0fdf3eb");
}

TEST(Generator, ReachesForEdges) {
  const auto lists = inputs_from("n: 1..6\na[n]: -big..big", "", 400);
  const auto has_list = [&](const std::function<bool(const std::vector<std::int64_t>&)>& is_it) {
    return std::ranges::any_of(lists, [&](const std::string& input) {
      std::vector<std::int64_t> values;
      for (const std::string& word : split_words(input.substr(2))) {
        values.push_back(std::stoll(word));
      }
      return values.size() == 6 && is_it(values);
    });
  };
  EXPECT_TRUE(lists.contains("1\n-1000000000000000000\n") && lists.contains("1\n0\n"));
  EXPECT_TRUE(has_list([](const auto& a) { return std::ranges::count(a, a[0]) == 6; }));
  EXPECT_TRUE(has_list([](const auto& a) {
    return std::ranges::count(a, std::int64_t{1'000'000'000'000'000'000}) > 2;
  }));

  const auto trees = inputs_from("e: tree on 1..7", "", 100);
  EXPECT_TRUE(trees.contains("1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n"));
  EXPECT_TRUE(trees.contains("1 2\n1 3\n1 4\n1 5\n1 6\n1 7\n"));
  const auto boards = inputs_from("g[2][9]: squares \".#\"", "", 100);
  EXPECT_TRUE(boards.contains(".........\n.........\n") &&
              boards.contains("#########\n#########\n"));
}

TEST(Generator, ACallFixesAndNarrows) {
  using Inputs = std::set<std::string>;
  EXPECT_EQ(inputs_from("n: 1..99, k: 1..n", "k=98..max_n+87", 60),
            (Inputs{"98 98\n", "99 98\n", "99 99\n"}));
  EXPECT_EQ(inputs_from("n: 1..max_n\na[n]: 1..99 distinct", "max_n=3 n=max a=max a=sorted", 9),
            Inputs{"3\n97 98 99\n"});
  EXPECT_EQ(inputs_from("x: decimal 0..9 places 2, y: one of \"a\" \"b\"", "x=1.5 y=b", 9),
            Inputs{"1.50 b\n"});
  EXPECT_EQ(inputs_from("repeat 1..9 times as r:\n a[0..9]: 7", "r=2 a.count=1", 9),
            Inputs{"7\n7\n"});
  EXPECT_EQ(inputs_from("g[2][2]: squares \".#\"", "g=uniform g.density=100", 9),
            Inputs{"##\n##\n"});
  for (const std::string& input :
       inputs_from("n: 1..9, m: 0..99\ne[m]: graph on 1..n simple", "n=5 m=max", 9)) {
    EXPECT_TRUE(input.starts_with("5 10\n"));
  }
}

TEST(Generator, SharesALimitedSumAmongManyRounds) {
  const std::string text = "t: 1..500\nrepeat t times:\n n: 1..1000\nrequire sum(n) <= 1000";
  EXPECT_GT(inputs_from(text, "t=max", 6).size(), 2U);
  EXPECT_EQ(inputs_from(text, "t=3 n=max", 6), std::set<std::string>{"3\n998\n1\n1\n"});
}

}  // namespace
}  // namespace gauntlet::description
