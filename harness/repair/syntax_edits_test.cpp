#include "repair/syntax_edits.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

using source::Syntax;

constexpr const char* kRightC = R"(#include <stdio.h>
int main(void) {
  int count, total = 0;
  scanf("%d", &count);
  for (int i = 0; i < count; i++) {
    total += i;
    total *= 2;
  }
  printf("%d\n", total);
  return 0;
}
)";

constexpr const char* kRightPython = R"(def twice(n):
    if n == 0:
        return 0
    total = max(n, 1) * 2
    return total
print("twice", twice(int(input())))
)";

std::vector<source::Sources> edits_after(const std::string& text, Syntax syntax,
                                         const std::string& said) {
  return syntax_edits({.files = {{"a", text}}}, syntax,
                      {.messages = compile::parse_messages(said)});
}

// Breaks a right program, and expects the first edit to bring it back.
void expect_undone(const std::string& right, Syntax syntax, const char* from, const char* to,
                   const std::string& said) {
  const auto edits = edits_after(replace_all(right, from, to), syntax, said);
  ASSERT_FALSE(edits.empty()) << to;
  EXPECT_EQ(edits.front().files.at("a"), right) << to;
}

TEST(SyntaxEdits, TheFirstEditMendsC) {
  const auto check = [](const char* from, const char* to, const char* said) {
    expect_undone(kRightC, Syntax::c, from, to, said);
  };
  check("= 0;\n", "= 0\n", "a:4:3: error: expected ',' or ';' before 'scanf'");
  check("&count)", "&count", "a:4:21: error: expected ')' before ';' token");
  check("i++)", "i++))", "a:5:35: error: expected statement before ')' token");
  check("\\n\"", "\\n", "a:9:10: error: missing terminating \" character");
  check("(\"%d\",", "(%d\",", "a:4:9: error: expected expression before '%' token");
  check("total *=", "totl *=", "a:7:5: error: 'totl' undeclared (first use in this function)");
  check("int count", "int conut", "a:4:16: error: 'count' undeclared");
  check("printf", "pritnf", "a.c:(.text+0x3): undefined reference to `pritnf'");
}

TEST(SyntaxEdits, AMissingBraceGoesWhereTheIndentationSays) {
  expect_undone(kRightC, Syntax::c, "  }\n", "  \n",
                "a:11:1: error: expected declaration or statement at end of input");
  expect_undone(kRightC, Syntax::c, "i++) {", "i++)", "a:9:10: error: expected ')' before string");
}

TEST(SyntaxEdits, TheFirstEditMendsPython) {
  const auto check = [](const char* from, const char* to, int line, const char* error) {
    expect_undone(kRightPython, Syntax::python, from, to,
                  "  File \"a\", line " + std::to_string(line) + "\n" + error);
  };
  check("== 0:", "== 0", 2, "SyntaxError: expected ':'");
  check("==", "=", 2, "SyntaxError: invalid syntax");
  check("n, 1", "n 1", 4, "SyntaxError: invalid syntax");
  check("())))", "()))", 6, "SyntaxError: '(' was never closed");
  check("return total", "retrun total", 5, "SyntaxError: invalid syntax");
  check("    return total", "     return total", 5, "IndentationError: unexpected indent");
}

TEST(SyntaxEdits, AnEditOfAnyTextChangesOneLineAndKeepsTheOthers) {
  std::mt19937 random(1);
  constexpr std::string_view kBytes = "{}()[];:,\"'\\#\n\r\t a=";
  for (int round = 0; round < 40; ++round) {
    const bool is_python = round % 2 == 0;
    std::string text = is_python ? kRightPython : kRightC;
    text.resize(1 + random() % text.size());
    for (int i = 0; i < 4; ++i) text[random() % text.size()] = kBytes[random() % kBytes.size()];
    const std::vector<std::string> before = split(text, '\n');
    const std::string said = "a:" + std::to_string(1 + random() % 8) + ":3: error: expected ';'";
    for (const auto& edit : edits_after(text, is_python ? Syntax::python : Syntax::c, said)) {
      const std::vector<std::string> after = split(edit.files.at("a"), '\n');
      ASSERT_EQ(after.size(), before.size()) << text;
      int changed = 0;
      for (std::size_t i = 0; i < after.size(); ++i) changed += after[i] != before[i] ? 1 : 0;
      EXPECT_EQ(changed, 1) << text;
    }
  }
}

}  // namespace
}  // namespace gauntlet::repair
