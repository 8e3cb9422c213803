#include <gtest/gtest.h>

#include <random>

#include "compile/plain_words.hpp"
#include "compile/quirks/c_quirks.hpp"
#include "compile/quirks/c_repairs.hpp"
#include "compile/quirks/java_quirks.hpp"
#include "compile/quirks/text_quirks.hpp"
#include "source/code.hpp"

namespace gauntlet::compile {
namespace {

Draft draft_of(const std::string& name, const std::string& text) {
  return {.sources = {.files = {{name, text}}}, .units = {name}};
}

std::string tolerated(const std::string& source) {
  Draft draft = draft_of("a.cpp", source);
  tolerate_c_mains(draft);
  tolerate_c_habits(draft, false);
  return draft.sources.files.at("a.cpp");
}

TEST(CHabits, RewriteOnlyMicrosoftFormats) {
  EXPECT_EQ(tolerated(R"("%-5I64d %I64u%I32x %%I64d I64d %")"), R"("%-5lld %llu%x %%I64d I64d %")");
}

TEST(CHabits, LeaveOtherStreamsAndOtherMainsAlone) {
  for (const char* source :
       {R"(freopen("log", "w", stderr);)", R"(freopen(NULL, "rb", stdin);)",
        "struct A { void main() {} };", "int\nmain() {}", "signed main() {}"}) {
    EXPECT_EQ(tolerated(source), source);
  }
}

TEST(Java, FindsTheClassWithMain) {
  const auto mains = [](const std::string& source) {
    Draft draft = draft_of("x.java", source);
    return join(arrange_java(draft), " ");
  };
  const std::string method = " public static void main(String a[]) {} ";
  EXPECT_EQ(mains("package a . b; class C {" + method + "}"), "a.b.C");
  EXPECT_EQ(mains("class C { Object o = C.class; static class D {" + method + "} }"), "C$D");
  EXPECT_EQ(mains("class T {" + method + "} public class P {" + method + "}"), "P");
  EXPECT_EQ(mains("class T {" + method + "} class x {" + method + "}"), "x");
  EXPECT_EQ(mains("class C { static void main(int n) {} /*" + method + "*/ }"), "");
}

TEST(Quirks, SurviveAnySourceAndKeepItsLines) {
  const std::vector<std::string> pieces = split(
      "freopen|(|)|stdin|,|\"|'|%|I64|\\|\n|\n|/*|*/|//|#|include|<|conio.h|>|if "
      "|0|else|endif|main|"
      "{|}|R\"|std::|class|public|package|input|print|open| |\xEF\xBC|；|y1|__int64",
      '|');
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    std::string source;
    for (auto i = random() % 24; i > 0; --i) source += pieces[random() % pieces.size()];
    Draft draft = draft_of("a.cpp", source);
    tolerate_c_mains(draft);
    tolerate_c_habits(draft, false);
    if (round % 8 == 0) repair_c(draft, true, "conio.h: No such file", true);
    tolerate_python_pause(draft, "a.cpp");
    const std::string& text = draft.sources.files.at("a.cpp");
    ASSERT_EQ(std::count(text.begin(), text.end(), '\n'),
              std::count(source.begin(), source.end(), '\n'))
        << source;

    Draft java = draft_of("a.java", source);
    arrange_java(java);
    ASSERT_EQ(java.sources.files.size(), 1U);
    for (const source::Syntax syntax :
         {source::Syntax::c, source::Syntax::java, source::Syntax::python}) {
      explain_compile_error(java.sources, syntax, "");
      ASSERT_LE(failure_hints(java.sources, syntax, false).size(), 2U);
    }
  }
}

}  // namespace
}  // namespace gauntlet::compile
