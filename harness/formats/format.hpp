// The table of problem formats. Each row reads its format into a Problem, and writes it if it can.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::formats {

// Where a problem is to be read from.
struct Location {
  fs::path path;
  fs::path scratch;  // for files that the reader has to write; it outlives the problem
  std::optional<std::int64_t> number;  // from 1, in a file that holds several problems
  bool as_plain = false;               // files that are not understood are left out without a word
  fs::path settings;                   // the file that the format is `known_by`
};

// What an export could not express, a sentence each.
using ExportLosses = std::vector<std::string>;

// A problem to be written into an empty folder. Its cases are built, and its time limit is fixed.
struct ExportJob {
  const Problem& problem;
  fs::path folder;
  fs::path scratch;
  ExportLosses& losses;

  void lose(const std::string& what) const;
  void write(const fs::path& name, std::string_view text) const { write_file(folder / name, text); }
};

struct Format {
  std::string name;
  // Both are null in a row that only writes, and the first is not needed beside `known_by`. `read`
  // refuses by name whatever would change a grade and does not fit the model.
  bool (*recognises)(const fs::path&) = nullptr;
  Problem (*read)(const Location&) = nullptr;
  bool is_one_file = false;  // the path is a file, not a folder
  // This is null in a row that only reads.
  void (*write)(const ExportJob&) = nullptr;
  const char* readers = "";  // says which tools can read what it writes
  // A folder with one of these files is in this format, and the file may be named in its place.
  // --plain passes over such a file, so that the folder's inputs and answers can still be read.
  std::vector<std::string> known_by;
  const char* tool = "";  // whose files those are
};

// A path is read by the first row that recognises it.
const std::vector<Format>& all_formats();

}  // namespace gauntlet::formats
