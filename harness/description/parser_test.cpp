#include <gtest/gtest.h>

#include <random>
#include <tuple>

#include "description/description.hpp"
#include "description/samples_test.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

// "LINE: CAUSE" of the fault in a description that starts on line 11.
std::string mistake_in(const std::string& text, const std::vector<std::string>& call = {}) {
  try {
    const Description parsed(text, "gauntlet.yaml", 11);
    parsed.check_bounds(kSampleBounds);
    parsed.generate(call, kSampleBounds, 1);
  } catch (const InputError& error) {
    const Diagnostic& fault = error.diagnostics().front();
    EXPECT_FALSE(fault.remedy.empty());
    return std::to_string(fault.line) + ": " + fault.cause;
  }
  return "none";
}

TEST(Parser, AMistakeGetsItsLineAndCause) {
  const std::pair<std::string, const char*> mistakes[] = {
      {"# nothing", "11: the description is empty"},
      {"n: 1..9\n\nk 1..n", "13: expected ':', found '1..n'"},
      {"n: 1..9 k: 1..n", "11: expected a comma, found 'k: 1..n'"},
      {"n: integer 1..9", "11: unknown kind 'integer'"},
      {"n: 1..9\nn: 1..9", "12: there is already a value 'n', on line 11"},
      {"a[n]: 1..9\nn: 1..9", "11: 'n' is neither an earlier value nor a bound"},
      {"a[3]: 1..9\nk: 1..a", "12: 'a' has no single value here"},
      {"repeat 2 times:\n  a: 1..9\nk: 1..a", "13: 'a' has no single value here"},
      {"s: word 1..9\nk: 1..s", "12: 's' is of a kind that cannot stand here"},
      {"x: 0..1.5", "11: 1.5 is not an integer"},
      {"x: decimal 0..1.55 places 1", "11: an end of this range has more than 1 place"},
      {"repeat 3 times:\nx: 1..9", "11: no lines are indented under this one"},
      {"n: 1..9\n  x: 1..9", "12: this line is not indented like any above it"},
      {"repeat 1..3 times:\n  x: 1..9\ny: 1..9", "11: this runs to the end of the input"},
      {"a[1..3]: 1..9, k: 1..9", "11: the end of the list 'a' cannot be told"},
      {"g[2][2]: squares \".#\" with 1 \"S\"", "11: \"S\" is not in the board's alphabet"},
      {"e[3]: graph on 1..4 conected", "11: unknown word 'conected'"},
      {"s: word 1..3 of \"ab", "11: this text has no closing quote"},
      {"n: 1..9\nk: n+9..9", "12: no input fits: 'k' must be at least 10 and at most 9"},
      {"a[max_n]: 1..9 distinct", "11: no input fits: the range of 'a' has fewer than 12"},
      {"n: 1..9\nrequire n > 9", "12: no input fits: 'n > 9' is never true"},
      {"n: 1..10^30", "11: the range of 'n' needs more than 64 bits"},
      {"a[2e8]: 1..9", "11: no input fits: 'a' has no size from 0 to 100000000"},
      {"n: 1-100", "11: 1-100 is a difference, not a range"},
      {"n: 1e9-1, k: 1-100..5", "none"},
      {"s: word 3 of \"z-a\"", "11: the range z-a runs backwards"},
      {"pop[3]: 1..9\nrequire count(pap) < 5", "12: 'pap' is no earlier value"},
      {"h: 0..23 ~ m: 0..59", "11: the end of 'h' cannot be told from the start of 'm'"},
      {"h: 0..100 padded 2 ~ m: 0..59", "11: the end of 'h' cannot be told"},
      {"s: text 1..9 ~ \";\"", "11: the end of 's' cannot be told"},
      {"s: word 2 ~ n: 1..99 ~ t: word 1..3 of \"ab\" ~ k: 1..9", "none"},
      {"n: 1e5\nrepeat n times:\n repeat n times:\n  x: 1", "12: the input would be longer"},
      {"repeat 1e6 times:\n k: 1e6..2e6\n s: word k", "11: the input would be longer"},
      {"a[1e6]: word 1e6", "11: the input would be longer"},
      {"repeat 99 times:\n k: 0\n repeat k times:\n  s: word 1e8", "none"},
      {"e[7]: graph on 1..4 simple", "11: no input was found"},
      {"n: 1..9\nk: 1..9/(n-n)", "12: no input was found"},
      {"n: " + std::string(40, '(') + "1", "11: this formula has more than 200 parts or 32 levels"},
      {std::string(70000, '\n'), "11: the description is longer than 64 KiB"},
  };
  for (const auto& [text, wanted] : mistakes) {
    const std::string found = mistake_in(text);
    EXPECT_TRUE(found.starts_with(wanted)) << found << "\nin place of\n" << wanted;
  }
}

