// Reads and writes CSV tables in the forms that spreadsheets use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::inline support {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;
};

struct Csv {
  char separator = ',';
  std::vector<CsvRow> rows;  // without those that are blank
};

// Parses RFC 4180 with any line ends. The separator may be a comma, a semicolon, a tab or a bar.
Csv parse_csv(std::string_view text, const std::string& file_name);
// Loads a file of up to 64 MiB, in UTF-8, UTF-16 or one of `encodings`.
Csv load_csv(const fs::path& file, const std::vector<std::string>& encodings);

// Writes a table with the byte order mark that makes Excel read UTF-8. A cell that a spreadsheet
// would take for a formula gets an apostrophe in front.
std::string to_csv(const std::vector<std::vector<std::string>>& rows, char separator = ',');
// Whether a cell reads back from to_csv unchanged.
bool is_written_as_it_is(const std::string& cell);

}  // namespace gauntlet::inline support
