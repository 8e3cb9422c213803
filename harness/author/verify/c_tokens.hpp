// Just enough of a C and C++ lexer to find the places worth changing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gauntlet::author {

struct CToken {
  // An `angle` is a bracket around template arguments, not a comparison.
  enum class Kind : std::uint8_t { word, number, literal, symbol, angle };

  Kind kind;
  std::string_view text;
  std::size_t offset;

  std::size_t end() const { return offset + text.size(); }
};

// Leaves out comments and preprocessor lines. Takes any bytes; the tokens point into `source`.
std::vector<CToken> c_tokens(std::string_view source);

}  // namespace gauntlet::author
