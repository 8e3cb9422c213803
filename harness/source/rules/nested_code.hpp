// A source file's tokens, with its brackets matched once.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "source/code.hpp"
#include "source/keywords.hpp"
#include "source/rules/usage.hpp"

namespace gauntlet::source {

// The tokens point into the text, so one of these cannot be moved.
class NestedCode {
 public:
  NestedCode(std::string text, Family family);
  NestedCode(const NestedCode&) = delete;
  NestedCode& operator=(const NestedCode&) = delete;

  std::size_t size() const { return code_.size(); }
  // These take any index, and give an empty token beyond either end.
  const Token& operator[](std::size_t index) const { return code_[index]; }
  bool is(std::size_t index, std::string_view text) const { return code_[index].text == text; }
  bool is_any(std::size_t index, std::initializer_list<std::string_view> texts) const {
    return code_.is_any(index, texts);
  }
  bool is_keyword(std::size_t index) const;
  // A word that is no keyword.
  bool is_name(std::size_t index) const;

  // The other bracket of a pair, or kNowhere. The < and > around type arguments are a pair too.
  std::size_t partner(std::size_t index) const { return at(partners_, index); }
  // The innermost (, [ or { that is open at this token, or kNowhere.
  std::size_t enclosing(std::size_t index) const { return at(enclosing_, index); }
  // The index after this token or, if it opens a pair, after the whole pair.
  std::size_t after(std::size_t index) const;
  // The texts of the tokens from `first` to `last`, with a space after each.
  std::string spelling(std::size_t first, std::size_t last) const;
  const std::string& text() const { return text_; }

 private:
  static std::size_t at(const std::vector<std::size_t>& values, std::size_t index) {
    return index < values.size() ? values[index] : kNowhere;
  }
  void match_brackets();
  void match_angles();
  bool may_be_in_type(std::size_t index) const;

  std::string text_;
  Family family_;
  Code code_;
  std::vector<std::size_t> partners_;
  std::vector<std::size_t> enclosing_;
};

}  // namespace gauntlet::source
