// The outline of an input: its lines, its repeats, and which numbers count them. It says nothing
// of the values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guess/sample.hpp"

namespace gauntlet::guess {

// A slot is a single value that a later count may use: one from an earlier line of the same round,
// or of a round that encloses it. Slots are numbered in the order in which they are read.
inline constexpr std::size_t kNoSlot = SIZE_MAX;

// factor * first * second + offset, where a missing slot is 1.
struct Count {
  std::size_t first = kNoSlot;
  std::size_t second = kNoSlot;
  std::int64_t factor = 1;
  std::int64_t offset = 0;

  // Negative if the slots hold no count.
  std::int64_t value(const std::vector<std::int64_t>& slots) const;
  std::string text(const std::vector<std::string>& names) const;
};

// How long a line's list is, or how many rounds a repeat has.
enum class Extent : std::uint8_t { none, counted, open, until_last_line };

// A line of single values that may end with a list, or else a repeat.
struct Part {
  std::size_t singles = 0;
  Extent extent = Extent::none;
  Count count;
  std::vector<Part> body;  // of a repeat

  bool is_repeat() const { return !body.empty(); }
  // Whether a count in this part uses the slot.
  bool uses(std::size_t slot) const;
};

using Rounds = std::vector<std::uint32_t>;

// What one part read from the samples. The rounds of a repeat are numbered through all samples, and
// at the top level each sample is one round.
struct Found {
  std::vector<const Line*> lines;  // of a line: one for each round that it stands in
  Rounds owners;                   // of a repeat: for each of its rounds, the enclosing round
  std::vector<Found> body;
};

struct Cursor {
  const Sample* sample = nullptr;
  std::size_t at = 0;
  std::vector<std::int64_t> slots;

  bool at_end() const { return at >= sample->end(); }
  // Null after the last line.
  const Line* line() const;
  // Fills slots from the first tokens of that line.
  void take_singles(std::size_t singles);
};

// Moves the cursor over the part. False if the sample does not fit it.
bool skip(const Part& part, Cursor& cursor);
// Adds the whole sample to `found`, which stands for a repeat over the samples.
bool read_sample(const std::vector<Part>& parts, const Sample& sample, Found& found);

// Whether the lines are commands: a few first tokens, each with its own number of further ones.
bool are_commands(const std::vector<const Line*>& lines);

struct Outline {
  std::vector<Part> parts;
  Found found;
};

// The simplest outline that fits all samples, if there is one. They must be in order of size.
std::optional<Outline> find_outline(const std::vector<Sample>& samples, Breaks breaks);

}  // namespace gauntlet::guess
