// Tests of what students and teachers see of a fix.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "render/details.hpp"
#include "render/edit_changes.hpp"
#include "render/examples_test.hpp"
#include "render/fix_words.hpp"
#include "render/for_student.hpp"
#include "render/mistakes.hpp"
#include "render/yaml_report.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

LineEdit edit_from(std::string before, std::string after, std::string file = "sum.c") {
  return {{std::move(file), 7}, std::move(before), std::move(after)};
}

Result fixed_by(const std::vector<LineEdit>& edits, Hints hints = Hints::line) {
  return {.problem = "sum",
          .language = "c",
          .verdict = Verdict::WA,
          .grade = awarded_grade(0, 100),
          .fix = Fix{edits.front(), 77.5, {edits.begin() + 1, edits.end()}, "OVERRIDE"},
          .hints = hints};
}

TEST(Hints, AStudentGetsAnEditOnlyIfItIsTheirOwnAndTheTeacherAllowsIt) {
  for (const Hints hints : {Hints::none, Hints::line, Hints::fix}) {
    for (std::size_t origin = 0; origin < names_of(EditOrigin{}).size(); ++origin) {
      LineEdit edit = edit_from("x = 1;", "x = SECRET;");
      edit.kind = EditKind::borrowed;
      edit.origin = static_cast<EditOrigin>(origin);
      const Result shown = for_student(fixed_by({edit, edit}, hints));
      const std::string yaml = to_yaml({.results = {shown}});
      EXPECT_EQ(contains(pack(shown), "SECRET"), hints == Hints::fix && origin == 0) << yaml;
      EXPECT_EQ(contains(yaml, "line: 7"), hints != Hints::none) << yaml;
      for (const char* const never : {"kind", "origin", "77.5", "OVERRIDE"}) {
        EXPECT_FALSE(contains(yaml, never)) << yaml;
      }
      // The student's report can be read, and a second filter neither adds nor loses anything.
      EXPECT_EQ(pack(for_student(parse_report(yaml, "").results.at(0))), pack(shown)) << yaml;
    }
  }
}

TEST(Hints, ALineThatIsAddedIsCalledMissing) {
  const Result whole = fixed_by({edit_from("  sum += x;", "  sum = 0;\n  sum += x;")});
  EXPECT_EQ(describe_fix(for_student(for_student(whole))),
            "where to look: with a small change here, the program passes the test cases\n"
            "  sum.c, line 7: something is missing near this line\n"
            "    sum += x;\n");
  EXPECT_TRUE(contains(describe_fix(whole), "  + sum = 0;\n    sum += x;\n"));
}

TEST(Hints, ASuspectIsOnlyLikely) {
  Result whole{.verdict = Verdict::WA, .suspect = SourceLine{"a.py", 3}};
  EXPECT_EQ(describe_submission(for_student(whole)),
            "suspect: the mistake is likely on this line\n  a.py, line 3\n");
  whole.sources = {{.name = "a.py", .text = "n = 1\nif n:\n  print(n)\n"}};
  EXPECT_TRUE(describe_submission(for_student(whole)).ends_with("line 3\n    print(n)\n"));
  whole.hints = Hints::none;
  EXPECT_EQ(describe_submission(for_student(whole)), "");
}

TEST(Hints, NothingIsToldWhileAGroupIsWithheld) {
  const Result plain = result_with_every_reveal();
  Result hinted = plain;
  hinted.fix = Fix{edit_from("a", "b")};
  hinted.suspect = SourceLine{"sum.c", 1};
  EXPECT_EQ(pack(for_student(hinted, Stage::provisional)),
            pack(for_student(plain, Stage::provisional)));
  EXPECT_TRUE(for_student(hinted).fix);
  hinted.groups.pop_back();
  EXPECT_TRUE(for_student(hinted, Stage::provisional).fix);
}

TEST(FixWords, TheTeacherSeesTheChangedPartsMarked) {
  LineEdit edit = edit_from("\tint n; scanf(\"数%d\", &n);", "\tlong n; scanf(\"数%ld\", &n);");
  edit.origin = EditOrigin::classmate;
  EXPECT_EQ(describe_fix(fixed_by({edit})),
            "fix: with this edit, the program passes the test cases and would earn 77.5/100\n"
            "  sum.c, line 7: from a classmate's program, so students never see this edit\n"
            "  - int n; scanf(\"数%d\", &n);\n"
            "    ^^^             ^^\n"
            "  + long n; scanf(\"数%ld\", &n);\n"
            "    ^^^^             ^^^\n"
            "  To give that score, add this to 'overrides' in the assignment:\n"
            "  OVERRIDE\n");
}

