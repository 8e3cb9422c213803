#include <gtest/gtest.h>

#include <random>

#include "source/edits/alignment.hpp"
#include "source/edits/borrowed_edits.hpp"
#include "source/edits/text_edits.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

using Texts = std::vector<std::string>;

Texts applied(std::string_view text, const std::vector<Edit>& edits) {
  Texts texts;
  texts.reserve(edits.size());
  for (const Edit& edit : edits) texts.push_back(edited(text, edit.splices));
  return texts;
}

// The mutants of a function with this body, without the function round them.
Texts mutants_from(const std::string& body, Family family = Family::cpp) {
  const std::string head = family == Family::python ? "" : "void f() { ";
  const std::string tail = family == Family::python ? "" : " }";
  const std::string text = head + body + tail;
  Texts mutants = applied(text, mutation_edits(parse_tree(text, family)));
  for (std::string& one : mutants) {
    one = one.substr(head.size(), one.size() - head.size() - tail.size());
  }
  return mutants;
}

TEST(Mutants, ChangeComparisonsAndBounds) {
  EXPECT_EQ(mutants_from("return i<n;"), Texts({"return i<=n;"}));
  EXPECT_EQ(mutants_from("return a<b&&c>d;"),
            Texts({"return a<=b&&c>d;", "return a<b||c>d;", "return a<b&&c>=d;"}));
  EXPECT_EQ(mutants_from("return n - 1;", Family::c),
            Texts({"return n + 1;", "return n - 2;", "return n - 0;"}));
  EXPECT_EQ(mutants_from("return 1LL;"), Texts({"return 2LL;", "return 0LL;", "return 1;"}));
  EXPECT_EQ(
      mutants_from("if a < b or True: pass", Family::python),
      Texts({"if a <= b or True: pass", "if a < b and True: pass", "if a < b or False: pass"}));
}

TEST(Mutants, NarrowIntegers) {
  EXPECT_EQ(mutants_from("unsigned long long int x;"), Texts({"unsigned int x;"}));
  EXPECT_EQ(mutants_from("std::int64_t x;"), Texts({"std::int32_t x;"}));
  EXPECT_EQ(mutants_from("int x; for (int i;;) {}"), Texts({"short x; for (int i;;) {}"}));
  EXPECT_EQ(mutants_from("long x; int y;", Family::java), Texts({"int x; int y;"}));
}

TEST(Mutants, DropStatementsButNotDeclarations) {
  EXPECT_EQ(mutants_from("Node* p = f(); std::vector<T> v; v.clear(); return p;"),
            Texts({"Node* p = f(); std::vector<T> v;  return p;"}));
  EXPECT_EQ(mutants_from("if (f(x)) return; else ++x;"),
            Texts({"if (f(x)) ; else ++x;", "if (f(x)) return; else ;"}));
  EXPECT_EQ(mutants_from("auto g = [&] { h(); };"), Texts({"auto g = [&] {  };"}));
  EXPECT_EQ(mutants_from("for (a = b; c; d = e) {}"), Texts());
  EXPECT_EQ(mutants_from("import os\nwhile a:\n  f()\n", Family::python),
            Texts({"import os\nwhile a:\n  pass\n"}));
}

TEST(Mutants, LeaveAloneWhatIsNotCode) {
  for (const char* body :
       {"// a < 1\n", "/* a\n< 1 */", "\n#include <a>\n", R"(return "a < \" 1";)", "return '<';",
        "return R\"x( )\" < 1 )x\";", "map<A, vector<B>> m;", "return cout << a << b;",
        "return f(0x1F, 1e-9, .5, 017);"}) {
    EXPECT_EQ(mutants_from(body), Texts()) << body;
  }
}

// In each source, [[a|b]] stands for the mistake and its correction.
std::pair<std::string, std::string> wrong_and_right(std::string_view text) {
  std::pair<std::string, std::string> both;
  for (std::size_t open = text.find("[["); open != std::string::npos; open = text.find("[[")) {
    const std::size_t bar = text.find('|', open);
    const std::size_t close = text.find("]]", bar);
    both.first.append(text.substr(0, open)).append(text.substr(open + 2, bar - open - 2));
    both.second.append(text.substr(0, open)).append(text.substr(bar + 1, close - bar - 1));
    text.remove_prefix(close + 2);
  }
  return {both.first.append(text), both.second.append(text)};
}

