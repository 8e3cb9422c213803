#include "support/text.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::inline support {
namespace {

using Strings = std::vector<std::string>;

std::string random_text(std::mt19937& random, std::string_view alphabet, std::size_t longest) {
  std::string text(random() % (longest + 1), ' ');
  for (char& c : text) c = alphabet[random() % alphabet.size()];
  return text;
}

TEST(Text, NumbersAreDecimalAndWhole) {
  EXPECT_EQ(parse_integer("010"), 10);
  EXPECT_EQ(parse_integer("+8"), 8);
  EXPECT_EQ(parse_number("1e-3"), 0.001);
  for (const char* text : {"", "1s", " 1", "0x10", "+-1", "1,5", "inf", "nan", "1e999"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_integer("9223372036854775808"), std::nullopt);
}

TEST(Text, FormattedNumbersHaveNoTrailingZeros) {
  EXPECT_EQ(format_number(100), "100");
  EXPECT_EQ(format_number(100, 0), "100");
  EXPECT_EQ(format_number(100.0 / 3), "33.33");
  EXPECT_EQ(format_number(-0.001), "0");
}

TEST(Text, QuotesKeepWordsTogether) {
  EXPECT_EQ(split_words(" a 'b c' d\"e'\"f ''"), (Strings{"a", "b c", "de'f", ""}));
  EXPECT_EQ(shell_words({"a", "b c", "it's", ""}), "a 'b c' 'it'\\''s' ''");
}

TEST(Text, SplittingIsUndoneByJoining) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string text = random_text(random, "ab,\n", 12);
    EXPECT_EQ(join(split(text, ','), ","), text);
    EXPECT_EQ(split_lines(replace_all(text, "\n", "\r\n")), split_lines(text));
  }
}

TEST(Text, NaturalOrderIsStrictAndFollowsNumbers) {
  EXPECT_TRUE(natural_less("case2", "case10"));
  EXPECT_TRUE(natural_less("9", "100000000000000000000000"));
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    const std::string a = random_text(random, "019a-", 4);
    const std::string b = random_text(random, "019a-", 4);
    const std::string c = random_text(random, "019a-", 4);
    EXPECT_EQ(natural_less(a, b) != natural_less(b, a), a != b) << a << ' ' << b;
    EXPECT_TRUE(!natural_less(a, b) || !natural_less(b, c) || natural_less(a, c));
  }
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  EXPECT_EQ(suggest("limts", {"groups", "limits"}), "Did you mean 'limits'?");
  EXPECT_EQ(suggest("zebra", {"groups", "limits"}), "Choose from: groups, limits.");
}

TEST(Printable, ShowsWhatIsInvisible) {
  EXPECT_EQ(printable("a\x1B[0m\r\n\xFF棋\xE2\x80\xAE"), "a\\x1B[0m\\r\n\\xFF棋\\u{202E}");
  EXPECT_EQ(printable_line("a\n\tb"), "a\\n\\tb");
  EXPECT_FALSE(is_valid_utf8("\xED\xA0\x80"));
  EXPECT_FALSE(is_valid_utf8("\xE0\x80\x80"));
  EXPECT_EQ(excerpt("棋盘", 4), "棋…");
}

TEST(Printable, AnyBytesBecomeSafeText) {
  std::mt19937 random(3);
  for (int round = 0; round < 3000; ++round) {
    const std::string shown =
        printable_line(random_text(random, "a\n\x1B\x7F\x80\x9B\xBF\xC2\xE2\xED\xF0\xF4\xFF", 10));
    EXPECT_TRUE(is_valid_utf8(shown));
    EXPECT_EQ(shown.find_first_of("\n\x1B\x7F"), std::string::npos);
    EXPECT_EQ(printable_line(shown), shown);
  }
}

TEST(Hash, IsSha256AndKeepsFieldsApart) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const std::string large(200000, 'x');
  TextSource source(large);
  EXPECT_EQ(sha256(source), sha256(large));
  EXPECT_NE(Key().add("ab").add("c").hex(), Key().add("a").add("bc").hex());
}

}  // namespace
}  // namespace gauntlet::inline support
