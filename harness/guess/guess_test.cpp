#include "guess/guess.hpp"

#include <gtest/gtest.h>

#include <random>

#include "description/description.hpp"
#include "guess/secrets.hpp"

namespace gauntlet::guess {
namespace {

using Inputs = std::vector<std::string>;

Guess guess_of(const Inputs& inputs) { return guess_description({inputs.begin(), inputs.end()}); }

// The description without its first line, or else the obstacle.
std::string text_of(const Inputs& inputs) {
  const Guess guess = guess_of(inputs);
  return guess.description.substr(guess.description.find('\n') + 1) + guess.obstacle;
}

TEST(Guess, DescribesTheInputsOfAFirstCourse) {
  EXPECT_EQ(text_of({"2 6 8\n", "8 2 6\n", "6 8 2\n", "-1 -1 -1\n"}),
            "a: -1..8, b: -1..8, c: -1..8\n");
  EXPECT_EQ(text_of({"1 20\n", "5 9\n", "7 7\n"}), "a: 1..7, b: 7..20\n");
  EXPECT_EQ(text_of({"3\n7 1 7\n", "1\n-9\n", "2\n50 4\n"}), "n: 1..3\nv[n]: -9..50\n");
  EXPECT_EQ(text_of({"4 9 4 0\n", "0\n", "7 0\n"}), "v[0..3]: 4..9, \"0\"\n");
  EXPECT_EQ(text_of({"7\n7\n-1\n", "3\n-1\n", "9\n4\n6\n-1\n"}),
            "repeat 1..3 times until \"-1\":\n  a: 3..9\n");
  EXPECT_EQ(text_of({"1.5\n", "-2\n", "30.25\n"}), "x: decimal -2..30.25 places 0..2\n");
  EXPECT_EQ(text_of({"9:05\n", "23:59\n", "0:30\n"}), "a: 0..23 ~ \":\" ~ x: 5..59 padded 2\n");
  EXPECT_EQ(text_of({"7 + 2\n", "1 / 9\n", "3 - 3\n"}), "a: 1..7, s: word 1 of \"+/-\", b: 2..9\n");
  EXPECT_EQ(text_of({"the quick brown fox\n", "jumps\n", "over it it\n"}),
            "words[1..4]: word 2..5 of \"a-z\"\n");
  EXPECT_EQ(text_of({"add 1\n", "sub 5\n"}), "s: one of \"add\" \"sub\", a: 1..5\n");
  EXPECT_EQ(text_of({"a  b\n", " ab\n", "b a a\n"}), "s: text 3..5 of \"ab \"\n");
}

std::string wide_text_of(const Inputs& inputs) {
  const std::string text = guess_wide_description({inputs.begin(), inputs.end()});
  return text.substr(text.find('\n') + 1);
}

TEST(Guess, AWideDescriptionTakesTheCasesForExamples) {
  EXPECT_EQ(
      wide_text_of({"1 2 3\n", "4 3 2\n", "3 4 2\n", "3 2 4\n", "1 0 1\n", "0 -1 0\n", "2 2 -3\n"}),
      "a: 0..9, b: -1..9, c: -9..9\n");
  EXPECT_EQ(wide_text_of({"3\n70 31 9\n", "1\n40\n", "4\n50 4 8 120\n"}),
            "n: 1..4\nv[n]: 1..999\n");
  EXPECT_EQ(wide_text_of({"100\n", "0\n", "49\n"}), "a: 0..100\n");
  EXPECT_EQ(wide_text_of({"80 4500000\n", "80 -12\n"}), "a: 80, b: -99..2147483647\n");
  EXPECT_EQ(wide_text_of({"1234\n", "ab\n", "a 1 %\n", "%1\n"}),
            "line1: text 2..5 of \"ab1-4 %\"\n");
  EXPECT_EQ(wide_text_of({"(())\n", "()\n", "()(())\n", "(()())\n", "((()))()\n"}), "");
}

TEST(Guess, MakesNoRuleOfAnAccident) {
  EXPECT_EQ(text_of({"3\n1 2 3\n", "2\n73519 4\n", "1\n-48271\n", "4\n5 6 6 8\n"}),
            "n: 1..4\nv[n]: -48271..73519\n");
  EXPECT_EQ(text_of({"1\n2\n", "2\n90\n3\n", "3\n5\n40\n7\n", "2\n4\n8\n"}),
            "n: 1..3\nrepeat n times:\n  a: 2..90\n");
  EXPECT_EQ(text_of({"2\nann 5\nbob 7\n", "1\nzed 3\n", "3\nmallory 9\ntrent 9\neve 0\n"}),
            "n: 1..3\nrepeat n times:\n  s: word 3..7 of \"a-z\", a: 0..9\n");
}

TEST(Guess, StaysMarkedWhereverTheCommentIs) {
  EXPECT_TRUE(is_guessed("# to do\n  #Worked out from 4 inputs.\nn: 1..3\n"));
  EXPECT_TRUE(is_guessed("n: 1..3  # old: Worked out from 4 inputs\n"));
  EXPECT_FALSE(is_guessed("# checked\n\"Worked out from\"\n"));
}

TEST(Guess, AllowsOnlyTheWhiteSpaceThatTheCasesNeed) {
  const std::string values = "a: 1..5, b: 2..3\n";
  EXPECT_EQ(text_of({"1 3", "5 2"}), "no final newline\n" + values);
  EXPECT_EQ(text_of({"1  3 \r\n\n", "5 2"}), "spacing loose\n" + values);
  EXPECT_EQ(text_of({"\n1 3\n", "5 2\n"}), "spacing free\n" + values);
  EXPECT_EQ(text_of({"1\n3\n", "5 2\n"}), "spacing free\na: 1..5\nb: 2..3\n");
}

TEST(Guess, SaysWhyThereIsNoDescription) {
  const std::vector<std::pair<Inputs, std::string>> refused = {
      {{"5\n", "5\n"}, "two different inputs"},
      {{"1\n", "2\n", "3\n"}, "no other input"},
      {{"caf\xc3\xa9\n", "tea\n"}, "ASCII"},
      {{"(())\n", "()(()())\n", "[[]]\n"}, "brackets"},
      {{"9\n1\n1\n2\n3\n2\n5\n7\n6\n", "8\n1\n2\n1\n4\n3\n6\n5\n", "6\n1\n2\n3\n1\n5\n"},
       "their place"},
      {{"2\n", "3\n", "7\n", "13\n", "101\n", "997\n"}, "prime"},
      {{"4\nann bob cy dee\ncy ann dee bob\n", "5\ned flo gus hal ivy\nivy flo ed hal gus\n"},
       "earlier ones"},
      {{"1 + 22 * 3\n", "40 - 5\n", "6\n"}, "numbers and other text"},
      {{"Dear all,\n\nwe meet at 9\n", "42\n", "x y\nz\nw 1 2 3\n1\n", "to be\nor not to be\n"},
       "no pattern"},
  };
  for (const auto& [inputs, reason] : refused) {
    const Guess guess = guess_of(inputs);
    EXPECT_EQ(guess.description, "");
    EXPECT_NE(guess.obstacle.find(reason), std::string::npos) << guess.obstacle;
  }
}

// The true description is the judge of the inputs that the guess makes.
TEST(Guess, KeepsToTheRulesOfTheDescriptionThatMadeTheCases) {
  for (const char* text : {
           "n: 1..30, k: 1..n\na[n]: -50..50 distinct sorted\n",
           "n: 1..30\np: permutation of 1..n\n",
           "t: 1..5\nrepeat t times:\n  n: 1..9\n  a[n]: 1..99\n",
           "n: 2..30, q: 1..9\ne: tree on 1..n, w: 1..99\nrepeat q times:\n  l: 1..n, r: l..n\n",
           "n: 2..12, m: 1..40\ne[m]: graph on 0..n-1 simple connected\n",
           "n: 2..12, m: 1..40\ne[m]: graph on 1..n directed acyclic\n",
           "n: 2..30\nboss: parents on 1..n\n",
           "h: 2..9, w: 2..9\ng[h][w]: squares \".#SE\" with 1 \"S\" with 1 \"E\" path \"S\" to "
           "\"E\" avoiding \"#\"\n",
           "repeat 1..5 times until \"-1 -1\":\n  n: 1..8, k: 1..n\n  g[n][n]: squares \".#\"\n",
           "n: 1..6, k: 0..n\na[n]: -9..9\nrequire count(a < 0) == k\n",
           "s: word 20..40 of \"0-9\" starting \"1-9\"\n",
           "n: 1..20\ns: word n of \"01\"\n",
           "n: 2..20\nrepeat n times distinct:\n  x: 0..6, y: 0..6\n",
           "q: 1..30\nrepeat q times:\n  one of:\n    push: \"push\", x: 1..99\n    pop: \"pop\"\n "
           " require count(pop) <= count(push)\n",
       }) {
    const description::Description truth(text);
    Inputs inputs;
    for (std::uint64_t seed = 0; seed < 20; ++seed) inputs.push_back(truth.generate({}, {}, seed));
    const Guess guess = guess_of(inputs);
    ASSERT_EQ(guess.obstacle, "") << text;
    const description::Description guessed(guess.description);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const std::string input = guessed.generate({"sizes=1..8"}, {}, seed);
      ASSERT_FALSE(truth.find_fault(input, {})) << guess.description << input;
    }
  }
}

TEST(Guess, AcceptsAllItsInputsInAnyOrderWhateverTheyAre) {
  const Inputs pieces = {"0",
                         "1",
                         "2",
                         "3",
                         "-1",
                         "07",
                         "1.5",
                         "a",
                         "pop",
                         "#.",
                         "\"",
                         "\\",
                         "-",
                         "1:2",
                         "9223372036854775807",
                         "-9223372036854775808"};
  const Inputs gaps = {" ", "\n", " ", "\n", "\n", "", "  ", "\r\n", "\t", "\n\n"};
  std::mt19937 random(16);
  int described = 0;
  for (int round = 0; round < 120; ++round) {
    const std::size_t kinds = 2 + random() % (pieces.size() - 1);
    const std::size_t spacings = 2 + random() % (gaps.size() - 1);
    Inputs inputs(2 + random() % 3);
    for (std::string& input : inputs) {
      for (std::size_t left = random() % 7; left > 0; --left) {
        input += pieces[random() % kinds];
        input += gaps[random() % spacings];
      }
    }
    const Guess guess = guess_of(inputs);
    ASSERT_EQ(guess_of({inputs.rbegin(), inputs.rend()}).description, guess.description);
    if (guess.description.empty()) continue;
    ++described;
    for (const std::string& input : inputs) {
      ASSERT_FALSE(description::Description(guess.description).find_fault(input, {}));
    }
  }
  EXPECT_GT(described, 15);
}

TEST(Secrets, AreHiddenCasesAndWhatTheDescriptionTookFromThem) {
  Secrets secrets(
      "s: one of \"add\" \"xyzzy\", a: 371..48213, b: 0..1000, x: decimal 0..2.71 places 2");
  secrets.see("add 371 0 1.00\n", false);
  secrets.see("xyzzy  48213 1000 2.71\r\n", true);
  secrets.see("add 400 555 0.00", true);
  EXPECT_TRUE(secrets.are_in("add 400 555 0.00\n"));
  EXPECT_TRUE(secrets.are_in("xyzzy 500 5 1.00\n"));
  EXPECT_TRUE(secrets.are_in("add 48213 5 1.00\n"));
  EXPECT_TRUE(secrets.are_in("add 500 5 2.71\n"));
  EXPECT_FALSE(secrets.are_in("add 371 0 1.00\n"));
  EXPECT_FALSE(secrets.are_in("add 400 1000 0.00\n"));
}

TEST(Secrets, LeaveOutOnlyWordsThatMostOfManyHiddenCasesHave) {
  using Words = std::vector<std::string>;
  Secrets secrets("# 777\ns: one of \"push\" \"a#b\" \"sesame\", a: 1..31337\n");
  for (int i = 0; i < 7; ++i) secrets.see("push 31337 sesame a#b one 777", true);
  EXPECT_EQ(secrets.words(), (Words{"31337", "a#b", "push", "sesame"}));
  secrets.see("push 31337 sesame", true);
  for (int i = 0; i < 3; ++i) secrets.see("push 31337", true);
  EXPECT_EQ(secrets.words(), (Words{"31337", "a#b", "sesame"}));
  EXPECT_TRUE(secrets.are_in("a#b 1"));
  EXPECT_FALSE(secrets.are_in("push 1"));
}

}  // namespace
}  // namespace gauntlet::guess
