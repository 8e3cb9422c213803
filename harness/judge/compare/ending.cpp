// `ending`: the answer's tokens are the last ones printed. The first may have a prompt in front.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "judge/compare/modes.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kShownToken = 48;

// Takes the last token off the text, which then ends where the token began.
std::string_view take_last_token(std::string_view& text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  std::size_t start = text.size();
  while (start > 0 && !is_space(text[start - 1])) --start;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::string_view take_last_character(std::string_view& text) {
  std::size_t start = text.size() - std::min<std::size_t>(text.size(), 1);
  while (start > 0 && text.size() - start < 4 && continues_character(text[start])) --start;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < std::min<std::size_t>(text.size(), 4) && continues_character(text[size])) ++size;
  return text.substr(0, size);
}

bool is_word_part(std::string_view character) {
  return character == "_" || !fold_to_letters(character).empty();
}

bool is_one_digit(std::string_view character) {
  return character.size() == 1 && is_digit(character[0]);
}

// Whether a prompt can end and the answer begin between these two parts of one token.
bool can_part(std::string_view prompt, std::string_view rest) {
  if (continues_character(rest.front())) return false;
  const std::string_view next = first_character(rest);
  const std::string_view last = take_last_character(prompt);
  const std::string_view before = take_last_character(prompt);
  if (is_word_part(last) && is_word_part(next)) {
    // Chinese and Japanese put no space between their own letters and Latin ones or digits.
    return (display_width(last) == 2) != (display_width(next) == 2);
  }
  const bool is_fraction = next == "." && rest.size() > 1 && is_digit(rest[1]);
  const bool is_minus = last == "-" || last == "−";
  if (is_one_digit(next) || is_fraction) {
    if (is_minus || last == "+" || is_one_digit(last)) return false;
    if (last == ",") return !is_one_digit(before);
    // A point after a word or another point ends a sentence.
    if (last == ".") return before == "." || (is_word_part(before) && !is_one_digit(before));
  }
  if ((next == "-" || next == "+") && (last == "e" || last == "E")) return !is_one_digit(before);
  return !((is_minus || last == "'") && is_word_part(before) && is_word_part(next));
}

bool is_same_token(std::string_view expected, std::string_view actual, const Comparison& rules) {
  const auto folded = [&](char c) { return rules.ignore_case ? fold_case(c) : c; };
  return std::ranges::equal(expected, actual, {}, folded, folded) ||
         (rules.has_tolerance() && actual.size() < Cursor::kLookAhead &&
          within_tolerance(expected, actual, rules));
}

bool is_prompt_and_token(std::string_view expected, std::string_view actual,
                         const Comparison& rules) {
  const std::size_t longest = std::max(expected.size(), Cursor::kLookAhead);
  for (std::size_t size = 1; size < actual.size() && size <= longest; ++size) {
    const std::string_view rest = actual.substr(actual.size() - size);
    if (is_same_token(expected, rest, rules) &&
        can_part(actual.substr(0, actual.size() - size), rest)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Finding> compare_ending(std::string_view output, std::string_view answer,
                                      const Comparison& rules) {
  std::string_view printed = output;
  std::string_view wanted = answer;
  for (wanted = wanted.substr(wanted.size() - without_bom(wanted).size()); !trim(wanted).empty();) {
    const std::string_view expected = take_last_token(wanted);
    const std::string_view actual = take_last_token(printed);
    if (is_same_token(expected, actual, rules)) continue;
    if (trim(wanted).empty() && is_prompt_and_token(expected, actual, rules)) break;
    std::string got =
        actual.empty() ? "too little output" : printable_line(excerpt(actual, kShownToken));
    if (trim(wanted).empty() && actual.ends_with(expected) &&
        std::isalpha(static_cast<unsigned char>(actual[actual.size() - expected.size() - 1])) !=
            0) {
      got += " (a prompt must end with a space or a sign such as ':')";
    }
    return finding_at(output, printed.size(), answer, expected.data() - answer.data(),
                      fmt::format("counting from the end, expected {}, got {}",
                                  printable_line(excerpt(expected, kShownToken)), got));
  }
  return std::nullopt;
}

}  // namespace gauntlet::judge
