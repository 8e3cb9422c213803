#include "author/verify/source_edits.hpp"

#include <gtest/gtest.h>

#include <random>

#include "source/lexer.hpp"

namespace gauntlet::author {
namespace {

using Texts = std::vector<std::string>;

Texts mutants_from(std::string_view source) {
  Texts mutants;
  for (const SourceEdit& edit : source_edits(source)) mutants.push_back(edited(source, edit));
  return mutants;
}

TEST(SourceEdits, ChangeComparisonsAndBounds) {
  EXPECT_EQ(mutants_from("i<n"), Texts({"i<=n"}));
  EXPECT_EQ(mutants_from("a<b&&c>d"), Texts({"a<=b&&c>d", "a<b||c>d", "a<b&&c>=d"}));
  EXPECT_EQ(mutants_from("n - 1"), Texts({"n + 1", "n - 2", "n - 0"}));
  EXPECT_EQ(mutants_from("1LL"), Texts({"2LL", "0LL", "1"}));
}

TEST(SourceEdits, NarrowIntegers) {
  EXPECT_EQ(mutants_from("unsigned long long int x"), Texts({"unsigned int x"}));
  EXPECT_EQ(mutants_from("std::int64_t x"), Texts({"std::int32_t x"}));
  EXPECT_EQ(mutants_from("int main(int n) { int x; }"), Texts({"int main(int n) { short x; }"}));
}

TEST(SourceEdits, DropStatementsButNotDeclarations) {
  EXPECT_EQ(mutants_from("{ Node* p = f(); std::vector<T> v; v.clear(); return p; }"),
            Texts({"{ Node* p = f(); std::vector<T> v; ; return p; }"}));
  EXPECT_EQ(mutants_from("{ if (f(x)) return; else ++x; }"),
            Texts({"{ if (f(x)) ; else ++x; }", "{ if (f(x)) return; else ; }"}));
  EXPECT_EQ(mutants_from("{ for (a = b; c; d = e) {} }"), Texts());
}

TEST(SourceEdits, LeaveAloneWhatIsNotCode) {
  for (const char* source :
       {"// a < 1", "/* a\n< 1 */", "#include <a>\n", "#define A \\\r\n 1\n", R"("a < \" 1")",
        "'<'", "R\"x( )\" < 1 )x\"", "map<A, vector<B>> m", "cout << a << b", "0x1F 1e-9 .5 017"}) {
    EXPECT_EQ(mutants_from(source), Texts()) << source;
  }
}

TEST(SourceEdits, AreDescribedByLineAndColumn) {
  const std::string source = "f();\r\n  while (a < b) {\r\n";
  const SourceChange change = describe_edit(source, source_edits(source).at(0));
  EXPECT_EQ(change.line, 2);
  EXPECT_EQ(change.column, 12);
  EXPECT_EQ(change.description, "`<` becomes `<=`");
  EXPECT_EQ(change.before, "while (a < b) {");
  EXPECT_EQ(change.after, "while (a <= b) {");
}

TEST(SourceEdits, StayInsideAnySource) {
  const Texts pieces = {"<", ">", ">>", "(", ")",  "{",    "}",   ";",  "\"", "'", "\\", "\n",
                        "R", "#", "/",  "*", "::", "long", "int", "if", "1",  "e", " ",  "\xFF"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string source;
    for (auto length = random() % 30; length > 0; --length) {
      source += pieces[random() % pieces.size()];
    }
    std::size_t end = 0;
    for (const source::Token& token : source::tokenize(source, source::Syntax::c)) {
      ASSERT_TRUE(token.offset >= end && !token.text.empty()) << source;
      end = token.end();
    }
    ASSERT_LE(end, source.size());
    for (const std::string& mutant : mutants_from(source)) ASSERT_NE(mutant, source);
  }
}

}  // namespace
}  // namespace gauntlet::author
