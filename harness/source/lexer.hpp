// The one lexer for students' and teachers' programs. It accepts any bytes and never fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gauntlet::source {

// The rules for comments and literals. `java` also serves for the languages that have no rules of
// their own here, because most of them write comments and strings as Java does.
enum class Syntax : std::uint8_t { c, java, python, pascal };

// Whether the C preprocessor passes a token to the compiler, as far as its own file shows.
enum class Compiled : std::uint8_t { never, maybe, always };

struct Token {
  enum class Kind : std::uint8_t {
    word,     // a name or a keyword
    number,   // with its suffix and exponent: 1e-9, 10LL
    literal,  // a string or a character, with its quotes
    symbol,   // a bracket, a punctuation mark or a whole operator: <<=
    header,   // the <name> or "name" of an #include
    comment,
  };

  Kind kind = Kind::symbol;
  std::string_view text;
  std::size_t offset = 0;
  int line = 0;
  bool in_directive = false;  // on a line of the C preprocessor
  Compiled compiled = Compiled::always;

  std::size_t end() const { return offset + text.size(); }
  // The text of a literal or a header without its first and last character.
  std::string_view unquoted() const { return text.substr(1, text.size() - 2); }
};

// All tokens in their order. They point into `source`. Only white space, a byte order mark and the
// backslashes that join lines lie between them.
std::vector<Token> tokenize(std::string_view source, Syntax syntax);

// Whether the two are the halves of `//`, `**=` or the like, which `tokenize` splits.
bool are_one_python_operator(const Token& first, const Token& second);

}  // namespace gauntlet::source
