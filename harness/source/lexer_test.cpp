#include "source/lexer.hpp"

#include <gtest/gtest.h>

#include <random>

#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

std::string tokens_of(const std::string& source, Syntax syntax) {
  std::vector<std::string> texts;
  for (const Token& token : Code(source, syntax)) texts.emplace_back(token.text);
  return join(texts, "|");
}

TEST(Lexer, TellsCodeFromCommentsAndStrings) {
  EXPECT_EQ(tokens_of("a/*\"*/\"/*\\\"\"'\"'//b\\\nc\nd", Syntax::c), "a|\"/*\\\"\"|'\"'|d");
  EXPECT_EQ(tokens_of("R\"x()\")x\" 1'0 #include <a//b>", Syntax::c),
            "R\"x()\")x\"|1'0|#|include|<a//b>");
  EXPECT_EQ(tokens_of("a//b #c\n'''\n'#'''", Syntax::python), "a|/|/|b|'''\n'#'''");
}

TEST(Lexer, KnowsTheCommentsAndStringsOfPascal) {
  EXPECT_EQ(tokens_of("a{'}(*{*)'\\'b//c\n{$R}", Syntax::pascal), "a|'\\'|b|{|$R|}");
}

TEST(Lexer, JoinsNoLineToACommentThatEndsInHalfACharacter) {
  EXPECT_EQ(tokens_of("//\x94\\\na\nb", Syntax::c), "a|b");
  EXPECT_EQ(tokens_of("//é\\\na\nb", Syntax::c), "b");
}

TEST(Lexer, LeavesOutWhatIsPlainlySwitchedOff) {
  const std::string source =
      "#define A\n#ifdef A\none\n#else\ntwo\n#endif\n#if 0\n#if B\nthree\n#endif\nfour\n#endif\n"
      "#if C\nfive\n#else\nsix\n#endif\n";
  const Code code(source, Syntax::c);
  for (const char* live : {"one", "five", "six"}) EXPECT_TRUE(code.has({live})) << live;
  for (const char* dead : {"two", "three", "four"}) EXPECT_FALSE(code.has({dead})) << dead;
}

TEST(Lexer, KeepsOperatorsAndNumbersWhole) {
  EXPECT_EQ(tokens_of("a<<=1e-9+.5f::b->c", Syntax::c), "a|<<=|1e-9|+|.5f|::|b|->|c");
}

TEST(Lexer, KnowsHowSurelyATokenIsCompiled) {
  const auto compiled = [](const std::string& before) {
    return tokenize(before + "\nx", Syntax::c).back().compiled;
  };
  EXPECT_EQ(compiled("#if 0 // off"), Compiled::never);
  EXPECT_EQ(compiled("#if 0 || A"), Compiled::maybe);
  EXPECT_EQ(compiled("#ifdef _WIN32\n#else"), Compiled::always);
  EXPECT_EQ(compiled("#if 0\n#elif A\n#else"), Compiled::maybe);
  EXPECT_EQ(compiled("#if 1\n#elif A"), Compiled::never);
  EXPECT_EQ(compiled("#if 0\n#if 1"), Compiled::never);
  EXPECT_EQ(compiled("#if defined(A)\n#ifndef B"), Compiled::maybe);
}

TEST(Lexer, LosesNothingButWhiteSpaceOfAnySource) {
  const std::vector<std::string> pieces = split(
      "a|1|e|+|.|<|>|=|\"|'|'''|\\|\n|\r| |/*|*/|//|#|include|if |0|else|endif|R\"|(|)|\xFF", '|');
  std::mt19937 random(1);
  for (int round = 0; round < 6000; ++round) {
    std::string source;
    for (auto i = random() % 24; i > 0; --i) source += pieces[random() % pieces.size()];
    std::size_t end = 0;
    std::string between;
    for (const Token& token : tokenize(source, static_cast<Syntax>(round % 3))) {
      ASSERT_TRUE(token.offset >= end && !token.text.empty()) << source;
      ASSERT_EQ(token.text, source.substr(token.offset, token.text.size())) << source;
      ASSERT_EQ(token.line, 1 + std::ranges::count(source.substr(0, token.offset), '\n')) << source;
      between += source.substr(end, token.offset - end);
      end = token.end();
    }
    ASSERT_EQ((between + source.substr(end)).find_first_not_of(" \r\n\\"), std::string::npos)
        << source;
  }
}

}  // namespace
}  // namespace gauntlet::source
