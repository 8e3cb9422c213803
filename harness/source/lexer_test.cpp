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
