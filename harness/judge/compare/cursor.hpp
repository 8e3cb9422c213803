// A position in a stream, with a little of the text on either side of it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "support/content.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return is_space(c) && !is_line_end(c); }
constexpr char fold_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

class Cursor {
 public:
  static constexpr std::size_t kLookAhead = 4096;

  explicit Cursor(ByteSource& source) : source_(source), buffer_(new Buffer) {}

  // What follows: at least kLookAhead bytes, unless the stream ends first. Valid until the next
  // call.
  std::string_view ahead() {
    if (end_ - next_ < kLookAhead && !ended_) refill();
    return {buffer_->data() + next_, end_ - next_};
  }
  bool at_end() { return ahead().empty(); }
  // The end of the stream reads as a line feed.
  char peek() { return at_end() ? '\n' : (*buffer_)[next_]; }

  // Passes bytes that ahead() showed, without counting lines.
  void advance(std::size_t count) { next_ += count; }
  // Passes any one byte.
  void step() {
    if ((*buffer_)[next_++] != '\n') return;
    ++line_;
    line_start_ = dropped_ + next_;
  }
  template <typename Predicate>
  void skip(Predicate unwanted) {
    while (!at_end() && unwanted((*buffer_)[next_])) step();
  }

  // Both count from 1. The column is that of `back` bytes ago, on the same line.
  std::int64_t line() const { return line_; }
  std::int64_t column(std::size_t back = 0) const;
  // The text on both sides as far as a byte that is `boundary`, with "…" where it was cut short.
  std::string around(bool (*boundary)(char), std::size_t reach);

 private:
  static constexpr std::size_t kLookBack = 1024;
  using Buffer = std::array<char, 65536>;

  void refill();

  ByteSource& source_;
  std::unique_ptr<Buffer> buffer_;  // not zeroed, which would cost more than most comparisons
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
  std::uint64_t dropped_ = 0;  // bytes that came before the buffer
  std::int64_t line_ = 1;
  std::uint64_t line_start_ = 0;
};

}  // namespace gauntlet::judge
