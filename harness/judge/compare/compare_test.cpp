#include "judge/compare/compare.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace gauntlet::judge {
namespace {

constexpr Comparison kLines{};
constexpr Comparison kTokens{.mode = CompareMode::tokens};
constexpr Comparison kExact{.mode = CompareMode::exact};
constexpr Comparison kUnordered{.mode = CompareMode::unordered};

// Gives its text in pieces of random size, as a pipe does.
class Trickle final : public ByteSource {
 public:
  Trickle(std::string_view text, std::size_t largest) : text_(text), largest_(largest) {}
  std::size_t read(std::span<char> buffer) override {
    return text_.read(buffer.first(std::min(buffer.size(), random_() % largest_ + 1)));
  }

 private:
  TextSource text_;
  std::size_t largest_;
  std::minstd_rand random_{largest_};
};

std::optional<Mismatch> mismatch(const std::string& answer, const std::string& output,
                                 const Comparison& rules = kLines, std::size_t piece = 100000) {
  Trickle source(output, piece);
  return compare(source, Content::of_text(answer), rules);
}

std::string message(const std::string& answer, const std::string& output,
                    const Comparison& rules = kLines) {
  return mismatch(answer, output, rules).value_or(Mismatch{.message = "right"}).message;
}

TEST(Compare, LooseLineEndsForgiveNothingElse) {
  constexpr Comparison kLoose{.mode = CompareMode::exact, .loose_line_ends = true};
  for (const char* answer : {"a\n b", "a\n b\n", "a\r\n b\r\n"}) {
    for (const char* right : {"a\n b", "a\n b\n", "a\r\n b\r\n"}) {
      EXPECT_EQ(message(answer, right, kLoose), "right");
    }
    for (const char* wrong : {"a\nb\n", "a\n b \n", "a\n b\n\n", "a\n", ""}) {
      EXPECT_NE(message(answer, wrong, kLoose), "right");
    }
  }
  EXPECT_NE(message("", "\n", kLoose), "right");
}

TEST(Compare, NamesTheTokenThatDiffers) {
  EXPECT_EQ(message("0\n", "1\n"), "line 1: expected 0, got 1");
  EXPECT_EQ(message("a\n1 234\n", "a\n\n1  235\n"), "line 3, column 4: expected 234, got 235");
  EXPECT_EQ(message("12\n", "1"), "line 1: expected 12, got 1");
  EXPECT_EQ(message("答案 是\n", "答案 否\n"), "line 1, column 4: expected 是, got 否");
}

TEST(Compare, SaysWhereEitherSideEnds) {
  EXPECT_EQ(message("1\n2\n", "1\n"), "line 2: expected 2, got the end of the output");
  EXPECT_EQ(message("1\n", "1\n2\n"), "line 2: expected the end of the output, got 2");
  EXPECT_EQ(message("1 2\n", "1\n2\n"), "line 1, column 2: expected 2, got the end of the line");
  EXPECT_EQ(message("1\n2\n", "1 2\n"), "line 1, column 3: expected the end of the line, got 2");
}

TEST(Compare, KeepsBothLines) {
  const Difference difference =
      mismatch("x\r\n1 2\r\n", "x\n1 3\n").value_or(Mismatch{}).difference.value_or(Difference{});
  EXPECT_EQ(difference.line, 2);
  EXPECT_EQ(difference.expected, "1 2");
  EXPECT_EQ(difference.actual, "1 3");
  EXPECT_EQ(mismatch("1\n", "").value_or(Mismatch{}).difference.value_or(difference).actual,
            std::nullopt);
}

TEST(Compare, ShowsInvisibleDifferences) {
  EXPECT_EQ(message("ab\n", "ab \n", kExact), R"(line 1, column 3: expected "ab\n", got "ab \n")");
  EXPECT_EQ(message("ab\n", "ab", kExact), R"(line 1, column 3: expected "ab\n", got "ab")");
  EXPECT_EQ(message("3\n", "3\r\n", kExact), R"(line 1, column 2: expected "3\n", got "3\r\n")");
  EXPECT_EQ(message("3\n", std::string("3\0\n", 3)), R"(line 1: expected 3, got 3\x00)");
  EXPECT_EQ(message("3\n", "\uFEFF3\n"), R"(line 1: expected 3, got \u{FEFF}3)");
}

TEST(Compare, ForgivesSpacingAndOnRequestLetterCase) {
  EXPECT_EQ(message("Total: 4\n", "\n Total:\t4 \r\n\n"), "right");
  EXPECT_NE(message("Total: 4\n", "total:  4 "), "right");
  EXPECT_EQ(message("Total: 4\n", "total:  4 ", {.ignore_case = true}), "right");
  EXPECT_EQ(message("1 2\n", "1\n2", kTokens), "right");
}

TEST(Compare, AnAnswerSavedOnWindowsFailsNobody) {
  for (const Comparison& rules : {kLines, kTokens, kExact, kUnordered}) {
    for (const char* answer :
         {"\uFEFF3 4\r\n5\r\n", "3 4\r\n5\r\n", "\uFEFF3 4\n5\n", "3 4\r5\r"}) {
      EXPECT_EQ(message(answer, "3 4\n5\n", rules), "right");
      EXPECT_EQ(message(answer, answer, rules), "right");
      EXPECT_NE(message(answer, "3 4\n6\n", rules), "right");
    }
  }
}

TEST(Compare, Tolerances) {
  Comparison rules{.relative_tolerance = 1e-6};
  EXPECT_EQ(message("10000000 0.5", "10000001 5.000001e-1", rules), "right");
  rules.exact_integers = true;
  EXPECT_NE(message("10000000 0.5", "10000001 0.5", rules), "right");
  EXPECT_EQ(message("10000000 0.5", "10000000 +.5000001", rules), "right");

  const Comparison absolute{.absolute_tolerance = 0.01};
  EXPECT_EQ(message("0.5 0", "0.51 -1e-9999", absolute), "right");
  for (const char* wrong : {"0.5101", "nan", "inf", "0x.8", "0.5x", "0,5", ".", "1e99999", ""}) {
    EXPECT_NE(message("0.5", wrong, absolute), "right") << wrong;
  }
  EXPECT_NE(message("1000000000000000000", "1000000000000000001", absolute), "right");
  EXPECT_THROW(message("1", "1", {.mode = CompareMode::unordered, .absolute_tolerance = 1}),
               InputError);
}

TEST(Compare, UnorderedCountsRepeats) {
  EXPECT_EQ(message("a b\nc\n", "c\n\n a  b", kUnordered), "right");
  EXPECT_EQ(message("a\nb\nb\n", "b\na\na\n", kUnordered),
            R"(line 3: the line "a" is extra, and the line "b" is missing)");
  EXPECT_EQ(message("a\nb\n", "b\n", kUnordered), R"(line 2: the line "a" is missing)");
}

TEST(Compare, UnorderedNamesALineAmongVeryMany) {
  std::string answer;
  std::string output;
  for (int i = 0; i < 160000; ++i) {
    answer += std::to_string(100000 + i) + '\n';
    output += std::to_string(i == 7 ? 5 : 259999 - i) + '\n';
  }
  EXPECT_EQ(message(answer, output, kUnordered),
            R"(line 8: the line "5" is extra, and the line "259992" is missing)");
}

TEST(Compare, ATokenLongerThanAnyBuffer) {
  const std::string token(300000, 'x');
  const std::string shown(24, 'x');
  EXPECT_EQ(message(token + "\n", " " + token), "right");
  EXPECT_EQ(message(token + "a\n", token + "b\n"),
            "line 1, column 300001: expected …" + shown + "a, got …" + shown + "b");
  // Wherever a buffer ends, the token does not.
  for (const std::size_t size : {4095, 4096, 4097, 65535, 65536, 65537}) {
    const std::string start = token.substr(0, size);
    EXPECT_NE(message(start + " y", start + "y", kTokens), "right");
    EXPECT_NE(message(start + "y", start + " y", kTokens), "right");
    EXPECT_NE(message(start + "1.0", start + "1.00", {.absolute_tolerance = 1}), "right");
  }
}

TEST(Compare, CountsLinesInAnAnswerFile) {
  const TempDir folder;
  std::string lines;
  for (int i = 0; i < 50000; ++i) lines += "line\n";
  write_file(folder.path() / "answer", lines + "end\n");
  const std::string output = lines + "End\n";
  TextSource source(output);
  const auto found = compare(source, Content::of_file(folder.path() / "answer"), kLines);
  EXPECT_EQ(found.value_or(Mismatch{}).message, "line 50001: expected end, got End");
}

std::vector<std::vector<std::string>> naive_form(std::string text, const Comparison& rules) {
  if (rules.ignore_case) text = lowercase(text);
  if (rules.mode == CompareMode::exact) return {{text}};
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  if (rules.mode == CompareMode::layout) {
    const auto without_end = [](const std::string& part) {
      return part.substr(0, part.find_last_not_of(" \t\n") + 1);
    };
    std::vector<std::string> lines = split(without_end(text), '\n');
    std::ranges::transform(lines, lines.begin(), without_end);
    return {lines};
  }
  if (rules.mode == CompareMode::tokens) text = replace_all(text, "\n", " ");
  std::vector<std::vector<std::string>> lines;
  for (const std::string& line : split(text, '\n')) {
    if (auto words = split_words(line); !words.empty()) lines.push_back(words);
  }
  if (rules.mode == CompareMode::unordered) std::ranges::sort(lines);
  return lines;
}

TEST(Compare, AgreesWithANaiveComparer) {
  std::mt19937 random(1);
  int right = 0;
  constexpr int kRounds = 20000;
  for (int round = 0; round < kRounds; ++round) {
    const Comparison rules{.mode = static_cast<CompareMode>(random() % 5),
                           .ignore_case = random() % 2 == 0};
    const std::string_view letters =
        rules.mode == CompareMode::exact ? "aAb \n\t" : "aAb  \n\n\r\t";
    const auto letter = [&] { return letters[random() % letters.size()]; };
    std::string answer(round % 1000 == 0 ? 140000 : random() % 12, ' ');
    std::ranges::generate(answer, letter);
    std::string output = answer;
    for (auto edits = random() % 3; edits > 0; --edits) {
      output.replace(random() % (output.size() + 1), random() % 2, random() % 2, letter());
    }
    if (random() % 4 == 0) {
      std::vector<std::string> lines = split(output, '\n');
      std::ranges::shuffle(lines, random);
      output = join(lines, "\n");
    }
    const bool same = naive_form(answer, rules) == naive_form(output, rules);
    const std::size_t piece = std::size_t{1} << (random() % 17);
    ASSERT_EQ(!mismatch(answer, output, rules, piece), same) << round;
    right += same ? 1 : 0;
  }
  EXPECT_GT(right, kRounds / 5);
  EXPECT_LT(right, kRounds * 4 / 5);
}

}  // namespace
}  // namespace gauntlet::judge
