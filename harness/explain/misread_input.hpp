// Recognises a program that misreads its input. Each finding is proved by an experiment.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "explain/suspect.hpp"

namespace gauntlet::explain {

// A file in which one kind of read has been changed.
struct ReadingEdit {
  std::string text;
  std::size_t line = 0;
  const char* mistake = "";  // what was wrong, if the edit mends the program
};
// The edits for a line end that is left unread, stray text in a scanf format, and input() that is
// not converted. The likeliest comes first.
std::vector<ReadingEdit> reading_edits(const std::string& text, source::Family family);

// A sentence, if one of those edits makes the program pass all these failures.
std::string find_misreading_line(Trials& trials, const Suspect& suspect,
                                 std::span<const Trial> failures);

// A sentence, if the program answers rightly once the count in the first line is taken away, or
// once the data sets are given to it one at a time.
std::string find_misread_structure(Trials& trials, const Suspect& suspect,
                                   std::span<const Trial> failures);

}  // namespace gauntlet::explain