TEST(Parser, NestingHasALimit) {
  const auto nested = [](std::size_t levels) {
    std::string text;
    for (std::size_t i = 0; i < levels; ++i) text += std::string(i, ' ') + "repeat 1 times:\n";
    return text + std::string(levels, ' ') + "x: 1";
  };
  EXPECT_EQ(mistake_in(nested(8)), "none");
  EXPECT_EQ(mistake_in(nested(9)), "19: this is nested more than 8 levels deep");
}

TEST(Parser, AMistakeInACallIsNamed) {
  EXPECT_EQ(mistake_in("n: 1..9", {"m=5"}), "0: the argument 'm=5' names no value and no bound");
  EXPECT_EQ(mistake_in("n: 1..9", {"n=big..1"}),
            "0: the argument 'n=big..1' has a value that cannot be used");
  EXPECT_TRUE(mistake_in("n: 1..9", {"n=10"}).ends_with("'n' can only be from 1 to 9"));
  EXPECT_EQ(mistake_in("n: 1..9", {"sizes=1-3"}),
            "0: the argument 'sizes=1-3' has a value that cannot be used");
  EXPECT_TRUE(mistake_in("a[4]: 1..9 distinct", {"a=equal"}).ends_with("line 11 are distinct"));
}

TEST(Parser, ARuleThatNoValueKeepsIsNamed) {
  for (const auto& [text, line, rule] :
       {std::tuple{"n: 3, m: 4..9\ne[m]: graph on 1..n simple", "12:", "'simple' of 'e'"},
        {"n: 5, m: 1..3\ne[m]: graph on 1..n connected", "12:", "'connected' of 'e'"},
        {"repeat 5 times:\n n: 3..9\nrequire sum(n) <= 10", "13:", "'sum(n) <= 10'"}}) {
    const std::string found = mistake_in(text);
    EXPECT_TRUE(found.starts_with(line) && found.ends_with(rule)) << found;
  }
}

TEST(Parser, FormulasFollowTheUsualRules) {
  for (const auto& [formula, value] : {std::pair{"2 + 3 * 4 - 6 / 4", "13"},
                                       {"-2^2 + 2^3^2", "508"},
                                       {"-7 / 2 * 10 + -7 % 2", "-31"},
                                       {"2^63 - 1", "9223372036854775807"},
                                       {"big * big / big / 2.5e3", "400000000000000"},
                                       {"max(1, abs(-5), 3) + min(2, max_n)", "7"},
                                       {"(1 < 2 < 2) + 2 * (3 > 2 >= 2)", "2"},
                                       {"not 1 == 2 and (1 or 1 / 0)", "1"}}) {
    EXPECT_EQ(Description(std::string("x: ") + formula).generate({}, kSampleBounds, 0),
              std::string(value) + "\n");
  }
}

// Whatever the text, the only way to fail is an InputError at one of its lines.
TEST(Parser, DamagedDescriptionsAreReadOrRefused) {
  const std::vector<std::string> samples = sample_descriptions();
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = samples[random() % samples.size()];
    const std::string& other = samples[random() % samples.size()];
    const std::string piece = other.substr(random() % other.size(), random() % 9);
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 5,
                 round % 8 == 0 ? std::string(1, static_cast<char>(random())) : piece);
    try {
      const Description parsed(text);
      parsed.check_bounds(kSampleBounds);
      parsed.find_fault("3 2\n1 2 3\n1 2\n", kSampleBounds);
    } catch (const InputError& error) {
      ++refused;
      const int line = error.diagnostics().front().line;
      EXPECT_TRUE(line >= 1 && line <= std::ranges::count(text, '\n') + 1) << text;
    }
  }
  EXPECT_GT(refused, 1500);
  EXPECT_LT(refused, 2950);
}

}  // namespace
}  // namespace gauntlet::description