TEST(FixWords, AChangeInTheMiddleOfAHugeLineIsShown) {
  const std::string filler = replace_all(std::string(100'000, 'x'), "x", "字;");
  const std::string text =
      describe_fix(fixed_by({edit_from(filler + "a < b;" + filler, filler + "a <= b;" + filler)}));
  EXPECT_TRUE(contains(text, "字;a <= b;字")) << text;
  EXPECT_LT(text.size(), 1500);
  EXPECT_FALSE(contains(text, "\\x"));
}

TEST(FixWords, AnyBytesStayIndentedText) {
  std::mt19937 random(3);
  for (int round = 0; round < 2000; ++round) {
    const auto text = [&] { return awkward_text(random, false) + awkward_text(random, false); };
    const Result result = fixed_by({edit_from(text(), text(), text())});
    const std::string shown = describe_fix(result);
    ASSERT_EQ(printable(shown), shown);
    for (const std::string& line : split_lines(shown)) {
      ASSERT_TRUE(line.starts_with("  ") || line.starts_with("fix: ")) << shown;
    }
  }
}

TEST(EditChanges, WhatIsNotMarkedIsTheSameOnBothSides) {
  std::mt19937 random(5);
  const auto line = [&] {
    std::string text;
    for (auto count = random() % 9; count > 0; --count) (text += "ab<(;1"[random() % 6]) += ' ';
    return text;
  };
  for (int round = 0; round < 3000; ++round) {
    const LineEdit edit = edit_from(line(), line());
    LineEdit rest = edit;
    for (const Change& change : changes_of(edit, source::Family::c)) {
      for (auto at = change.removed.begin; at < change.removed.end; ++at) rest.before.at(at) = ' ';
      for (auto at = change.added.begin; at < change.added.end; ++at) rest.after.at(at) = ' ';
    }
    ASSERT_EQ(replace_all(rest.before, " ", ""), replace_all(rest.after, " ", ""))
        << edit.before << " to " << edit.after;
  }
}

// Returns each mistake of a class with these results as "label: students".
std::vector<std::string> clusters_of(const std::vector<Result>& results) {
  ClassRecord course{.problems = {{"sum"}}};
  course.students.resize(results.size());
  std::vector<std::string> clusters;
  for (const Mistake& mistake : mistakes_of({.results = results}, course)) {
    clusters.push_back(mistake.label + ":");
    for (const std::size_t student : mistake.students) clusters.back() += std::to_string(student);
  }
  return clusters;
}

TEST(Mistakes, AnOperatorOrAPairOfBracketsIsNamedWhole) {
  const std::vector<std::string> clusters = clusters_of({
      fixed_by({edit_from("x = a / 2", "x = a // 2", "a.py")}),
      fixed_by({edit_from("best = 0;", "best = a[0];")}),
      fixed_by({edit_from("x /= 2", "x //= 2", "a.py")}),
  });
  EXPECT_EQ(
      std::set(clusters.begin(), clusters.end()),
      (std::set<std::string>{"Fix: `/` to `//`:0", "Fix: add `a[`:1", "Fix: `/=` to `//=`:2"}));
}

TEST(Mistakes, FixesThatDifferOnlyInNamesAndSpacingGoTogether) {
  const std::vector<std::string> clusters = clusters_of({
      fixed_by({edit_from("for (i = 1; i < n; i++) {", "for (i = 1; i <= n; i++) {")}),
      fixed_by({edit_from("  while (k) <f(x):", "  while (k) <=f(x):", "a.py")}),
      fixed_by({edit_from("if (a < b) x();", "if (a <= b) x();")}),
      fixed_by({edit_from("for (;;) y = a < b;", "for (;;) y = a <= b;")}),
      fixed_by({edit_from("int sum = 0;", "long long sum = 0;")}),
      fixed_by({edit_from("int a;", "long long a;"), edit_from("int b", "long  long b")}),
      fixed_by({edit_from("printf(\"here\");", "")}),
      fixed_by({edit_from("cout << f(x) << endl;", "")}),
      fixed_by({edit_from("f();", "sum = 0;\nf();")}),
      fixed_by({edit_from("g();", "g();\n  total=0;")}),
      fixed_by({edit_from("x = min(a, b);", "x = max(a, b);")}),
      fixed_by({edit_from("x = abs(a + b);", "x = a + b;")}),
      {.verdict = Verdict::WA, .diagnosis = "Off by one."},
      fixed_by({edit_from("x = sin(a);", "x = cos(a);")}),
      {.verdict = Verdict::AC},
  });
  EXPECT_EQ(
      std::set(clusters.begin(), clusters.end()),
      (std::set<std::string>{"Fix: `<` to `<=` in a loop's bound:01",
                             "Fix: `<` to `<=` in a condition:2", "Fix: `<` to `<=`:3",
                             "Fix: `int` to `long long`:45", "Fix: drop a line that prints:67",
                             "Fix: add `sum = 0;`:89", "Fix: `min` to `max`:10",
                             "Fix: drop `abs(`:11", "Off by one.:12", "Fix: `sin` to `cos`:13"}));
}

}  // namespace
}  // namespace gauntlet::render
