// A reader that accepts exactly one spelling of an input: every space and newline is asked for.
#pragma once

#include <cstdint>
#include <gauntlet/random.hpp>
#include <gauntlet/text.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gauntlet::kit {

class InvalidInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws InvalidInput, with line and column, at the first fault. Read one value per statement.
class Reader {
 public:
  // The text is not copied and must outlive the reader.
  explicit Reader(std::string_view text) : text_(text) {}

  std::int64_t integer(std::string_view name, Range allowed) {
    const std::string_view token = next_token();
    std::int64_t value = 0;
    if (!parse_integer(token, value) || value < allowed.low || value > allowed.high) {
      expected(std::string(name).append(", an integer ").append(describe(allowed)));
    }
    position_ += token.size();
    return value;
  }

  // A run of characters from `alphabet`.
  std::string_view word(std::string_view name, std::string_view alphabet, Range length) {
    const std::string_view token = next_token();
    const auto size = static_cast<std::int64_t>(token.size());
    if (token.find_first_not_of(alphabet) != std::string_view::npos || size < length.low ||
        size > length.high) {
      std::string wanted(name);
      wanted.append(", with a length ").append(describe(length));
      expected(wanted.append(" and only the characters ").append(alphabet));
    }
    position_ += token.size();
    return token;
  }

  // Reads `literal` if it comes next.
  bool accept(std::string_view literal) {
    const bool found = text_.substr(position_).starts_with(literal);
    position_ += found ? literal.size() : 0;
    return found;
  }

  void space() {
    if (!accept(" ")) {
      expected("a space");
    }
  }

  void newline() {
    if (!accept("\n")) {
      expected("a newline");
    }
  }

  [[nodiscard]] bool at_end() const { return position_ == text_.size(); }

  void end() const {
    if (!at_end()) {
      expected("the end of the input");
    }
  }

  // For a rule that is not about spelling: require(k <= n, "k exceeds n").
  void require(bool holds, std::string_view complaint) const {
    if (!holds) {
      fail(complaint);
    }
  }

 private:
  static std::string describe(Range range) {
    std::string text = range.low == range.high ? "of " : "from ";
    text.append(std::to_string(range.low));
    return range.low == range.high ? text : text.append(" to ").append(std::to_string(range.high));
  }

  [[nodiscard]] std::string_view next_token() const {
    std::size_t stop = position_;
    while (stop < text_.size() && text_[stop] > ' ' && text_[stop] <= '~') {
      ++stop;
    }
    return text_.substr(position_, stop - position_);
  }

  [[nodiscard]] std::string describe_next() const {
    constexpr std::size_t longest_quote = 40;
    if (at_end()) {
      return "the end of the input";
    }
    switch (text_[position_]) {
      case ' ':
        return "a space";
      case '\n':
        return "a newline";
      case '\r':
        return "a carriage return (save the file with LF line ends)";
      case '\t':
        return "a tab";
      default:
        break;
    }
    const std::string_view token = next_token();
    if (token.empty()) {
      const int byte = static_cast<unsigned char>(text_[position_]);
      return std::string("byte ").append(std::to_string(byte)).append(", which is not ASCII text");
    }
    return std::string("`").append(token.substr(0, longest_quote)).append("`");
  }

  [[noreturn]] void expected(std::string_view wanted) const {
    fail(std::string("expected ").append(wanted).append(", found ").append(describe_next()));
  }

  [[noreturn]] void fail(std::string_view complaint) const {
    std::size_t line = 1;
    std::size_t column = 1;
    for (const char character : text_.substr(0, position_)) {
      line += character == '\n' ? 1 : 0;
      column = character == '\n' ? 1 : column + 1;
    }
    std::string message = "line ";
    message.append(std::to_string(line)).append(", column ").append(std::to_string(column));
    throw InvalidInput(message.append(": ").append(complaint));
  }

  std::string_view text_;
  std::size_t position_ = 0;
};

}  // namespace gauntlet::kit
