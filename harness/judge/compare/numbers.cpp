// `numbers`: both texts have the same numbers in the same order, whatever stands between them.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "judge/compare/compare.hpp"
#include "judge/compare/modes.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kShownNumber = 48;

class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : text_(text) {}

  // The next number as it is written. It is empty at the end of the text.
  std::string_view next() {
    while (end_ < text_.size()) {
      start_ = end_;
      if (pass_number()) return text_.substr(start_, end_ - start_);
      // The digits in a word such as "num1" are no number.
      const bool in_word = is_letter(end_++);
      while (in_word && (is_letter(end_) || is_digit(at(end_)))) ++end_;
    }
    start_ = text_.size();
    return {};
  }
  std::size_t start() const { return start_; }

 private:
  char at(std::size_t place) const { return place < text_.size() ? text_[place] : ' '; }
  bool is_letter(std::size_t place) const {
    return std::isalpha(static_cast<unsigned char>(at(place))) != 0 || at(place) == '_';
  }
  std::size_t after_sign(std::size_t place) const {
    return at(place) == '-' || at(place) == '+' ? place + 1 : place;
  }
  std::size_t after_digits(std::size_t place) const {
    while (is_digit(at(place))) ++place;
    return place;
  }

  bool pass_number() {
    const std::size_t first = after_sign(start_);
    std::size_t end = after_digits(first);
    // A point after a word, a number or another point ends a sentence.
    const bool is_full_stop = end == start_ && end > 0 &&
                              (is_letter(end - 1) || is_digit(at(end - 1)) || at(end - 1) == '.');
    if (at(end) == '.' && is_digit(at(end + 1)) && !is_full_stop) end = after_digits(end + 1);
    if (end == first) return false;
    if (fold_case(at(end)) == 'e' && is_digit(at(after_sign(end + 1)))) {
      end = after_digits(after_sign(end + 1));
    }
    end_ = end;
    return true;
  }

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

// The same text for 5, +5.0 and 0.5e1. No digit is lost, as one would be in a floating-point value.
std::string plain_value(std::string_view number) {
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  const std::string exponent =
      replace_all(number.substr(std::min(mark + 1, number.size())), "+", "");
  const auto power = exponent.empty() ? 0 : parse_integer(exponent);
  if (!power || exponent.size() > 10) return std::string(number);
  const std::string_view front = number.substr(0, mark);
  std::string digits;
  std::ranges::copy_if(front, std::back_inserter(digits), is_digit);
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  const auto whole = std::ranges::count_if(front.substr(0, front.find('.')), is_digit);
  return fmt::format("{}.{}e{}", front.starts_with('-') ? "-" : "",
                     digits.substr(first, digits.find_last_not_of('0') + 1 - first),
                     *power + whole - static_cast<std::int64_t>(first));
}

bool is_same_number(std::string_view expected, std::string_view actual, const Comparison& rules) {
  if (expected.empty() || actual.empty()) return false;
  return expected == actual || plain_value(expected) == plain_value(actual) ||
         (rules.has_tolerance() && within_tolerance(expected, actual, rules));
}

std::string shown_number(std::string_view number) {
  return number.empty() ? "no more numbers" : excerpt(number, kShownNumber);
}

}  // namespace

std::vector<std::string> numbers_in(std::string_view text) {
  const std::string plain = replace_all(text, "−", "-");
  NumberReader reader(plain);
  std::vector<std::string> numbers;
  for (auto number = reader.next(); !number.empty(); number = reader.next()) {
    numbers.emplace_back(number);
  }
  return numbers;
}

std::optional<Finding> compare_numbers(std::string_view output, std::string_view answer,
                                       const Comparison& rules) {
  const std::string printed = replace_all(output, "−", "-");
  const std::string wanted = replace_all(answer, "−", "-");
  NumberReader actual(printed);
  NumberReader expected(wanted);
  for (bool is_first = true;; is_first = false) {
    const std::string_view got = actual.next();
    const std::string_view want = expected.next();
    if (got.empty() && want.empty()) {
      // An answer such as "impossible" must not let every output without a number pass.
      return is_first ? compare_ending(output, answer, rules) : std::nullopt;
    }
    if (is_same_number(want, got, rules)) continue;
    return finding_at(printed, actual.start(), wanted, expected.start(),
                      fmt::format("expected {}, got {}", shown_number(want), shown_number(got)));
  }
}

}  // namespace gauntlet::judge
