// The parts of a diagnosis that run no program.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "explain/likeness.hpp"
#include "explain/misread_input.hpp"
#include "explain/pruning.hpp"
#include "explain/symptoms.hpp"
#include "explain/tracebacks.hpp"
#include "explain/unset_variables.hpp"
#include "explain/wrong_formats.hpp"

namespace gauntlet::explain {
namespace {

using source::Family;

std::string python_crash(const std::string& frames, const std::string& exception) {
  const source::Sources own{.files = {{"queue.py", "class Odd(Exception): pass\nx = a[9]\n"}}};
  return describe_traceback("Traceback (most recent call last):\n" + frames + exception + "\n",
                            Family::python, own);
}

TEST(Tracebacks, NameTheInnermostLineOfTheStudent) {
  const std::string frames =
      "  File \"/program/driver.py\", line 1, in <module>\n"
      "  File \"/program/queue.py\", line 2, in f\n    x = a[9]\n"
      "  File \"/usr/lib/python3.11/queue.py\", line 1, in get\n";
  EXPECT_EQ(python_crash(frames, "IndexError: list index out of range"),
            "The program stops at line 2 (`x = a[9]`) with IndexError: an index is out of bounds.");
  EXPECT_EQ(python_crash("  File \"/program/driver.py\", line 1\n", "KeyError: 1"), "");

  const source::Sources own{.files = {{"ann.java", "class Calc {\n  int f() { g(); }\n}\n"}}};
  EXPECT_EQ(describe_traceback(
                "Exception in thread \"main\" java.lang.reflect.InvocationTargetException\n"
                "\tat Driver.main(Driver.java:1)\n"
                "Caused by: java.lang.NumberFormatException: For input string: \"77\"\n"
                "\tat java.base/java.lang.Integer.parseInt(Calc.java:1)\n"
                "\tat Calc.f(Calc.java:2)\n\tat Calc.g(Calc.java:3)\n",
                Family::java, own),
            "The program stops at line 2 (`int f() { g(); }`) with NumberFormatException: the text "
            "is not one number, or the number is too large.");
}

TEST(Tracebacks, PassOnNothingThatAProgramMakesUp) {
  const std::string frame = "  File \"/program/queue.py\", line 2, in f\n";
  for (const char* exception : {"KeyError: 777", "E777", "E777.KeyError", "Odd: 777", "777Error"}) {
    const std::string sentence = python_crash(frame, exception);
    EXPECT_TRUE(contains(sentence, "line 2") && !contains(sentence, "777")) << sentence;
  }
  EXPECT_TRUE(contains(python_crash(frame, "queue.Odd: 1"), "with Odd:"));
  EXPECT_EQ(python_crash("  File \"/program/queue.py\", line 777, in f\n", "KeyError: 1"), "");
}

TEST(WrongFormats, AreOnlyThoseThatCannotWork) {
  const auto said = [](const std::string& format, const std::string& wanted, const char* given) {
    return describe_wrong_format(
        compile::parse_messages("a.c:1:5: warning: format '" + format +
                                "' expects argument of type '" + wanted +
                                "', but argument 2 has type " + given + " [-Wformat=]"),
        {.files = {{"a.c", "read();\n"}}});
  };
  EXPECT_TRUE(contains(said("%d", "int *", "'int'"), "`&` is missing"));
  EXPECT_TRUE(contains(said("%f", "float *", "'double *'"), "but it gets `double *`"));
  EXPECT_TRUE(contains(said("%d", "int", "'real' {aka 'double'}"), "but it gets `double`"));
  EXPECT_EQ(said("%d", "int", "'long int'"), "");
  EXPECT_EQ(said("%s", "char *", "'char (*)[9]'"), "");
  EXPECT_EQ(said("%f", "float *", "'float (*)[9]'"), "");
}

TEST(Fillings, LeaveOutWhatIsPlainlySetFirst) {
  std::vector<FilledVariable> filled;
  with_fillings("a.c",
                "int global; struct P { int member; };\n"
                "int main() { int n, i, sum, flag, one = 1, set, unused, a[9]; char* p;\n"
                "scanf(\"%d\", &n); set = 2; p = malloc(9);\n"
                "for (i = 0; i < n; i++) { if (n) flag = 1; a[i]++; }\n"
                "sum = sum + global; for (int j; j < n;) {} }",
                Family::c, filled);
  std::string names;
  for (const FilledVariable& variable : filled) names += variable.name + ",";
  EXPECT_EQ(names, "sum,flag,a,,j,");
}

TEST(Pruning, IsTakenOutOfLoopsAndGuards) {
  using Texts = std::vector<std::string>;
  EXPECT_EQ(without_pruning("for (r = 0; r + k <= n; r++) f();", Family::c),
            (Texts{"for (r = 0; r < n; r++) f();", "for (r = 0; r <= n; r++) f();"}));
  EXPECT_EQ(without_pruning("if (n - r < k) return 0;", Family::java),
            Texts{"if (1 < 0) return 0;"});
  EXPECT_EQ(without_pruning("for r in range(a, len(g) - k + 1): f()", Family::python),
            Texts{"for r in range(a, len(g) ): f()"});
  EXPECT_EQ(without_pruning("if (r + 1 > n) return; if (used[r + c] > k) break;", Family::c),
            Texts{});
}

TEST(SourceExperiments, TakeAnyTokens) {
  std::mt19937 random(3);
  const std::vector<std::string> pieces = split(
      "for|if|(|)|[|]|{|}|;|,|int|struct|a|*|.|::|scanf(|\"%|\"%c,\"|cin>>|getline(|.nextInt|"
      ".nextLine(|malloc(|=input()|in range(|-|<|return|\n|#|Exception in thread \"|\tat |"
      "  File \"|\", line |Caused by: |:",
      '|');
  for (int round = 0; round < 600; ++round) {
    std::string text = round % 2 == 0 ? "" : "f(){";
    for (auto i = random() % 20; i > 0; --i) text += pieces[random() % pieces.size()] + " ";
    const auto keeps_lines = [&](const std::string& edited) {
      return std::ranges::count(edited, '\n') == std::ranges::count(text, '\n');
    };
    std::vector<FilledVariable> filled;
    EXPECT_TRUE(keeps_lines(with_fillings("a", text, Family::c, filled))) << text;
    for (const Family family : {Family::cpp, Family::java, Family::python}) {
      EXPECT_TRUE(std::ranges::all_of(without_pruning(text, family), keeps_lines)) << text;
      for (const ReadingEdit& edit : reading_edits(text, family)) EXPECT_NE(edit.text, text);
      EXPECT_EQ(describe_traceback(text, family, {}), "");
    }
  }
}

// The right answers are 10, 20, 30 and so on.
std::vector<Trial> trials_printing(const std::vector<std::string>& outputs) {
  std::vector<Trial> trials;
  for (const std::string& output : outputs) {
    const std::string right = std::to_string(10 * (trials.size() + 1));
    trials.push_back({"", right, output, {.verdict = output == right ? Verdict::AC : Verdict::WA}});
  }
  return trials;
}

Behaviours printing(const std::string& numbers) {
  bool has_prompts = false;
  return loose_behaviours(trials_printing(split_words(numbers)), has_prompts);
}

TEST(Likeness, IgnoresPromptsAndLabels) {
  bool has_prompts = false;
  EXPECT_EQ(loose_behaviours(trials_printing({"n? Case 1: 10", "N? Case 2:\n25"}), has_prompts),
            printing("10 25"));
  EXPECT_TRUE(has_prompts);
  EXPECT_NE(printing("10 x25"), printing("10 25"));
}

TEST(Likeness, NamesTwoMistakesOnlyIfEachShowsAlone) {
  const std::vector<KnownBehaviours> known = {{"A.", printing("11 21 31 40 50 60 71 80")},
                                              {"B.", printing("10 20 30 42 52 62 72 80")}};
  EXPECT_EQ(name_mistakes(printing("11 21 31 40 50 60 71 80"), known), "A.");
  EXPECT_EQ(name_mistakes(printing("11 21 31 42 52 62 73 80"), known),
            "A. There is a second mistake: B.");
  EXPECT_EQ(name_mistakes(printing("11 21 31 42 52 63 73 80"), known), "");
  EXPECT_EQ(name_mistakes(printing("11 21 31 42 52 62 73 81"), known), "");
}

TEST(Likeness, AShortcutKeepsNumbersBetweenRightAndKnown) {
  Behaviours answers;
  for (const Trial& trial : trials_printing({"", "", "", ""})) {
    answers.push_back(answer_behaviour(trial));
  }
  const auto overlap = [&](const char* own) {
    return overlap_within(answers, printing(own), printing("15 25 35 45"));
  };
  EXPECT_EQ(overlap("10 25 35 45"), Overlap::large);
  EXPECT_EQ(overlap("12 22 35 45"), Overlap::small);
  EXPECT_EQ(overlap("16 25 35 45"), std::nullopt);
}

TEST(Symptoms, TellLetterCaseAndPunctuation) {
  const auto said = [](const char* expected, const char* actual) {
    return general_diagnosis({{"", expected, actual, {.verdict = Verdict::WA}}});
  };
  EXPECT_TRUE(contains(said("Leap Year", "Leap year"), "capital"));
  EXPECT_TRUE(contains(said("It is 1.5.", "It is 1.5"), "punctuation"));
  EXPECT_EQ(said("1.5", "15"), "");
  EXPECT_EQ(said("#.", "#"), "");
}

}  // namespace
}  // namespace gauntlet::explain
