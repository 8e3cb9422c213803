// Moves through an input, and knows which white space a description allows where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "description/syntax.hpp"
#include "support/text.hpp"

namespace gauntlet::description {

// The tokens of a text, with one space between them.
std::string without_layout(std::string_view text);

// The input does not fit at this offset.
struct Misfit {
  std::size_t offset = 0;
  std::string cause;
};

// It is small, so a reader looks ahead or goes back with a copy. Faults are thrown as Misfit.
class Cursor {
 public:
  Cursor(std::string_view text, Spacing spacing) : text_(text), spacing_(spacing) {}

  std::size_t offset() const { return at_; }
  std::string_view since(std::size_t start) const { return text_.substr(start, at_ - start); }

  // Passes what must come before a value: `gap`, unless the value starts the line.
  bool accept_gap(std::string_view gap) {
    if (spacing_ != Spacing::strict || (has_value_ && gap != " ")) return accept_other_gap(gap);
    if (has_value_ && next() != ' ') return false;
    at_ += has_value_ ? 1 : 0;
    has_value_ = true;
    return true;
  }
  void pass_gap(std::string_view gap) {
    if (!accept_gap(gap)) fail_gap(gap);
  }

  // These two move only if the value is there. `touches` lets other text follow it at once.
  bool accept_text(std::string_view text, bool touches);
  bool accept_number(const Item& item, Range allowed, std::int64_t& number);
  // Up to `count` letters of the alphabet.
  std::string_view take_run(const Alphabet& alphabet, std::size_t count);
  // The longest run of the item's letters. One that `touches` has at most `longest`.
  std::string_view take_letters(const Item& item, std::int64_t longest);
  // Passes a whole line that holds just this text.
  bool accept_line(std::string_view text);

  bool at_line_end() const;
  bool at_input_end() const;
  void end_line(bool final_newline);
  void end_input(bool final_newline) const;

  [[noreturn]] void fail_expecting(std::string_view wanted) const;

 private:
  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool at_boundary() const { return at_ == text_.size() || is_space(text_[at_]); }
  // Returns whether there was any.
  bool skip_space(bool across_lines);
  bool accept_other_gap(std::string_view gap);
  [[noreturn]] void fail_gap(std::string_view gap) const;
  std::string describe_next() const;

  std::string_view text_;
  Spacing spacing_;
  std::size_t at_ = 0;
  bool has_value_ = false;       // on this line
  std::int64_t open_lines_ = 0;  // that the end of the input has ended, and no newline
};

}  // namespace gauntlet::description
