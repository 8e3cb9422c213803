// Writes values in the one strict spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "description/syntax.hpp"

namespace gauntlet::description {

// An integer or a decimal as it stands in an input. For other kinds, the plain number.
std::string number_text(const Item& item, std::int64_t number);

// What comes before the value in this column of an item, unless it starts the line.
inline std::string_view gap_before(const Item& item, std::int64_t column) {
  if (column > 0) return item.separator;
  return item.joined ? "" : " ";
}

class Printer {
 public:
  void number(const Item& item, std::int64_t column, std::int64_t value);
  void word(const Item& item, std::int64_t column, std::string_view letters);
  void board(const Item& item, std::string_view squares, std::int64_t rows);
  void end_line() { text_ += '\n'; }
  void line(std::string_view text) { text_.append(text).append("\n"); }

  const std::string& text() const { return text_; }
  // Makes room for about this many more values, so that a huge text is not copied as it grows.
  void expect(std::int64_t values);
  void cut_to(std::size_t size) { text_.resize(size); }
  std::string finish(const Syntax& syntax);

 private:
  void gap(const Item& item, std::int64_t column) {
    if (text_.empty() || text_.back() == '\n') return;
    for (const char sign : gap_before(item, column)) text_ += sign;
  }

  std::string text_;
};

}  // namespace gauntlet::description
