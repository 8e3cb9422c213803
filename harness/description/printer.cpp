#include "description/printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gauntlet::description {

std::string number_text(const Item& item, std::int64_t number) {
  std::string digits = std::to_string(number).substr(number < 0 ? 1 : 0);
  const auto places = static_cast<std::size_t>(item.places);
  const auto width = std::max(static_cast<std::size_t>(item.padded), places + 1);
  if (digits.size() < width) digits.insert(0, width - digits.size(), '0');
  const std::size_t point = digits.size() - places;
  const std::size_t shortest = point + static_cast<std::size_t>(item.least_places);
  while (digits.size() > shortest && digits.back() == '0') digits.pop_back();
  if (digits.size() > point) digits.insert(point, ".");
  return number < 0 ? "-" + digits : digits;
}

void Printer::expect(std::int64_t values) {
  constexpr std::int64_t kBytesOfValue = 24;
  constexpr std::int64_t kMostBytes = 1 << 28;
  const auto bytes = static_cast<std::size_t>(std::min(values * kBytesOfValue, kMostBytes));
  if (text_.capacity() < bytes) text_.reserve(text_.size() + bytes);
}

void Printer::number(const Item& item, std::int64_t column, std::int64_t value) {
  gap(item, column);
  if (item.kind == Item::Kind::option) {
    text_ += item.options[static_cast<std::size_t>(value)];
  } else if (item.places > 0 || item.padded > 0) {
    text_ += number_text(item, value);
  } else {
    const fmt::format_int digits(value);
    text_.append(digits.data(), digits.size());
  }
}

void Printer::word(const Item& item, std::int64_t column, std::string_view letters) {
  if (!letters.empty()) gap(item, column);
  text_ += letters;
}

void Printer::board(const Item& item, std::string_view squares, std::int64_t rows) {
  const auto height = static_cast<std::size_t>(rows);
  for (std::size_t row = 0; row < height; ++row) {
    const std::size_t width = squares.size() / height;
    const std::string_view one_row = squares.substr(row * width, width);
    if (item.separator.empty()) {
      text_ += one_row;
    } else {
      for (const char square : one_row) word(item, 1, {&square, 1});
    }
    end_line();
  }
}

std::string Printer::finish(const Syntax& syntax) {
  if (!syntax.final_newline && !text_.empty()) text_.pop_back();
  return std::move(text_);
}

}  // namespace gauntlet::description
