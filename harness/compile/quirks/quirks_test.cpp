#include <gtest/gtest.h>

#include <random>

#include "compile/beginner_errors.hpp"
#include "compile/java_classes.hpp"
#include "compile/quirks/table.hpp"

namespace gauntlet::compile {
namespace {

Draft draft_of(const std::string& name, const std::string& text) {
  static const std::vector<source::Language> languages = source::load_languages();
  return {.language = source::language_of_file(languages, name),
          .sources = {{{name, text}}, name},
          .units = {name}};
}

std::string tolerated(const std::string& source) {
  Draft draft = draft_of("a.cpp", source);
  apply_quirks(Stage::text, draft);
  apply_quirks(Stage::behaviour, draft);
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

TEST(CRepairs, MixedExtremesDependOnTheDroppedHeaderAndNotOnTheNotes) {
  const auto defines_max = [](const std::string& source) {
    Draft draft = draft_of("a.cpp", source);
    draft.note("a note that mentions windows.h");
    draft.build.messages = parse_messages(
        "a.cpp:1:1: fatal error: x.h: No such file\n"
        "a.cpp:2:1: error: no matching function for call to 'max(long, int)'\n");
    apply_quirks(Stage::errors, draft);
    return contains(draft.prelude, "auto max");
  };
  EXPECT_TRUE(defines_max("#include <Windows.h>\n"));
  EXPECT_FALSE(defines_max("#include <conio.h>\n"));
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
    apply_quirks(Stage::text, draft);
    apply_quirks(Stage::behaviour, draft);
    draft.build.messages = parse_messages("conio.h: No such file");
    if (round % 8 == 0) apply_quirks(Stage::errors, draft);
    draft.language = draft_of("a.py", "").language;
    apply_quirks(Stage::behaviour, draft);
    const std::string& text = draft.sources.files.at("a.cpp");
    ASSERT_EQ(std::count(text.begin(), text.end(), '\n'),
              std::count(source.begin(), source.end(), '\n'))
        << source;

    Draft java = draft_of("a.java", source);
    arrange_java(java);
    ASSERT_EQ(java.sources.files.size(), 1U);
    for (const char* name : {"a.c", "a.java", "a.py"}) {
      const Draft one = draft_of(name, source);
      explain_compile_error(one.sources, *one.language, {});
      ASSERT_LE(failure_hints(one.sources, *one.language, false).size(), 2U);
    }
  }
}

}  // namespace
}  // namespace gauntlet::compile
