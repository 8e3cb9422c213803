#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "judge/unit/c/includes.hpp"
#include "judge/unit/c/makefile_flags.hpp"
#include "judge/unit/c/missing_code.hpp"
#include "judge/unit/c/plain_tests.hpp"
#include "judge/unit/c/written_tests.hpp"

namespace gauntlet::judge::c_tests {
namespace {

using Texts = std::vector<std::string>;

WrittenTests written_in(const std::string& text, Framework framework) {
  return find_written_tests(source::Code(text, source::Syntax::c), kit_of(framework));
}

Texts names_of_tests(const std::string& text, Framework framework) {
  Texts names;
  for (const WrittenTest& test : written_in(text, framework).tests) names.push_back(test.name);
  return names;
}

TEST(WrittenTests, HaveTheNamesThatTheirRunnersGive) {
  EXPECT_EQ(
      names_of_tests("namespace { TEST_F(A, B) {} }\n// TEST(A, C) {}\nTEST(A, DISABLED_D) {}",
                     Framework::googletest),
      (Texts{"A.B", ""}));
  EXPECT_EQ(names_of_tests(R"(TEST_CASE(" a" "b ", "[x]") {} CATCH_SCENARIO("c") {}
                              TEST_CASE_METHOD(F, "d") {} TEST_CASE("e", "[.slow]") {})",
                           Framework::catch2),
            (Texts{"ab", "Scenario: c", "d", ""}));
}

TEST(WrittenTests, AreUnclearWhereOnlyTheCompilerKnows) {
  for (const char* text :
       {"\n#define MINE(x) TEST_CASE(x)", "#ifdef PART\nTEST_CASE(\"a\") {}\n#endif",
        "\nTEST_CASE(kName) {}", "\nTEMPLATE_TEST_CASE(\"a\", \"\", int) {}",
        "\nTEST_CASE(\"a\\x41\") {}"}) {
    EXPECT_EQ(first_unclear_line(text, kit_of(Framework::catch2)), 2) << text;
  }
  EXPECT_EQ(written_in("TEST_SUITE(\"s\" * doctest::skip()) {}", Framework::doctest).unclear_line,
            1);
}

TEST(WrittenTests, AreClearBesideOtherConditions) {
  const char* const text =
      "#ifndef N\n#define N 1\n#endif\nTEST(A, B) {}\n#if 0\nTEST(A, C) {}\n#endif";
  EXPECT_EQ(first_unclear_line(text, kit_of(Framework::googletest)), 0);
  EXPECT_EQ(names_of_tests(text, Framework::googletest), Texts{"A.B"});
}

TEST(WrittenTests, KeepAnyPrintableName) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string name = "a";
    std::string literal = "a";
    for (int i = 0; i < 12; ++i) {
      name += static_cast<char>('!' + random() % 94);
      literal += contains("\\\"", name.substr(name.size() - 1)) ? "\\" : "";
      literal += name.back();
    }
    EXPECT_EQ(names_of_tests("TEST_CASE(\"" + literal + "\") {}", Framework::doctest), Texts{name});
  }
}

TEST(WrittenTests, LieWithinAnyText) {
  const Texts pieces = {"TEST", "TEST_CASE", "void test_a", "main", "(", ")", "{", "}",
                        ",",    "\"",        "\"a\"",       "\n#",  ";", " ", "\\"};
  std::mt19937 random(2);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (int i = 0; i < 14; ++i) text += pieces[random() % pieces.size()];
    const source::Code code(text, source::Syntax::c);
    for (const Kit& kit : kits()) {
      for (const WrittenTest& test : find_written_tests(code, kit).tests) {
        EXPECT_TRUE(test.head < test.open && test.open < test.close && test.close < code.size());
      }
    }
  }
}

TEST(PlainTests, AreFunctionsOnlyIfMainDoesNothingElse) {
  const auto offered = [](const std::string& main) {
    return offered_tests({{{"t.c", "void test_a(void) {} void testB() {}\n" + main}}});
  };
  EXPECT_EQ(offered(""), "t.c\ttest_a\nt.c\ttestB\n");
  EXPECT_EQ(offered("int main() { testB(); std::cout << \"ok\" << std::endl; }"), "t.c\ttestB\n");
  for (const char* body : {"test_a(); return failures;", "prepare(); test_a();", "RUN(test_a);",
                           "test_a(); printf(\"%d\", check());", "if (x) test_a();"}) {
    EXPECT_EQ(offered(fmt::format("int main() {{ {} }}", body)), "t.c\tt\n") << body;
  }
}

TEST(Includes, LeadOnlyToTheFilesThatAreNamed) {
  const source::Sources all{
      {{"t.cpp", "#ifdef PART\n#include \"a.h\"\n#endif\n// #include \"c.h\""},
       {"lib/a.h", "#include <b.tpp>"},
       {"b.tpp", "#include \"a.h\""},
       {"c.h", "#include CHOSEN"}}};
  EXPECT_EQ(reached_from({"t.cpp"}, all).files.size(), 3U);
  EXPECT_EQ(reached_from({"c.h"}, all).files.size(), 4U);
}

TEST(Includes, FindAFileInAnotherFolder) {
  const auto found = [](const std::string& line) {
    return with_found_includes("tests/t.cpp", line, kit_of(Framework::catch2), {"a.h", "time.h"});
  };
  EXPECT_EQ(found("#include \"../src/a.h\""), "#include \"../a.h\"");
  EXPECT_EQ(found("#include \"sys/time.h\""), "#include \"sys/time.h\"");
  EXPECT_EQ(found("#include \"../lib/catch.hpp\""), "#include <gauntlet_framework.h>");
}

TEST(MakefileFlags, AreThoseForTheStudentsFiles) {
  const auto rule = rule_in_commands(
      "gcc -Wall -Werror --std=c99 \\\n -D SIZE=3 -c list.c\nar rcs liblist.a list.o\n"
      "g++ -Wshadow -std=c++17 t.cc -llist -l gtest -l m -o t\n./t",
      {"list.c"});
  ASSERT_TRUE(rule);
  EXPECT_EQ(rule->flags, (Texts{"-O0", "-std=c++17", "-Wall", "-Werror", "-std=c99", "-DSIZE=3"}));
  EXPECT_EQ(rule->link, Texts{"-lm"});
  EXPECT_FALSE(rule_in_commands("make: *** No rule to make target 'a.c'.", {}));
}

TEST(MissingCode, IsOnlyWhatTheTeacherCalls) {
  const compile::Assembly assembly{.provided = {{{"t.cpp", "int n = total + s.pop();"}}}};
  const auto said = [](const Texts& names) {
    return "a.o: undefined reference to `" + join(names, "'\na.o: undefined reference to `") + "'";
  };
  const std::string plain = said({"Stack<int>::pop()", "total", "prinft", "vtable for Stack"});
  const MissingFunctions missing = find_missing_functions(
      plain, said({"_ZN5StackIiE3popEv", "total", "prinft", "_ZTV5Stack"}), plain, assembly);
  ASSERT_EQ(missing.size(), 1U);
  EXPECT_EQ(missing.begin()->first, "_ZN5StackIiE3popEv");
}

}  // namespace
}  // namespace gauntlet::judge::c_tests
