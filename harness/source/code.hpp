// A source file as a list of tokens that can be searched and edited.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"

namespace gauntlet::source {

// The tokens that the compiler may see: comments are left out, and so is C that is never compiled.
// The caller keeps the source alive.
class Code {
 public:
  Code(std::string_view source, Syntax syntax);

  std::size_t size() const { return tokens_.size(); }
  // Gives an empty token beyond either end, so that `code[i - 1]` needs no check.
  const Token& operator[](std::size_t index) const;
  auto begin() const { return tokens_.begin(); }
  auto end() const { return tokens_.end(); }

  // Whether these texts follow one another from `index` on.
  bool reads(std::size_t index, std::initializer_list<std::string_view> texts) const;
  // Whether these texts follow one another anywhere.
  bool has(std::initializer_list<std::string_view> texts) const;
  // Whether the token at `index` has one of these texts.
  bool is_any(std::size_t index, std::initializer_list<std::string_view> texts) const;
  // The index of the bracket that closes the one at `index`, or size().
  std::size_t closing(std::size_t index) const;
  // Whether the token at `index` is followed by parentheses and then by a body in braces.
  bool defines_function(std::size_t index) const;

  // Replaces the tokens from `first` to `last`. Line ends between them stay, so that every line
  // keeps its number. Two replacements must not overlap.
  void replace(std::size_t first, std::size_t last, const std::string& text);
  void replace(std::size_t index, const std::string& text) { replace(index, index, text); }
  bool is_edited() const { return !edits_.empty(); }
  std::string edited() const;

 private:
  struct Edit {
    std::size_t end = 0;
    std::string text;
  };

  std::string_view source_;
  std::vector<Token> tokens_;
  std::map<std::size_t, Edit> edits_;  // by offset
};

}  // namespace gauntlet::source
