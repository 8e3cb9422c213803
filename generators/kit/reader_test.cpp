#include <gtest/gtest.h>

#include <gauntlet/arguments.hpp>
#include <gauntlet/reader.hpp>

namespace gauntlet::kit {
namespace {

// Reads "NUMBER WORD\n" and writes it out again, or says why not.
std::string reread(const std::string& text) {
  try {
    Reader input(text);
    const std::int64_t number = input.integer("n", {-20, 20});
    input.space();
    const std::string word(input.word("a word", "ab", {1, 2}));
    input.newline();
    input.end();
    return std::to_string(number) + " " + word + "\n";
  } catch (const InvalidInput& error) {
    return error.what();
  }
}

TEST(Reader, NamesThePlaceAndTheFault) {
  EXPECT_EQ(reread("-20 ab\n"), "-20 ab\n");
  EXPECT_EQ(reread("21 a\n"),
            "line 1, column 1: expected n, an integer from -20 to 20, found `21`");
  EXPECT_EQ(reread("1 a"), "line 1, column 4: expected a newline, found the end of the input");
  EXPECT_EQ(reread("1 a\n\n"), "line 2, column 1: expected the end of the input, found a newline");
  EXPECT_NE(reread("1 a\r\n").find("carriage return"), std::string::npos);
  EXPECT_NE(reread("\xEF\xBB\xBF").find("byte 239"), std::string::npos);
}

TEST(Reader, AcceptsOnlyOneSpellingOfEachInput) {
  const std::string_view alphabet = "0012-+  ab\n\n\r\t";
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text = "10 ab\n";
    const auto place = static_cast<std::size_t>(random.below(7));
    const auto removed = static_cast<std::size_t>(random.below(3));
    const auto inserted = static_cast<std::size_t>(random.below(3));
    text.replace(place, removed, inserted, random.pick(alphabet));
    const std::string outcome = reread(text);
    ASSERT_TRUE(outcome == text || outcome.starts_with("line ")) << text;
    accepted += outcome == text ? 1 : 0;
  }
  EXPECT_GT(accepted, 500);
  EXPECT_LT(accepted, 2500);
}

TEST(Text, ParsesExactlyThe64BitIntegers) {
  std::int64_t value = 0;
  EXPECT_TRUE(parse_integer("9223372036854775807", value) && value == INT64_MAX);
  EXPECT_TRUE(parse_integer("-9223372036854775808", value) && value == INT64_MIN);
  for (const char* text : {"", "-", "-0", "+1", "01", "1.0", "9223372036854775808",
                           "-9223372036854775809", "18446744073709551617"}) {
    EXPECT_FALSE(parse_integer(text, value)) << text;
  }
  EXPECT_EQ(line_of(std::vector<int>{1, -2}), "1 -2\n");
}

TEST(Arguments, GiveTheFirstValueOfEachName) {
  const Arguments arguments({"n=-3..5", "max_n=8", "max_n=9", "family="});
  EXPECT_EQ(arguments.range("n").low, -3);
  EXPECT_EQ(arguments.range("n").high, 5);
  EXPECT_EQ(arguments.range("max_n").low, 8);
  EXPECT_EQ(arguments.integer("max_n", 1), 8);
  EXPECT_EQ(arguments.integer("max", 1), 1);
  EXPECT_EQ(arguments.text("family", "full"), "");
}

TEST(Arguments, RefuseWhatIsMissingOrMalformed) {
  EXPECT_THROW(Arguments({"full"}), std::invalid_argument);
  const Arguments arguments({"n=5..3", "k=many"});
  EXPECT_THROW((void)arguments.range("n"), std::invalid_argument);
  EXPECT_THROW((void)arguments.integer("k", 1), std::invalid_argument);
  EXPECT_THROW((void)arguments.text("family"), std::invalid_argument);
}

}  // namespace
}  // namespace gauntlet::kit
