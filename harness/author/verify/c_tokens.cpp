#include "author/verify/c_tokens.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "support/text.hpp"

namespace gauntlet::author {
namespace {

using TokenKind = CToken::Kind;

constexpr std::array<std::string_view, 24> kLongSymbols = {
    "<<=", ">>=", "<=>", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"};

// Template arguments longer than this are taken for comparisons, which keeps the scan linear.
constexpr std::size_t kLongestTemplateArguments = 64;

bool is_word_byte(char c) {
  return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

// Each of these gives the length of what `rest` starts with.

std::size_t length_through(std::string_view rest, std::string_view closing, std::size_t from) {
  const std::size_t found = rest.find(closing, from);
  return found == std::string_view::npos ? rest.size() : found + closing.size();
}

// A backslash takes the next character with it, a line end included.
std::size_t escaped_length(std::string_view rest, char closing) {
  std::size_t length = 1;
  while (length < rest.size() && rest[length] != closing && rest[length] != '\n') {
    if (rest[length] == '\\') length += rest.substr(length + 1).starts_with("\r\n") ? 2 : 1;
    ++length;
  }
  return std::min(length + 1, rest.size());
}

std::size_t skipped_length(std::string_view rest) {
  if (is_space(rest[0])) return 1;
  if (rest.starts_with("/*")) return length_through(rest, "*/", 2);
  return rest.starts_with("//") || rest[0] == '#' ? escaped_length(rest, '\n') : 0;
}

std::size_t number_length(std::string_view rest) {
  std::size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool exponent_sign =
        (c == '+' || c == '-') && contains("eEpP", rest.substr(length - 1, 1));
    if (!is_word_byte(c) && c != '.' && c != '\'' && !exponent_sign) break;
  }
  return length;
}

CToken next_c_token(std::string_view rest, std::size_t offset) {
  const auto token = [&](TokenKind kind, std::size_t length) {
    return CToken{kind, rest.substr(0, length), offset};
  };
  if (rest[0] == '"' || rest[0] == '\'') {
    return token(TokenKind::literal, escaped_length(rest, rest[0]));
  }
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return token(TokenKind::number, number_length(rest));
  }
  if (rest.starts_with("R\"")) {
    const std::string delimiter(rest.substr(2, std::min(rest.find('('), rest.size()) - 2));
    return token(TokenKind::literal, length_through(rest, ')' + delimiter + '"', 2));
  }
  if (is_word_byte(rest[0])) {
    const auto* const stop = std::find_if_not(rest.begin(), rest.end(), is_word_byte);
    return token(TokenKind::word, static_cast<std::size_t>(stop - rest.begin()));
  }
  const auto* const symbol = std::find_if(kLongSymbols.begin(), kLongSymbols.end(),
                                          [&](std::string_view s) { return rest.starts_with(s); });
  return token(TokenKind::symbol, symbol == kLongSymbols.end() ? 1 : symbol->size());
}

// Marks the brackets of the template arguments that open at `first`, if that is what they are.
void mark_angles(std::vector<CToken>& tokens, std::size_t first) {
  std::vector<std::size_t> brackets;
  int depth = 0;
  int parentheses = 0;
  for (std::size_t i = first; i < tokens.size() && i < first + kLongestTemplateArguments; ++i) {
    const std::string_view text = tokens[i].text;
    parentheses += static_cast<int>(text == "(") - static_cast<int>(text == ")");
    if (parentheses < 0 || text == ";" || text == "{" || text == "&&" || text == "||" ||
        text == "?") {
      return;
    }
    if (parentheses > 0 || (text != "<" && text != ">" && text != ">>")) continue;
    brackets.push_back(i);
    depth += text == "<" ? 1 : -static_cast<int>(text.size());
    if (depth > 0) continue;
    if (depth == 0) {
      for (const std::size_t bracket : brackets) tokens[bracket].kind = TokenKind::angle;
    }
    return;
  }
}

}  // namespace

std::vector<CToken> c_tokens(std::string_view source) {
  std::vector<CToken> tokens;
  std::size_t offset = source.size() - without_bom(source).size();
  while (offset < source.size()) {
    const std::string_view rest = source.substr(offset);
    const std::size_t skipped = skipped_length(rest);
    if (skipped == 0) tokens.push_back(next_c_token(rest, offset));
    offset = skipped == 0 ? tokens.back().end() : offset + skipped;
  }
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].text == "<" && tokens[i - 1].kind == TokenKind::word) mark_angles(tokens, i);
  }
  return tokens;
}

}  // namespace gauntlet::author
