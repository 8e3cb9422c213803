#include "judge/unit/c/all_tokens.hpp"

namespace gauntlet::judge::c_tests {

std::vector<source::Token> all_tokens(std::string_view text) {
  std::vector<source::Token> tokens = tokenize(text, source::Syntax::c);
  std::erase_if(tokens, [](const auto& one) { return one.kind == source::Token::Kind::comment; });
  return tokens;
}

std::string with_changed_tokens(
    std::string_view text,
    const std::function<std::optional<std::string>(const source::Token&)>& change) {
  std::string changed;
  std::size_t copied = 0;
  for (const source::Token& token : all_tokens(text)) {
    const std::optional<std::string> other = change(token);
    if (!other) continue;
    changed.append(text.substr(copied, token.offset - copied)).append(*other);
    copied = token.end();
  }
  return changed.append(text.substr(copied));
}

int first_conditional_call(std::string_view text,
                           const std::function<bool(std::string_view)>& fits) {
  const std::vector<source::Token> tokens = all_tokens(text);
  std::vector<bool> is_open_by_number;  // for each #if that has not ended
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view next = tokens[i + 1].text;
    if (tokens[i].text == "#" && next.starts_with("if")) {
      is_open_by_number.push_back(tokens[i + 2].kind == source::Token::Kind::number);
    } else if (tokens[i].text == "#" && next == "endif" && !is_open_by_number.empty()) {
      is_open_by_number.pop_back();
    } else if (next == "(" && !is_open_by_number.empty() && fits(tokens[i].text)) {
      for (const bool is_known : is_open_by_number) {
        if (!is_known) return tokens[i].line;
      }
    }
  }
  return 0;
}

}  // namespace gauntlet::judge::c_tests
