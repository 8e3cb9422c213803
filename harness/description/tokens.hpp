// The words, numbers, quoted texts and signs of one line of a description.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "description/syntax.hpp"

namespace gauntlet::description {

struct Token {
  enum class Kind : std::uint8_t { word, number, quoted, sign, end };

  Kind kind = Kind::end;
  std::string text;
  std::size_t offset = 0;  // in the line
  Wide number = 0;         // without its point
  int places = 0;          // after its point
};

// Every fault is an InputError at this line.
class Tokens {
 public:
  Tokens(std::string_view text, const Syntax& syntax, int line);

  int line() const { return line_; }
  const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  bool at_end() const { return peek().kind == Token::Kind::end; }
  // The line from the next token on, without its comment.
  std::string rest() const;

  // These are for a word or a sign.
  bool is(std::string_view text, std::size_t ahead = 0) const;
  bool accept(std::string_view text);
  void expect(std::string_view text, std::string_view example);
  void expect_end(std::string_view example) const;

  std::string quoted(std::string_view example);
  int small_number(int least, int most, std::string_view example);

  [[noreturn]] void fail(std::string cause, std::string remedy) const;
  // "expected WANTED, found ...", with the example as the remedy.
  [[noreturn]] void fail_expecting(std::string_view wanted, std::string_view example) const;

 private:
  std::size_t scan_number(std::size_t at, Token& token) const;
  std::size_t scan_quoted(std::size_t at, Token& token) const;
  std::size_t scan_sign(std::size_t at) const;

  std::string_view text_;
  const Syntax& syntax_;
  int line_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace gauntlet::description
