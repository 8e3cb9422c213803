#include "formats/hydro_ini.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "formats/reading.hpp"
#include "support/encoding/decode.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

std::vector<std::string> ini_lines(const fs::path& file) {
  std::string text = read_user_file(file, 4 * kMebibyte);
  if (auto decoded = decode(text)) text = std::move(decoded->text);
  return split_lines(replace_all(replace_all(without_bom(text), "\r\n", "\n"), "\r", "\n"));
}

// These files were written on Windows, so letter case does not count. Empty if there is none.
fs::path entry_in_any_case(const fs::path& folder, const std::string& name) {
  if (is_there(folder / name)) return folder / name;
  for (const fs::path& entry : entries_of(folder)) {
    if (lowercase(entry.filename().native()) == lowercase(name)) return entry;
  }
  return {};
}

// A case's file lies beside the settings, or in the folder Input or Output.
std::string ini_case_file(const fs::path& folder, const char* subfolder, const std::string& name) {
  fs::path file = entry_in_any_case(folder, name);
  if (const fs::path inner = entry_in_any_case(folder, subfolder); file.empty() && !inner.empty()) {
    file = entry_in_any_case(inner, name);
  }
  return yaml_string(file.empty() ? name : file.lexically_relative(folder).string());
}

}  // namespace

fs::path find_hydro_ini(const fs::path& folder) {
  for (const char* name : {"config.ini", "Config.ini", "CONFIG.INI"}) {
    if (!is_there(folder / name)) continue;
    const std::vector<std::string> lines = ini_lines(folder / name);
    if (!lines.empty() && parse_integer(trim(lines.front()))) return folder / name;
  }
  return {};
}

// Each line becomes one line of YAML, so that messages give the right line.
Setting load_hydro_ini(const fs::path& file) {
  const std::vector<std::string> lines = ini_lines(file);
  std::string yaml = "subtasks:\n";
  std::int64_t count = 0;
  for (std::size_t i = 1; i < lines.size(); ++i, yaml += '\n') {
    if (trim(lines[i]).empty()) continue;
    std::vector<std::string> parts = split(lines[i], '|');
    for (std::string& part : parts) part = std::string(trim(part));
    if (parts.size() == 4 || (parts.size() == 5 && parts[4].empty())) {
      parts.resize(4);
      parts.emplace_back("262144");
    }
    if (parts.size() != 5 || has(parts, "")) {
      throw InputError(Diagnostic{file, static_cast<int>(i + 1), 0, "this line is not a case",
                                  "Write it as in 1.in|1.out|1|10|262144."});
    }
    yaml += fmt::format("- {{cases: [{{input: {}, output: {}}}], time: {}, score: {}, memory: {}}}",
                        ini_case_file(file.parent_path(), "input", parts[0]),
                        ini_case_file(file.parent_path(), "output", parts[1]),
                        yaml_string(parts[2] + "s"), yaml_string(parts[3]),
                        yaml_string(parts[4] + "k"));
    ++count;
  }
  if (count == 0 || parse_integer(trim(lines.front())) != count) {
    throw InputError(Diagnostic{
        file, 1, 0, fmt::format("the file lists {}, not this number", plural(count, "case")),
        "Correct the number, or the list."});
  }
  return Setting::parse(yaml, file);
}

}  // namespace gauntlet::formats
