#include "source/rules/nested_code.hpp"

#include "support/text.hpp"

namespace gauntlet::source {

NestedCode::NestedCode(std::string text, Family family)
    : text_(std::move(text)),
      family_(family),
      code_(text_, syntax_of(family)),
      partners_(code_.size(), kNowhere),
      enclosing_(code_.size(), kNowhere) {
  match_brackets();
  if (family != Family::c && family != Family::python) match_angles();
}

bool NestedCode::is_keyword(std::size_t index) const {
  return code_[index].kind == Token::Kind::word && source::is_keyword(family_, code_[index].text);
}

bool NestedCode::is_name(std::size_t index) const {
  return code_[index].kind == Token::Kind::word && !is_keyword(index);
}

std::size_t NestedCode::after(std::size_t index) const {
  const std::size_t other = partner(index);
  return (other != kNowhere && other > index ? other : index) + 1;
}

std::string NestedCode::spelling(std::size_t first, std::size_t last) const {
  std::string text;
  for (std::size_t i = first; i <= last && i < size(); ++i) text.append(code_[i].text) += ' ';
  return text;
}

void NestedCode::match_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    if (is_any(i, {")", "]", "}"}) && !open.empty()) {
      partners_[i] = open.back();
      partners_[open.back()] = i;
      open.pop_back();
    }
    if (!open.empty()) enclosing_[i] = open.back();
    if (is_any(i, {"(", "[", "{"})) open.push_back(i);
  }
}

bool NestedCode::may_be_in_type(std::size_t index) const {
  if (code_[index].kind == Token::Kind::word) return !is_any(index, {"and", "or"});
  if (code_[index].kind == Token::Kind::number) return true;
  if (is_any(index, {"&&", "*"})) return code_[index + 1].kind == Token::Kind::symbol;
  return is_any(index, {",", "::", "&", "...", "(", ")", "[", "]"}) ||
         (family_ == Family::java && is_any(index, {".", "?"}));
}

// A < after a word is taken to open type arguments if only parts of types lie between it and a >.
void NestedCode::match_angles() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    if (is(i, "<") && (code_[i - 1].kind == Token::Kind::word || is(i - 1, "."))) {
      open.push_back(i);
    } else if (is_any(i, {">", ">>"})) {
      for (std::size_t left = code_[i].text.size();
           left > 0 && !open.empty() && enclosing_[open.back()] == enclosing_[i]; --left) {
        partners_[i] = open.back();
        partners_[open.back()] = i;
        open.pop_back();
      }
    } else if (!may_be_in_type(i)) {
      open.clear();
    }
  }
}

}  // namespace gauntlet::source
