#include "source/code.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::source {

Code::Code(std::string_view source, Syntax syntax)
    : source_(source), tokens_(tokenize(source, syntax)) {
  std::erase_if(tokens_, [](const Token& token) {
    return token.kind == Token::Kind::comment || token.compiled == Compiled::never;
  });
}

const Token& Code::operator[](std::size_t index) const {
  static constexpr Token kNothing;
  return index < tokens_.size() ? tokens_[index] : kNothing;
}

bool Code::reads(std::size_t index, std::initializer_list<std::string_view> texts) const {
  return std::ranges::all_of(texts,
                             [&](std::string_view text) { return (*this)[index++].text == text; });
}

bool Code::has(std::initializer_list<std::string_view> texts) const {
  for (std::size_t i = 0; i < size(); ++i) {
    if (reads(i, texts)) return true;
  }
  return false;
}

bool Code::is_any(std::size_t index, std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, (*this)[index].text) != texts.end();
}

bool Code::defines_function(std::size_t index) const {
  return reads(index + 1, {"("}) && reads(closing(index + 1) + 1, {"{"});
}

std::size_t Code::closing(std::size_t index) const {
  for (int depth = 0; index < size(); ++index) {
    if (tokens_[index].kind != Token::Kind::symbol) continue;
    if (contains("([{", tokens_[index].text)) ++depth;
    if (contains(")]}", tokens_[index].text) && --depth <= 0) return index;
  }
  return size();
}

void Code::replace(std::size_t first, std::size_t last, const std::string& text) {
  const Token& from = tokens_.at(first);
  const Token& to = tokens_.at(last);
  Edit edit{to.end(), text};
  for (int line = from.line; line < to.line; ++line) edit.text += from.in_directive ? "\\\n" : "\n";
  edits_[from.offset] = std::move(edit);
}

std::string Code::edited() const {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, edit] : edits_) {
    if (offset < copied) continue;
    text.append(source_.substr(copied, offset - copied)).append(edit.text);
    copied = edit.end;
  }
  return text.append(source_.substr(copied));
}

}  // namespace gauntlet::source
