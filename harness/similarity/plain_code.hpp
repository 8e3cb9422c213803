// Rewrites a program into a plain form, in which the usual disguises make no difference.
//
// Names, comments, layout, imports, types and braces are gone. All loops are one kind of loop,
// `i++` is `i += 1`, and a declaration is only its assignment. Each function stands by itself, so
// their order is gone too. The rules are rough, but they accept any text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::similarity {

struct CodeFile {
  std::string name;
  std::string text;
  source::Family family = source::Family::other;
};

using Hash = std::uint32_t;

// FNV-1a, which is the same on every machine.
constexpr Hash hash_of(std::string_view text) {
  Hash hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash;
}

// The hash of a sequence, from that of its start and its next item.
constexpr Hash extend(Hash start, Hash next) {
  const std::uint64_t product = (std::uint64_t{start} << 32 | next) * 0x9E3779B97F4A7C15ULL;
  return static_cast<Hash>((product ^ product >> 32) * 0xD6E8FEB86659FD93ULL >> 32);
}

inline constexpr Hash kEndOfStatement = hash_of(";");

// A token of the plain form.
struct Symbol {
  Hash shape = 0;     // equal for all names, for all numbers and for all strings
  Hash wording = 0;   // the text of a literal or of a library's function; otherwise the shape
  Hash variable = 0;  // one of the program's own names, or 0; only its equality to others counts
  int line = 0;
  bool follows_gap = false;  // another routine stands between it and the symbol before it
};

// A function, or the code of a class or a file that is in no function.
struct Routine {
  std::size_t file = 0;
  std::vector<Symbol> symbols;
};

using PlainCode = std::vector<Routine>;

// What becomes of functions and variables that the program itself never uses.
enum class Unused : std::uint8_t { left_out, kept };

// Unused code is kept all the same if next to nothing else is there.
PlainCode plain_code_of(const std::vector<CodeFile>& files, Unused unused);

std::size_t count_symbols(const PlainCode& code);

}  // namespace gauntlet::similarity
