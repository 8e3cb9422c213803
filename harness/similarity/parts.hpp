// Splits a program into its functions, classes and macros, and finds those that it never uses.
#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "similarity/pieces.hpp"

namespace gauntlet::similarity {

// A function, a macro, a class without its methods, or all that a file has outside these.
struct Part {
  std::size_t file = 0;
  std::string_view name;
  std::size_t parent = 0;  // the part that it lies in; a file's own part is its own parent
  bool is_function = false;
  bool runs_unnamed = false;        // it may run although no code names it, as toString does
  std::vector<std::size_t> pieces;  // indexes into those of its file
};

using Names = std::unordered_set<std::string_view>;

struct Parts {
  std::vector<Part> all;
  Names defined;  // the names of all functions, classes and macros, nested ones too
};

// Adds the parts of one file. Prototypes belong to no part, because they come and go with the order
// of the functions.
void add_parts(const std::vector<Piece>& pieces, source::Family family, std::size_t file,
               Parts& parts);

// Says for each part whether a chain of names leads to it from `main` or from outside any function.
// `files` holds the pieces of each file.
std::vector<bool> find_used(const std::vector<Part>& parts,
                            const std::vector<std::vector<Piece>>& files);

}  // namespace gauntlet::similarity