TEST(RepairEdits, HoldTheUsualCorrections) {
  const std::pair<Family, const char*> mistakes[] = {
      {Family::c, "void f(int n) { for (int i = 0; i < n[[| - 1]]; i++) g(i); }"},
      {Family::c, "void f(int a, int b) { if (a [[<|<=]] b && b [[>|>=]] 0) g(); }"},
      {Family::c, "void f(int a) { if (a [[=|==]] 1) g(); }"},
      {Family::c, "void f(int a, int b) { g([[a, b|b, a]]); }"},
      {Family::c, "int f() { int n, sum[[| = 0]]; }"},
      {Family::c,
       R"(int f() { [[int|long long]] n; scanf("%[[d|lld]]", &n); printf("%[[d|lld]]", n * 2); })"},
      {Family::c, R"(int f() { int a, b; scanf("%d[[,| ]]%d", &a, &b); })"},
      {Family::c, "void f(int n) { while (n--)[[;|]] g(); }"},
      {Family::c, "void f(int n) { if (n) g(); [[|else ]]if (n > 1) h(); }"},
      {Family::c,
       "void f(int t) {\n  int s = 0;\n  while (t--) {\n    [[|s = 0;\n    ]]s += t;\n  }\n}"},
      {Family::c,
       "void f(int i, int k) { if (!on[ [[i|k]] ]) on[ [[i|k]] ] = 1; g(); on[ [[i|k]] ] = 0; }"},
      {Family::c, "int f() { struct P { int x, y; } p; return p.x + p.[[x|y]]; }"},
      {Family::c, "#define N [[100|1000]]\nint a[N];"},
      {Family::cpp, "double f(int a, int b) { return [[|(double)]]a / b; }"},
      {Family::java, R"(class A { boolean f(String s) { return [[s == "a"|s.equals("a")]]; } })"},
      {Family::java, "class A { void f() { [[int|long]] n = in.[[nextInt|nextLong]](); } }"},
      {Family::python, "def f(a):\n  total = 0\n  return [[totl|total]]\n"},
      {Family::java,
       "class A { void f() { switch (n) { case 1: g();[[| break;]] case 2: h(); } } }"},
      {Family::python, "print([[|f]]'{n}')\n"},
      {Family::python, "print(f'least: {[[max|min]](row)}')\n"},
      {Family::python, "self.sum = 0\n[[|self.]]sum += 1\n"},
      {Family::python, "print(n [[/|//]] 2)\n"},
      {Family::python, "def f(a):\n  [[print(a)|return a]]\n"},
      {Family::python, "def f(a):\n  for x in a:\n    g(x)  # why[[|\n  return len(a)]]\n"},
  };
  for (const auto& [family, text] : mistakes) {
    const auto [wrong, right] = wrong_and_right(text);
    EXPECT_TRUE(has(applied(wrong, repair_edits(parse_tree(wrong, family))), right)) << text;
  }
}

