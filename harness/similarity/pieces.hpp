// Reads a file's tokens, without those that anybody can add or remove with no thought: comments,
// imports, modifiers and the types of variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::similarity {

// A token that is kept. Words that mean the same, such as `and` and `&&`, have the same text.
struct Piece {
  enum class Kind : std::uint8_t {
    name,
    number,
    literal,
    sign,     // a bracket, an operator or a mark of punctuation
    keyword,  // one that has no kind of its own below
    branch,
    loop,
    function,  // a word that announces one: def, func
    type,      // the same for a class
    macro,     // #define; `partner` is the last piece of its line
  };

  Kind kind = Kind::sign;
  std::string_view text;
  int line = 0;
  int indent = -1;          // of its line, if it is the first piece there
  std::size_t partner = 0;  // the closing bracket, or the last piece if none closes it
  bool follows_type = false;
  bool is_annotated = false;  // as by @Override

  bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
  bool opens() const { return is("(") || is("[") || is("{"); }
  bool closes() const { return is(")") || is("]") || is("}"); }
};

// Whether the end of a line may end a statement.
inline bool has_line_statements(source::Family family) {
  return family == source::Family::python || family == source::Family::other;
}

// The pieces point into `text`. Pascal ignores letter case, so its text must be in lower case.
std::vector<Piece> read_pieces(std::string_view text, source::Family family);

}  // namespace gauntlet::similarity
