#include "guess/secrets.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

#include "description/cursor.hpp"
#include "guess/sample.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

// Calls `use` with each run of at least three letters and digits. A point between digits joins two
// runs.
void for_each_word(std::string_view text, const auto& use) {
  const auto is_inside = [&](std::size_t at) {
    if (text[at] != '.') return std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    return at > 0 && at + 1 < text.size() && is_digit(text[at - 1]) && is_digit(text[at + 1]);
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && is_inside(at)) ++at;
    if (at >= start + 3) use(text.substr(start, at - start));
  }
}

// The same, and also each whole token of three characters or more that is no number, such as a_1.
void for_each_word_and_token(std::string_view text, const auto& use) {
  for_each_word(text, use);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !is_space(text[at])) ++at;
    const std::string_view token = text.substr(start, at - start);
    if (token.size() >= 3 && !is_numeral(token)) use(token);
  }
}

// What a description can have taken from cases: its numbers and its quoted texts, set apart.
std::string values_in(std::string_view description) {
  std::string values;
  bool is_quoted = false;
  for (std::size_t at = 0; at < description.size(); ++at) {
    const char c = description[at];
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted && c == '\\' && at + 1 < description.size()) {
      values += description[++at];
    } else if (!is_quoted && c == '#') {
      at = std::min(description.find('\n', at), description.size()) - 1;
    } else {
      const bool is_point = c == '.' && at > 0 && is_digit(description[at - 1]) &&
                            !description.substr(at).starts_with("..");
      values += c != '"' && (is_quoted || is_digit(c) || is_point) ? c : ' ';
    }
  }
  return values;
}

// 500, 999, 0.50 and 65535 are limits that anybody would try.
bool is_round(std::string_view word) {
  const std::string digits = replace_all(word, ".", "");
  if (!is_numeral(word)) return false;
  const auto value = static_cast<std::uint64_t>(parse_integer(digits).value_or(5));
  return std::ranges::count(digits, '0') + 1 >= std::ssize(digits) ||
         digits.find_first_not_of('9') == std::string::npos || std::has_single_bit(value) ||
         std::has_single_bit(value + 1);
}

}  // namespace

Secrets::Secrets(std::string_view description) {
  for_each_word_and_token(values_in(description), [&](std::string_view word) {
    if (!is_round(word)) words_.emplace(word, Uses{});
  });
}

void Secrets::see(std::string_view input, bool is_hidden) {
  if (is_hidden) hidden_hashes_.insert(sha256(description::without_layout(input)));
  hidden_inputs_ += is_hidden ? 1 : 0;
  std::set<Uses*> used;
  for_each_word_and_token(input, [&](std::string_view word) {
    if (const auto found = words_.find(word); found != words_.end()) used.insert(&found->second);
  });
  for (Uses* uses : used) ++(is_hidden ? uses->hidden : uses->shown);
}

bool Secrets::is_secret(std::string_view word, const Uses& uses) const {
  constexpr std::size_t kFewestForFormat = 8;
  const bool belongs_to_format = std::ranges::none_of(word, is_digit) &&
                                 uses.hidden >= kFewestForFormat &&
                                 4 * uses.hidden >= 3 * hidden_inputs_;
  return uses.shown == 0 && uses.hidden > 0 && !belongs_to_format;
}

bool Secrets::are_in(std::string_view input) const {
  bool found = hidden_hashes_.contains(sha256(description::without_layout(input)));
  for_each_word_and_token(input, [&](std::string_view word) {
    const auto known = words_.find(word);
    found |= known != words_.end() && is_secret(word, known->second);
  });
  return found;
}

std::vector<std::string> Secrets::words() const {
  std::vector<std::string> secret;
  for (const auto& [word, uses] : words_) {
    if (is_secret(word, uses)) secret.push_back(word);
  }
  return secret;
}

}  // namespace gauntlet::guess
