#include "author/verify/damage.hpp"

#include "support/text.hpp"

namespace gauntlet::author {
namespace {

using Damaged = std::optional<std::string>;

constexpr std::string_view kWhiteSpace = " \t\r\n";
constexpr std::string_view kStrayBytes = "\x01\x7F\xFE?!\n";

Damaged spliced(std::string_view text, std::size_t at, std::size_t length, std::string_view with) {
  if (at == std::string_view::npos) return std::nullopt;
  return std::string(text).replace(at, length, with);
}

Damaged emptied(std::string_view text) { return trim(text).empty() ? Damaged() : ""; }

Damaged without_last_token(std::string_view text) {
  const std::size_t last = text.find_last_not_of(kWhiteSpace);
  if (last == std::string_view::npos) return std::nullopt;
  const std::size_t gap = text.find_last_of(kWhiteSpace, last);
  return gap == std::string_view::npos ? "" : std::string(text.substr(0, gap)) + '\n';
}

Damaged with_line(std::string_view text, std::string_view line) {
  return std::string(text).append(text.empty() || text.ends_with('\n') ? "" : "\n").append(line);
}

Damaged with_first_number_as(std::string_view text, std::string_view replacement) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t start = text.find_first_of(kDigits);
  return spliced(text, start, text.find_first_not_of(kDigits, start) - start, replacement);
}

Damaged with_stray_bytes(std::string_view text) { return with_line(text, kStrayBytes); }
Damaged with_extra_number(std::string_view text) { return with_line(text, "7\n"); }
Damaged with_word_for_number(std::string_view text) { return with_first_number_as(text, "x"); }

Damaged with_huge_number(std::string_view text) {
  return with_first_number_as(text, std::string(30, '9'));
}

}  // namespace

std::vector<Damage> input_damages() {
  using Text = std::string_view;
  return {
      {"stray bytes in place of an input", true, [](Text) { return Damaged(kStrayBytes); }},
      {"stray bytes after an input", true, with_stray_bytes},
      {"an empty input", false, emptied},
      {"an input without its last token", false, without_last_token},
      {"an input with an extra number at the end", false, with_extra_number},
      {"a word in place of the first number", false, with_word_for_number},
      {"30 digits in place of the first number", false, with_huge_number},
      {"a CRLF line end", false, [](Text text) { return spliced(text, text.find('\n'), 0, "\r"); }},
      {"a space at the end of a line", false,
       [](Text text) { return spliced(text, text.find('\n'), 0, " "); }},
      {"an input without its final newline", false,
       [](Text text) {
         return text.ends_with('\n') ? spliced(text, text.size() - 1, 1, "") : std::nullopt;
       }},
  };
}

std::vector<Damage> output_damages() {
  return {
      {"empty output", true, emptied},
      {"output without its last token", true, without_last_token},
      {"output with an extra number at the end", true, with_extra_number},
      {"stray bytes after the output", true, with_stray_bytes},
      {"a word in place of the first number", false, with_word_for_number},
      {"30 digits in place of the first number", false, with_huge_number},
  };
}

}  // namespace gauntlet::author
