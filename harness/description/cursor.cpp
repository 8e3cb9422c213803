#include "description/cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/printable.hpp"

namespace gauntlet::description {

bool Cursor::skip_space(bool across_lines) {
  const std::size_t start = at_;
  while (is_space(next()) && (across_lines || next() != '\n')) ++at_;
  return at_ > start;
}

bool Cursor::accept_other_gap(std::string_view gap) {
  if (spacing_ == Spacing::strict) return accept_text(gap, true);
  const bool across_lines = spacing_ == Spacing::free;
  if (!std::exchange(has_value_, true)) {
    skip_space(across_lines);
    return true;
  }
  if (gap.empty()) return true;
  const bool had_space = skip_space(across_lines);
  if (trim(gap).empty()) return had_space;
  if (!accept_text(trim(gap), true)) return false;
  skip_space(across_lines);
  return true;
}

void Cursor::fail_gap(std::string_view gap) const {
  fail_expecting(gap == " " ? "a space and a further value"
                            : fmt::format("`{}`", printable_line(gap)));
}

bool Cursor::accept_text(std::string_view text, bool touches) {
  const std::size_t start = at_;
  bool fits = true;
  for (std::size_t i = 0; i < text.size() && fits; ++i) {
    if (spacing_ != Spacing::strict && is_space(text[i])) {
      const bool is_inner = i > 0 && i + 1 < text.size() && !is_space(text[i - 1]);
      fits = skip_space(spacing_ == Spacing::free && is_inner) || !is_inner;
    } else {
      fits = next() == text[i];
      ++at_;
    }
  }
  if (fits && (touches || at_boundary() || is_space(text.back()))) return true;
  at_ = start;
  return false;
}

bool Cursor::accept_number(const Item& item, Range allowed, std::int64_t& number) {
  constexpr std::size_t kMostDigits = 19;  // so many fit 64 bits without a sign
  const bool is_negative = next() == '-';
  const auto padded = static_cast<std::size_t>(item.padded);
  const std::size_t first = at_ + (is_negative ? 1 : 0);
  // Digits may follow a padded number at once, if all its values have the same width.
  const bool has_one_width =
      padded > 0 && item.touches &&
      std::max<Wide>(allowed.high, -Wide{allowed.low}) < power_of_ten(item.padded);
  const std::size_t widest = has_one_width ? padded : kMostDigits;
  std::size_t end = first;
  const auto take_digits = [&](std::size_t most) {
    std::uint64_t digits = 0;
    for (const std::size_t last = std::min(text_.size(), end + most);
         end < last && is_digit(text_[end]); ++end) {
      digits = digits * 10 + static_cast<std::uint64_t>(text_[end] - '0');
    }
    return digits;
  };
  Wide value = take_digits(widest);
  const std::size_t shortest = std::max<std::size_t>(padded, 1);
  if (end - first < shortest || (end - first > shortest && text_[first] == '0')) return false;
  if (item.places > 0) {
    value *= power_of_ten(item.places);
    int places = 0;
    if (end + 1 < text_.size() && text_[end] == '.' && is_digit(text_[end + 1])) {
      const std::size_t point = ++end;
      const Wide fraction = take_digits(static_cast<std::size_t>(item.places));
      places = static_cast<int>(end - point);
      value += fraction * power_of_ten(item.places - places);
    }
    if (places < item.least_places) return false;
  }
  if (is_negative) value = -value;
  if ((is_negative && value == 0) || value < allowed.low || value > allowed.high) return false;
  if (!item.touches && end < text_.size() && !is_space(text_[end])) return false;
  at_ = end;
  number = static_cast<std::int64_t>(value);
  return true;
}

std::string_view Cursor::take_run(const Alphabet& alphabet, std::size_t count) {
  const std::string_view rest = text_.substr(at_, count);
  std::size_t length = 0;
  while (length < rest.size() && alphabet.has(rest[length])) ++length;
  at_ += length;
  return rest.substr(0, length);
}

std::string_view Cursor::take_letters(const Item& item, std::int64_t longest) {
  const std::size_t start = at_;
  const std::size_t most = item.touches ? static_cast<std::size_t>(longest) : text_.size();
  if (most > 0 && !take_run(item.alphabet_at(0), 1).empty()) take_run(item.alphabet, most - 1);
  const std::string_view letters = text_.substr(start, at_ - start);
  return spacing_ == Spacing::strict ? letters : trim(letters);
}

bool Cursor::accept_line(std::string_view text) {
  Cursor ahead = *this;
  const bool is_there = ahead.accept_gap("") && ahead.accept_text(text, false) &&
                        (spacing_ == Spacing::free || ahead.at_line_end());
  if (is_there) *this = ahead;
  return is_there;
}

bool Cursor::at_line_end() const {
  Cursor ahead = *this;
  if (spacing_ != Spacing::strict) ahead.skip_space(false);
  // A carriage return is then reported as what it is.
  return ahead.at_ == text_.size() || ahead.next() == '\n' || ahead.next() == '\r';
}

bool Cursor::at_input_end() const {
  Cursor ahead = *this;
  if (spacing_ != Spacing::strict) ahead.skip_space(true);
  return ahead.at_ == text_.size();
}

void Cursor::end_line(bool final_newline) {
  const bool is_strict = spacing_ == Spacing::strict;
  const bool had_space = !is_strict && skip_space(false);
  if (next() == '\n') {
    ++at_;
  } else if (spacing_ == Spacing::free && at_ < text_.size()) {
    if (has_value_ && !had_space) fail_expecting("white space");
  } else {
    const std::int64_t most = !is_strict ? kMostIdleSteps : final_newline ? 0 : 1;
    if (at_ < text_.size() || ++open_lines_ > most) fail_expecting("a newline");
  }
  has_value_ = false;
}

void Cursor::end_input(bool final_newline) const {
  Cursor ahead = *this;
  if (spacing_ != Spacing::strict) ahead.skip_space(true);
  if (ahead.at_ < text_.size()) ahead.fail_expecting("the end of the input");
  if (spacing_ == Spacing::strict && !final_newline && open_lines_ == 0 && at_ > 0) {
    throw Misfit{at_ - 1, "expected the end of the input, found a newline"};
  }
}

std::string Cursor::describe_next() const {
  if (at_ == text_.size()) return "the end of the input";
  switch (next()) {
    case ' ':
      return "a space";
    case '\n':
      return "a newline";
    case '\t':
      return "a tab";
    case '\r':
      return "a carriage return";
    default:
      break;
  }
  const std::string_view rest = text_.substr(at_, 100);
  return fmt::format("`{}`",
                     printable_line(excerpt(rest.substr(0, rest.find_first_of(" \t\r\n")), 40)));
}

void Cursor::fail_expecting(std::string_view wanted) const {
  throw Misfit{at_, fmt::format("expected {}, found {}", wanted, describe_next())};
}

std::string without_layout(std::string_view text) {
  std::string tokens;
  for (const char c : trim(text)) {
    if (!is_space(c) || tokens.back() != ' ') tokens += is_space(c) ? ' ' : c;
  }
  return tokens;
}

}  // namespace gauntlet::description
