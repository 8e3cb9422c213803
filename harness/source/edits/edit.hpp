// A small change to a source file. The search for a fix and `verify --mutate` both use these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/fix.hpp"
#include "source/edits/tree.hpp"

namespace gauntlet::source {

// `text` takes the place of `length` bytes at `offset`.
struct Splice {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;

  std::size_t end() const { return offset + length; }
  auto operator<=>(const Splice&) const = default;
};

// Most edits can only mend a mistake. Some are mistakes that people make, too.
enum class EditUse : std::uint8_t { repair, both, mutation };

struct Edit {
  std::vector<Splice> splices;  // in order, and apart
  EditKind kind = EditKind::constant;
  // From 1 for what is often wrong, to about 10 for what may pass the cases by mere chance.
  double cost = 1;
  int line = 0;  // The edit changes only runs that reach this line. 0 stands for all runs.
  EditOrigin origin = EditOrigin::own;
  EditUse use = EditUse::repair;
  bool adds_statement = false;  // its one splice puts a statement between two others
};

std::string edited(std::string_view source, const std::vector<Splice>& splices);

// All edits that need nothing but the source, cheapest first. Some will not compile.
std::vector<Edit> repair_edits(const Tree& tree);
// The mistakes that could be made in a right source, in source order. Each has one splice.
std::vector<Edit> mutation_edits(const Tree& tree);

// Sorts by cost, and drops each edit that a cheaper one repeats.
void rank_edits(std::vector<Edit>& edits);

}  // namespace gauntlet::source
