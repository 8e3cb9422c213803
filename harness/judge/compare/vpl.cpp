// The mode `vpl`. It keeps the oddities of Moodle VPL's evaluator, since tests were written for
// them.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <span>

#include "judge/compare/modes.hpp"
#include "support/patterns/pattern.hpp"
#include "support/patterns/vpl_pattern.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

struct VplNumber {
  std::string_view text;
  std::optional<std::int64_t> integer;
  double value = 0;
};

// VPL reads with a C++ stream, and takes whatever reaches the end of the word for a number. So a
// lone sign is the integer 0, and "2e" the decimal 0.
std::optional<VplNumber> vpl_number(std::string_view word) {
  static const std::string unfinished = R"(\A[+-]?(\.|(\d+\.?\d*|\.\d+)[eE][+-]?)\z)";
  if (word.empty() || word == "." || word.find_first_not_of("0123456789+-.eE") != word.npos) {
    return std::nullopt;
  }
  if (word == "+" || word == "-") return VplNumber{word, 0};
  const std::string_view plain = word.starts_with('+') && word[1] != '-' ? word.substr(1) : word;
  if (const auto value = parse_number(plain)) return VplNumber{word, parse_integer(plain), *value};
  const bool may_be_unfinished = contains("eE+-.", word.substr(word.size() - 1));
  if (may_be_unfinished && find_pattern(unfinished, word, false)) return VplNumber{word};
  return std::nullopt;
}

std::vector<VplNumber> vpl_numbers_in(std::string_view text) {
  std::vector<VplNumber> numbers;
  for (std::size_t at = 0; (at = text.find_first_of("0123456789+-.", at)) != text.npos;) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789+-.eE", at), text.size());
    if (const auto number = vpl_number(text.substr(at, end - at))) numbers.push_back(*number);
    at = end;
  }
  return numbers;
}

bool is_same_vpl_number(const VplNumber& wanted, const VplNumber& got) {
  constexpr double kTolerance = 1e-4;
  if (wanted.integer) return wanted.integer == got.integer;
  return std::abs(wanted.value != 0 ? 1 - got.value / wanted.value : got.value) < kTolerance;
}

// Runs of letters and digits, in lower case.
std::vector<std::string> vpl_words_in(std::string_view text) {
  std::string spaced = lowercase(text);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  return split_words(spaced);
}

template <typename Item>
std::span<const Item> last_of(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).last(std::min(count, items.size()));
}

std::string quoted_end(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  const bool is_cut = text.size() > kLongest;
  return fmt::format("\"{}{}\"", is_cut ? "…" : "",
                     printable_line(text.substr(is_cut ? text.size() - kLongest : 0)));
}

// Each of these returns what the output must be like, unless it is.

std::optional<std::string> demand_of_text(std::string_view output, std::string_view quoted) {
  const bool only_end = quoted.starts_with('*');
  const std::string_view text = quoted.substr(only_end ? 2 : 1, quoted.size() - (only_end ? 3 : 2));
  if (!text.empty() && !text.ends_with('\n') && output.ends_with('\n')) output.remove_suffix(1);
  if (only_end ? output.ends_with(text) : output == text) return std::nullopt;
  return (only_end ? "end with " : "be exactly ") + quoted_end(text);
}

std::optional<std::string> demand_of_numbers(std::string_view output, std::string_view answer) {
  const std::vector<VplNumber> wanted = vpl_numbers_in(answer);
  const std::vector<VplNumber> got = vpl_numbers_in(output);
  const bool only_end = answer.starts_with('*');
  if (std::ranges::equal(wanted, last_of(got, only_end ? wanted.size() : got.size()),
                         is_same_vpl_number)) {
    return std::nullopt;
  }
  return only_end ? "end with the numbers " + quoted_end(trim(answer.substr(1)))
                  : "have just the numbers " + quoted_end(answer);
}

std::optional<std::string> demand_of(std::string_view output, std::string_view answer) {
  const std::string_view after_star = answer.substr(answer.starts_with('*') ? 1 : 0);
  if (after_star.size() > 1 && after_star.starts_with('"') && after_star.ends_with('"')) {
    return demand_of_text(output, answer);
  }
  if (const auto pattern = pattern_of_vpl_output(answer)) {
    if (find_pattern(*pattern, output, false)) return std::nullopt;
    return "match " + printable_line(excerpt(answer, 200));
  }
  const auto is_number = [](const std::string& word) { return vpl_number(word).has_value(); };
  if (answer.find_first_of("\"'") == answer.npos &&
      std::ranges::all_of(split_words(replace_all(answer, "*", " ")), is_number)) {
    return demand_of_numbers(output, answer);
  }
  const std::vector<std::string> wanted = vpl_words_in(answer);
  const std::vector<std::string> got = vpl_words_in(output);
  if (std::ranges::equal(wanted, last_of(got, wanted.size()))) return std::nullopt;
  return "end with the words " + quoted_end(answer);
}

}  // namespace

std::optional<Mismatch> compare_as_vpl(std::string output, std::string_view answer) {
  std::erase(output, '\r');
  const auto demand = demand_of(output, trim(replace_all(answer, "\r", "")));
  if (!demand) return std::nullopt;
  return Mismatch{.message = fmt::format("it must {}, but it is {}", *demand, quoted_end(output))};
}

}  // namespace gauntlet::judge
