#include "compile/header_names.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gauntlet::compile {
namespace {

using Headers = std::vector<std::string>;

// Made-up headers, as the preprocessor prints them. <left> and <right> share <tree>.
constexpr std::string_view kListing = R"(# 1 "all.h"
#define __cplusplus 202002L
#include <base>
# 1 "/usr/include/base" 1 3
namespace std __attribute__((visibility("default"))) {
  template <class C> class basic_pipe;
  typedef basic_pipe<char> pipe_t;
  using short_pipe = pipe_t;
  template <class C> using line = C;
  struct text { int size(); };
  int larger(int a, int b);
}
# 2 "all.h" 2
#include <left>
# 1 "/usr/include/left" 1 3
#include <tree>
# 1 "/usr/include/tree" 1 3
namespace std { struct node {}; }
# 2 "/usr/include/left" 2 3
#define HALF 0.5
extern "C" { enum { kUp, kDown = 2 }; void (*handler)(int); extern int y1 __asm__("y"); }
namespace std {
  template <class C> class basic_pipe { int inner; };
  inline text larger(text one, text other) { int local = 0; return one; }
  int text::size() { return 0; }
  template <class C> struct rope : base<text, C> {};
  namespace views {}
  using ::y1;
}
# 3 "all.h" 2
#include <right>
# 1 "/usr/include/right" 1 3
#include <tree>
# 4 "all.h" 2
)";

TEST(HeaderNames, ANameOfAnotherHeaderIsNoticed) {
  const HeaderNames names(kListing);
  for (const char* code : {"HALF", "kUp", "kDown", "handler", "y1", "larger", "pipe_t", "views",
                           "short_pipe", "std::node", "auto f() -> node"}) {
    EXPECT_TRUE(names.could_notice_others({"base"}, code)) << code;
    EXPECT_FALSE(names.could_notice_others({"left", "base"}, code)) << code;
  }
}

TEST(HeaderNames, OtherWordsAreNot) {
  const HeaderNames names(kListing);
  for (const char* code : {"using namespace std;", "text line size inner local one", "a.larger()",
                           "\"larger\" // larger", "__cplusplus", "#define N 5"}) {
    EXPECT_FALSE(names.could_notice_others({"base"}, code)) << code;
  }
  EXPECT_FALSE(names.could_notice_others({"base", "right"}, "node"));
  EXPECT_TRUE(HeaderNames(kListing, "tree").could_notice_others({"base", "right"}, "node"));
}

TEST(HeaderNames, CodeThatMayHideANameIsInDoubt) {
  const HeaderNames names(kListing);
  for (const char* code : {"lar\\\nger", "lar\\ \r\nger", "#define L lar##ger", "%:include <a>",
                           "# /**/ include \"own.h\"", "#include_next <a>", "#import <a>"}) {
    EXPECT_TRUE(names.could_notice_others({"base"}, code)) << code;
  }
}

TEST(HeaderNames, AnyPiecesOfAListingCanBeRead) {
  std::mt19937 chance(1);
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int i = 0; i < 8; ++i) text += kListing.substr(chance() % kListing.size(), chance() % 90);
    EXPECT_FALSE(HeaderNames(text).could_notice_others({"left"}, "absent")) << text;
    EXPECT_TRUE(text.ends_with(leading_includes(text).rest)) << text;
  }
}

TEST(LeadingIncludes, EndAtAnythingThatCouldChangeAHeader) {
  const std::string start = "\xEF\xBB\xBF/* a */\r\n#include<map> // b\r\n";
  const std::string both = start + " # include <iostream>\nint a;";
  EXPECT_EQ(leading_includes(both).headers, (Headers{"map", "iostream"}));
  EXPECT_EQ(leading_includes(both).rest, "\nint a;");
  for (const char* between : {"#define A\n", "#pragma once\n", "int a;\n", "#include \"set\"\n",
                              "#include <ctype.h>\n", "#if 0\n", "// \\ \n", "#include <set> "}) {
    EXPECT_EQ(leading_includes(start + between + "#include <iostream>\n").headers, Headers{"map"})
        << between;
  }
}

}  // namespace
}  // namespace gauntlet::compile
