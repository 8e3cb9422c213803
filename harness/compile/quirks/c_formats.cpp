#include "compile/quirks/c_formats.hpp"

#include <map>
#include <optional>

namespace gauntlet::compile {
namespace {

bool warns_of_int_and_long(std::string line) {
  if (!contains(line, "[-Wformat")) return false;
  for (const char* quote : {"‘", "’"}) line = replace_all(line, quote, "'");
  const std::vector<std::string> pieces = split(line, '\'');
  std::vector<std::string> types;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    if (pieces[i].starts_with('%')) continue;
    std::vector<std::string> words = split_words(replace_all(pieces[i], "*", " * "));
    std::erase(words, "int");
    std::erase(words, "unsigned");
    types.push_back(join(words, ""));
  }
  // The format's type comes first. A long printed with %d stays cut to 32 bits, as on Windows.
  using Types = std::vector<std::string>;
  return types == Types{"long", ""} || types == Types{"*", "long*"} || types == Types{"long*", "*"};
}

struct FormatFix {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::size_t size = 0;
  std::string text;
};

// Reads fix-it:"main.c":{3:9-3:12}:"%d".
std::optional<FormatFix> format_fix_in(const std::string& line) {
  const std::vector<std::string> pieces = split(line, '"');
  if (pieces.size() != 5 || pieces[0] != "fix-it:") return std::nullopt;
  std::string range = pieces[2];
  std::replace_if(range.begin(), range.end(), std::not_fn(is_digit), ' ');
  std::vector<std::size_t> numbers;
  for (const std::string& word : split_words(range)) {
    numbers.push_back(parse_integer(word).value_or(0));
  }
  if (numbers.size() != 4 || numbers[0] != numbers[2] || numbers[3] < numbers[1]) {
    return std::nullopt;
  }
  return FormatFix{fs::path(pieces[1]).lexically_normal(), numbers[0], numbers[1],
                   numbers[3] - numbers[1], pieces[3]};
}

void apply_format_fix(Draft& draft, const FormatFix& fix) {
  auto& files = draft.sources.files;
  // The compiler escapes names that are not ASCII.
  const auto file = files.size() == 1 ? files.begin() : files.find(fix.file);
  if (file == files.end()) return;
  std::vector<std::string> lines = split(file->second, '\n');
  if (fix.line - 1 >= lines.size() || fix.column - 1 >= lines[fix.line - 1].size()) return;
  std::string& line = lines[fix.line - 1];
  if (line[fix.column - 1] != '%') return;
  line.replace(fix.column - 1, fix.size, fix.text);
  file->second = join(lines, "\n");
  draft.note("%d and %ld were matched to int and long, which are one size on Windows");
  draft.reinterpreted = true;
}

}  // namespace

bool mixes_int_and_long(const std::string& compiler_output) {
  const std::vector<std::string> lines = split_lines(compiler_output);
  return std::any_of(lines.begin(), lines.end(), warns_of_int_and_long);
}

void correct_int_and_long(Draft& draft, const std::string& compiler_output) {
  // From the end backwards, so that no correction moves the place of another.
  std::map<std::tuple<std::string, std::size_t, std::size_t>, FormatFix, std::greater<>> fixes;
  bool wanted = false;
  for (const std::string& line : split_lines(compiler_output)) {
    if (contains(line, ": warning: ")) wanted = warns_of_int_and_long(line);
    if (const auto fix = format_fix_in(line); fix && wanted) {
      fixes[{fix->file, fix->line, fix->column}] = *fix;
    }
  }
  for (const auto& entry : fixes) apply_format_fix(draft, entry.second);
}

}  // namespace gauntlet::compile
