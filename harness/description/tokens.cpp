#include "description/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

bool starts_word(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

Tokens::Tokens(std::string_view text, const Syntax& syntax, int line)
    : text_(text), syntax_(syntax), line_(line) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '#') {
    if (is_space(text[at])) {
      ++at;
      continue;
    }
    Token token{.offset = at};
    if (starts_word(text[at])) {
      token.kind = Token::Kind::word;
      while (at < text.size() && (starts_word(text[at]) || is_digit(text[at]))) ++at;
    } else if (is_digit(text[at])) {
      token.kind = Token::Kind::number;
      at = scan_number(at, token);
    } else if (text[at] == '"') {
      token.kind = Token::Kind::quoted;
      at = scan_quoted(at, token);
    } else {
      token.kind = Token::Kind::sign;
      at = scan_sign(at);
    }
    if (token.kind != Token::Kind::quoted) {
      token.text = text.substr(token.offset, at - token.offset);
    }
    tokens_.push_back(std::move(token));
  }
  tokens_.push_back({.offset = at});
}

std::size_t Tokens::scan_number(std::size_t at, Token& token) const {
  const auto has_digit_at = [&](std::size_t i) { return i < text_.size() && is_digit(text_[i]); };
  const auto append = [&](Wide& number, int digit) {
    number = number * 10 + digit;
    if (number > Wide{1} << 100) fail("this number is too large", "Values have 64 bits.");
  };
  while (has_digit_at(at)) append(token.number, text_[at++] - '0');
  if (has_digit_at(at + 1) && text_[at] == '.') {
    for (++at; has_digit_at(at); ++token.places) append(token.number, text_[at++] - '0');
  }
  if (!has_digit_at(at + 1) || text_[at] != 'e') return at;
  Wide exponent = 0;
  for (++at; has_digit_at(at);) append(exponent, text_[at++] - '0');
  for (exponent = std::min<Wide>(exponent, 200); exponent > 0; --exponent) {
    token.places > 0 ? void(--token.places) : append(token.number, 0);
  }
  return at;
}

std::size_t Tokens::scan_quoted(std::size_t at, Token& token) const {
  for (++at; at < text_.size() && text_[at] != '"'; ++at) {
    char letter = text_[at];
    if (letter == '\\') {
      letter = ++at < text_.size() ? text_[at] : ' ';
      if (!contains("\"\\t", {&letter, 1})) {
        fail("this \\ starts no known escape", R"(In quotes, write \", \\ or \t.)");
      }
      if (letter == 't') letter = '\t';
    }
    if (static_cast<unsigned char>(letter) < ' ' && letter != '\t') {
      fail("this text holds a control character", "Remove it.");
    }
    token.text += letter;
  }
  if (at == text_.size()) fail("this text has no closing quote", "End it with \".");
  return at + 1;
}

std::size_t Tokens::scan_sign(std::size_t at) const {
  const std::string_view rest = text_.substr(at);
  for (const std::string_view sign : {"..", "<=", ">=", "==", "!="}) {
    if (rest.starts_with(sign)) return at + 2;
  }
  if (contains("+-*/%^()[]<>:,~", rest.substr(0, 1))) return at + 1;
  fail(fmt::format("cannot read '{}'", printable_line(excerpt(rest, 20))),
       "Write a range as 1..9, a text in \"double quotes\", and a comparison with == or <=.");
}

const Token& Tokens::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& Tokens::take() {
  const Token& token = peek();
  ++next_;
  return token;
}

std::string Tokens::rest() const {
  return std::string(trim(text_.substr(peek().offset, tokens_.back().offset - peek().offset)));
}

bool Tokens::is(std::string_view text, std::size_t ahead) const {
  return peek(ahead).kind != Token::Kind::quoted && peek(ahead).text == text;
}

bool Tokens::accept(std::string_view text) {
  const bool found = is(text);
  if (found) ++next_;
  return found;
}

void Tokens::expect(std::string_view text, std::string_view example) {
  if (!accept(text)) fail_expecting(fmt::format("'{}'", text), example);
}

void Tokens::expect_end(std::string_view example) const {
  if (!at_end()) fail_expecting("the end of the line", example);
}

std::string Tokens::quoted(std::string_view example) {
  if (peek().kind != Token::Kind::quoted) fail_expecting("a text in quotes", example);
  if (peek().text.empty()) fail("this text is empty", "An empty line is 'blank line'.");
  return take().text;
}

int Tokens::small_number(int least, int most, std::string_view example) {
  const Token& token = peek();
  if (token.kind != Token::Kind::number || token.places > 0 || token.number < least ||
      token.number > most) {
    fail_expecting(fmt::format("a number from {} to {}", least, most), example);
  }
  return static_cast<int>(take().number);
}

void Tokens::fail(std::string cause, std::string remedy) const {
  syntax_.fail(line_, std::move(cause), std::move(remedy));
}

void Tokens::fail_expecting(std::string_view wanted, std::string_view example) const {
  const std::string found =
      at_end() ? "the end of the line" : fmt::format("'{}'", printable_line(excerpt(rest(), 30)));
  fail(fmt::format("expected {}, found {}", wanted, found),
       fmt::format("For example: {}", example));
}

}  // namespace gauntlet::description
