// Just enough of a lexer to tell code from comments and strings, and to edit the code.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::source {

enum class Syntax : std::uint8_t { c, java, python };

struct Lexeme {
  // A number is a word, a symbol is one character, and a header is <name> or "name" in an #include.
  enum class Kind : std::uint8_t { word, literal, symbol, header };

  Kind kind = Kind::symbol;
  std::string_view text;
  std::size_t offset = 0;
  int line = 0;
  bool in_directive = false;
};

// The lexemes of a source that the caller keeps alive. Comments are left out, and so are the parts
// of a C source that #if 0, #ifdef or #ifndef plainly turn off.
class Code {
 public:
  Code(std::string_view source, Syntax syntax);

  std::size_t size() const { return lexemes_.size(); }
  // An empty lexeme beyond either end, so that looking around needs no checks.
  const Lexeme& operator[](std::size_t index) const;
  auto begin() const { return lexemes_.begin(); }
  auto end() const { return lexemes_.end(); }

  // Whether these texts follow one another from `index` on.
  bool reads(std::size_t index, std::initializer_list<std::string_view> texts) const;
  bool has(std::initializer_list<std::string_view> texts) const;
  // The index of the bracket that closes the one at `index`, or size().
  std::size_t closing(std::size_t index) const;

  // Replaces the lexemes from `first` to `last`. Line ends between them stay, so that every line
  // keeps its number. Stretches must not overlap.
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
  std::vector<Lexeme> lexemes_;
  std::map<std::size_t, Edit> edits_;  // by offset
};

}  // namespace gauntlet::source