TEST(TextEdits, FollowTheAnswer) {
  const std::array<const char*, 3> rows[] = {
      {R"("[[Sum|The sum is]] %d\n")", "Sum 12\n", "The sum is 12\n"},
      {R"("[[|Area: ]]%d")", "7", "Area: 7\n"},
      {R"("%.[[2|4]]f")", "0.33", "0.3333\n"},
      {R"("[[Pass|\"100%%\"]]")", "Pass", "\"100%\""},
  };
  for (const auto& [literal, actual, expected] : rows) {
    const auto [wrong, right] =
        wrong_and_right(std::string("int f() { printf(") + literal + ", x); }");
    const Texts found =
        applied(wrong, edits_towards(parse_tree(wrong, Family::c), actual, expected));
    // A number of the answer is some other statement's work, and never goes into a text.
    EXPECT_EQ(has(found, right), !contains(right, "100")) << literal;
  }
}

TEST(BorrowedEdits, AreInTheStudentsNames) {
  const std::string lender =
      "def f(x, seq):\n  if not seq:\n    return 0\n"
      "  for i in range(len(seq)):\n    if x <= seq[i] * 7:\n      return i\n";
  for (const char* text : {"def f(v, row):\n  for k in range(len(row)):\n    if [[v < k|v <= "
                           "row[k] * 7]]:\n      return k\n",
                           "def f(v, row):\n  [[|if not row: return 0\n  ]]for k in "
                           "range(len(row)):\n    return k\n"}) {
    const auto [wrong, right] = wrong_and_right(text);
    const auto edits =
        borrowed_edits(parse_tree(wrong, Family::python), parse_tree(lender, Family::python));
    EXPECT_TRUE(has(applied(wrong, edits), right)) << text;
  }
}

TEST(BorrowedEdits, NeverCallAFunctionThatOnlyTheLenderHas) {
  const std::string wrong = "/* twice */ int main() { int a; a = 2; }";
  const std::string lender =
      "int twice(int); int main() { int b; b = twice(2); b = b * 9; } int twice(int n) { return n; "
      "}";
  const Texts found =
      applied(wrong, borrowed_edits(parse_tree(wrong, Family::c), parse_tree(lender, Family::c)));
  EXPECT_TRUE(has(found, "/* twice */ int main() { int a; a = a * 9; }"));
  for (const std::string& text : found) EXPECT_FALSE(contains(text, "twice(")) << text;
}

std::size_t naive_common_length(std::span<const std::string_view> one,
                                std::span<const std::string_view> other) {
  if (one.empty() || other.empty()) return 0;
  if (one[0] == other[0]) return 1 + naive_common_length(one.subspan(1), other.subspan(1));
  return std::max(naive_common_length(one.subspan(1), other),
                  naive_common_length(one, other.subspan(1)));
}

TEST(Alignment, IsAsLongAsTheNaiveOne) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Pieces sides[2];
    for (Pieces& side : sides) {
      for (auto length = random() % 8; length > 0; --length) {
        side.push_back(std::string_view("abc").substr(random() % 3, 1));
      }
    }
    std::vector<std::size_t> partners = align(sides[0], sides[1]);
    for (std::size_t i = 0; i < partners.size(); ++i) {
      ASSERT_TRUE(partners[i] == SIZE_MAX || sides[0][i] == sides[1][partners[i]]);
    }
    std::erase(partners, SIZE_MAX);
    ASSERT_EQ(std::ranges::adjacent_find(partners, std::greater_equal()), partners.end());
    ASSERT_EQ(partners.size(), naive_common_length(sides[0], sides[1]));
  }
}

std::string random_code(std::mt19937& random, int depth) {
  static const Texts pieces = split(
      "a~b~1~0~ ~ ~\n~\n  ~;~;~:~,~=~==~<~>~>>~+~-~*~/~&&~.~->~::~@~#~\\~\"~\"%d x\"~f\"{a}\"~'c'~ "
      "if ~ else ~ elif ~"
      " for ~ in ~ while ~ do ~ def ~ return ~ break ~ int ~ long ~ class ~ case ~ try ~ lambda "
      "~scanf~printf~print~\xFF",
      '~');
  std::string text;
  for (auto length = random() % 9; length > 0; --length) {
    const std::size_t bracket = random() % 12;
    if (bracket < 3 && depth < 4) {
      text += "([{"[bracket] + random_code(random, depth + 1) + ")]}"[bracket];
    } else {
      text += pieces[random() % pieces.size()];
    }
  }
  return text;
}

TEST(Edits, StayInsideAnySource) {
  std::mt19937 random(1);
  std::size_t seen = 0;
  for (int round = 0; round < 4000; ++round) {
    const Family family =
        std::array{Family::c, Family::cpp, Family::java, Family::python}[random() % 4];
    const std::string body = random_code(random, 0) + ";" + random_code(random, 0);
    const std::string text = family == Family::python ? body : "int f(int a, int b) {" + body + "}";
    const Tree tree = parse_tree(text, family);
    for (const auto& edits : {repair_edits(tree), mutation_edits(tree), own_text_edits(tree),
                              edits_towards(tree, "1 x", "2.5 y\n"), borrowed_edits(tree, tree)}) {
      for (const Edit& edit : edits) {
        ASSERT_LE(edit.splices.back().end(), text.size()) << text;
        ++seen;
      }
    }
  }
  EXPECT_GT(seen, 10000U);
}

TEST(Edits, RefuseDeepNestingAtOnce) {
  std::string chain = "void f() { ";
  for (int i = 0; i < 5000; ++i) chain += "if (a) g(); else ";
  EXPECT_TRUE(parse_tree(chain + "g(); }", Family::c).statements.empty());
  EXPECT_TRUE(parse_tree(std::string(5000, '(') + std::string(5000, ')'), Family::python)
                  .statements.empty());
}

}  // namespace
}  // namespace gauntlet::source
