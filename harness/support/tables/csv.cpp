#include "support/tables/csv.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "support/encoding/decode.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

// The separators, in the order in which they win a tie. The comma is late in the list, because
// names often hold commas.
constexpr std::string_view kCsvSeparators = "\t;|,";
constexpr std::size_t kMostColumns = 5000;

// Reads text whose lines end with LF.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), ends_{separator, '\n'} {}

  bool at_end() const { return rest_.empty(); }
  bool left_quote_open() const { return open_quote_; }

  CsvRow next_row() {
    CsvRow row{.line = line_++};
    for (bool more = true; more && row.cells.size() <= kMostColumns;) {
      row.cells.push_back(next_cell());
      more = rest_.starts_with(ends_.front());
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    return row;
  }

 private:
  std::string next_cell() {
    std::string cell;
    const std::size_t start = rest_.find_first_not_of(' ');
    if (start != std::string_view::npos && rest_[start] == '"') {
      rest_.remove_prefix(start + 1);
      cell = quoted_part();
    }
    const std::string_view plain = rest_.substr(0, rest_.find_first_of(ends_));
    rest_.remove_prefix(plain.size());
    return cell.append(plain);
  }

  std::string quoted_part() {
    std::string text;
    for (std::size_t quote = 0; (quote = rest_.find('"')) != std::string_view::npos;) {
      text += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!rest_.starts_with('"')) {
        line_ += static_cast<int>(std::ranges::count(text, '\n'));
        return text;
      }
      text += '"';
      rest_.remove_prefix(1);
    }
    open_quote_ = true;
    rest_ = {};
    return text;
  }

  std::string_view rest_;
  std::string ends_;
  int line_ = 1;
  bool open_quote_ = false;
};

// The separator that splits the most rows into the same number of cells.
char guess_separator(std::string_view text) {
  constexpr int kSampledRows = 200;
  char best = ',';
  std::pair<int, std::size_t> best_fit;
  for (const char separator : kCsvSeparators) {
    CsvReader reader(text, separator);
    std::map<std::size_t, int> rows_of_width;
    for (int i = 0; i < kSampledRows && !reader.at_end(); ++i) {
      const std::size_t width = reader.next_row().cells.size();
      const std::pair fit(++rows_of_width[width], width);
      if (width > 1 && fit > best_fit) std::tie(best, best_fit) = std::pair(separator, fit);
    }
  }
  return best;
}

bool is_blank_row(const CsvRow& row) {
  return std::ranges::all_of(row.cells,
                             [](const std::string& cell) { return trim_unicode(cell).empty(); });
}

bool would_be_formula(const std::string& cell) {
  const std::string text = fold(trim_unicode(cell));
  // Moodle's worksheet has a lone dash for "never", and needs it back.
  if (text.empty() || text == "-" || (text.front() == '-' && parse_number(text))) return false;
  return contains("=+-@", text.substr(0, 1));
}

std::string harmless_text(const std::string& cell) {
  // No-break spaces and joiners belong in names and dates, and are harmless.
  std::string shown = replace_all(printable(cell), "\\u{00A0}", "\u00A0");
  shown = replace_all(replace_all(shown, "\\u{200C}", "\u200C"), "\\u{200D}", "\u200D");
  return would_be_formula(shown) ? "'" + shown : shown;
}

std::string written_cell(const std::string& cell) {
  const std::string text = harmless_text(cell);
  const bool plain = text.find_first_of("\",;|\t\n") == std::string::npos;
  return plain ? text : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

Csv parse_csv(std::string_view text, const std::string& file_name) {
  std::string lines = replace_all(replace_all(without_bom(text), "\r\n", "\n"), "\r", "\n");
  Csv csv;
  // Excel names the separator in a first line such as "sep=;". The line end is kept, so that lines
  // keep their numbers.
  if (lowercase(lines.substr(0, 4)) == "sep=" && lines.find('\n') == 5) {
    csv.separator = lines[4];
    lines.erase(0, 5);
  } else {
    csv.separator = guess_separator(lines);
  }
  for (CsvReader reader(lines, csv.separator); !reader.at_end();) {
    CsvRow row = reader.next_row();
    if (reader.left_quote_open()) {
      throw InputError(Diagnostic{file_name, row.line, 0, "a quote is never closed",
                                  "Close it, or save the file again from a spreadsheet."});
    }
    if (row.cells.size() > kMostColumns) {
      throw InputError(Diagnostic{file_name, row.line, 0, "has more than 5000 columns",
                                  "Check that this is the right file."});
    }
    if (!is_blank_row(row)) csv.rows.push_back(std::move(row));
  }
  return csv;
}

Csv load_csv(const fs::path& file, const std::vector<std::string>& encodings) {
  const std::string bytes = read_user_file(file, 64 * kMebibyte);
  const bool is_workbook = bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0");
  const auto decoded = is_workbook ? std::nullopt : decode(bytes, encodings);
  if (!decoded || decoded->text.find('\0') != std::string::npos) {
    throw InputError(file, is_workbook ? "is a workbook, not CSV" : "is not in a known encoding",
                     "Save it from the spreadsheet as \"CSV UTF-8\".");
  }
  return parse_csv(decoded->text, file);
}

std::string to_csv(const std::vector<std::vector<std::string>>& rows, char separator) {
  std::string text = "\xEF\xBB\xBF";
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) text += separator;
      text += written_cell(row[i]);
    }
    text += "\r\n";
  }
  return text;
}

bool is_written_as_it_is(const std::string& cell) { return harmless_text(cell) == cell; }

}  // namespace gauntlet::inline support
