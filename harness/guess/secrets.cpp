#include "guess/secrets.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

#include "description/cursor.hpp"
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

// 500, 999, 0.50 and 65535 are limits that anybody would try.
bool is_round(std::string_view word) {
  const std::string digits = replace_all(word, ".", "");
  if (!std::ranges::all_of(digits, is_digit)) return false;
  const auto value = static_cast<std::uint64_t>(parse_integer(digits).value_or(5));
  return std::ranges::count(digits, '0') + 1 >= std::ssize(digits) ||
         digits.find_first_not_of('9') == std::string::npos || std::has_single_bit(value) ||
         std::has_single_bit(value + 1);
}

}  // namespace

Secrets::Secrets(std::string_view description) {
  for_each_word(description, [&](std::string_view word) {
    if (!is_round(word)) words_.emplace(word, Uses{});
  });
}

void Secrets::see(std::string_view input, bool is_hidden) {
  ++inputs_;
  if (is_hidden) hidden_hashes_.insert(sha256(description::without_layout(input)));
  std::set<Uses*> used;
  for_each_word(input, [&](std::string_view word) {
    if (const auto found = words_.find(word); found != words_.end()) used.insert(&found->second);
  });
  for (Uses* uses : used) ++(is_hidden ? uses->hidden : uses->shown);
}

bool Secrets::are_in(std::string_view input) const {
  const std::size_t enough_for_format = std::clamp<std::size_t>(inputs_, 2, 3);
  bool found = hidden_hashes_.contains(sha256(description::without_layout(input)));
  for_each_word(input, [&](std::string_view word) {
    const auto known = words_.find(word);
    if (known == words_.end()) return;
    const Uses& uses = known->second;
    found |= uses.shown == 0 && uses.hidden > 0 && uses.hidden < enough_for_format;
  });
  return found;
}

}  // namespace gauntlet::guess
