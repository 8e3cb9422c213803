// The input of one case, cut into lines and tokens. It points into text that the caller keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gauntlet::guess {

using Tokens = std::vector<std::string_view>;

struct Line {
  std::string_view text;  // without its line end
  std::span<const std::string_view> tokens;
};

// How much the line breaks of the cases are taken to mean. `none` makes a line of each token.
enum class Breaks : std::uint8_t { all, not_blank_lines, none };

class Sample {
 public:
  Sample(std::string_view text, Breaks breaks);
  Sample(Sample&&) = default;
  Sample& operator=(Sample&&) = default;

  // One empty line is added, because people leave out an empty last line.
  const std::vector<Line>& lines() const { return lines_; }
  // The number of lines up to the last one that is not blank.
  std::size_t end() const { return end_; }
  bool has_blank_line() const;
  std::size_t token_count() const { return tokens_.size(); }

 private:
  Tokens tokens_;
  std::vector<Line> lines_;
  std::size_t end_ = 0;
};

// The token at this place of each line.
Tokens column_of(const std::vector<const Line*>& lines, std::size_t place);

// Whether the token is digits, with or without a minus sign and a fraction.
bool is_numeral(std::string_view token);
// Its value, if it is written as a program would print it.
std::optional<std::int64_t> plain_integer(std::string_view token);

}  // namespace gauntlet::guess
