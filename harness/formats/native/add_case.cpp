#include "formats/native/add_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "formats/native/problem_file.hpp"
#include "formats/reading.hpp"
#include "support/installation.hpp"

namespace gauntlet::formats {
namespace {

// The lines of the text, each with its line end.
std::vector<std::string> lines_with_ends(std::string_view text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) lines[i] += '\n';
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

// Appends an item to a list that has a dash before each item. The last item starts at the line
// `last`.
std::optional<std::string> append_to_block(std::vector<std::string> lines, std::size_t last,
                                           const std::string& item) {
  while (last > 0 && !trim(lines[last]).starts_with('-')) --last;
  if (!trim(lines[last]).starts_with('-')) return std::nullopt;
  const std::size_t indent = lines[last].find('-');
  const std::string line_end = lines.front().ends_with("\r\n") ? "\r\n" : "\n";
  for (std::size_t i = last + 1; i < lines.size(); ++i) {
    const std::string_view content = trim(lines[i]);
    if (content.empty()) continue;
    if (lines[i].find_first_not_of(' ') > indent) {
      last = i;
    } else if (!content.starts_with('#')) {
      break;
    }
  }
  if (!lines[last].ends_with('\n')) lines[last] += line_end;
  lines[last] += std::string(indent, ' ') + "- " + item + line_end;
  return join(lines, "");
}

// The ways in which the item might be appended. Loading them tells which is right.
std::vector<std::string> candidate_edits(const std::string& text, int last_item_line,
                                         const std::string& item) {
  const std::vector<std::string> lines = lines_with_ends(text);
  const auto last = static_cast<std::size_t>(last_item_line - 1);
  if (last >= lines.size()) return {};
  std::vector<std::string> edits;
  if (auto block = append_to_block(lines, last, item)) edits.push_back(std::move(*block));

  constexpr std::size_t kMostEdits = 20;
  std::size_t at = 0;
  for (std::size_t i = 0; i < last; ++i) at += lines[i].size();
  for (; (at = text.find(']', at)) != std::string::npos && edits.size() < kMostEdits; ++at) {
    const bool has_comma = trim(std::string_view(text).substr(0, at)).ends_with(',');
    edits.push_back(std::string(text).insert(at, has_comma ? item : ", " + item));
  }
  return edits;
}

bool gained_only(const Problem& before, Problem after, std::size_t group, const std::string& name) {
  if (group >= after.groups.size() || after.groups[group].cases.back().name != name) return false;
  after.groups[group].cases.pop_back();
  return std::ranges::equal(before.groups, after.groups, [](const Group& left, const Group& right) {
    return std::ranges::equal(left.cases, right.cases, [](const Case& one, const Case& other) {
      return one.name == other.name && one.run == other.run;
    });
  });
}

std::string yaml_word(const std::string& word) {
  const bool plain = lowercase(word) != "null" && std::ranges::all_of(word, [](unsigned char c) {
                       return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.' || c == '/';
                     });
  return plain ? word : "'" + replace_all(word, "'", "''") + "'";
}

std::size_t index_of_group(const Problem& problem, const std::string& group) {
  std::vector<std::string> names;
  for (const Group& other : problem.groups) {
    if (other.name == group) return names.size();
    names.push_back(other.name);
  }
  throw InputError(problem.file, fmt::format("has no group '{}'", group), suggest(group, names));
}

std::string unused_case_name(const Group& group, const fs::path& folder, const std::string& wish) {
  for (int attempt = 1;; ++attempt) {
    std::string name = attempt == 1 ? wish : fmt::format("{}-{}", wish, attempt);
    const bool listed =
        std::ranges::any_of(group.cases, [&](const Case& test) { return test.name == name; });
    if (!listed && !fs::exists(fs::symlink_status(folder / (name + ".in")))) return name;
  }
}

void check_editable(const Problem& problem, const std::string& name) {
  if (problem.format != kNativeFormat || !problem.archive.empty() ||
      is_within(problem.file, data_folder() / "cases")) {
    throw InputError(problem.folder,
                     "cases can be added only to a problem of your own with a gauntlet.yaml",
                     "Make one with: gauntlet export PROBLEM --format gauntlet --out FOLDER");
  }
  if (!is_safe_name(name)) {
    throw InputError(problem.file, fmt::format("'{}' cannot name a case", name), kSafeNameRemedy);
  }
  if (problem.reference.empty()) {
    throw InputError(problem.file, "has no reference to write the new case's answer",
                     "Add 'reference:' and a right solution.");
  }
}

}  // namespace

fs::path add_case(const Problem& problem, const std::string& group, const std::string& name,
                  std::string_view input) {
  check_editable(problem, name);
  // `problem` may be a selection of the cases, or older than the file.
  const std::string text = read_user_file(problem.file, kLargestProblemFile);
  const Problem before = parse_problem_file(text, problem.file);
  const std::size_t index = index_of_group(before, group);
  const Group& target = before.groups[index];

  const fs::path folder = fs::path("cases") / group;
  const std::string unused = unused_case_name(target, before.folder / folder, name);
  const fs::path relative = folder / (unused + ".in");
  const std::string item =
      fmt::format("{{name: {}, input: {}}}", yaml_word(unused), yaml_word(relative));

  fs::path file = before.folder / relative;
  write_file(file, input);
  for (const std::string& edit : candidate_edits(text, target.cases.back().origin.line, item)) {
    Problem after;
    Diagnostics().attempt([&] { after = parse_problem_file(edit, problem.file); });
    if (!gained_only(before, after, index, unused)) continue;
    // The input was tried under the rules of the top level, and may show nothing under others.
    const Case& added = after.groups[index].cases.back();
    const Case& usual = after.defaults;
    if (added.run.arguments != usual.run.arguments || added.run.files != usual.run.files ||
        added.run.shell_line != usual.run.shell_line || added.check != usual.check ||
        !added.want.is_only_an_answer()) {
      fs::remove(file);
      throw InputError(
          problem.file,
          fmt::format("group '{}' has rules of its own, under which this input was not tried",
                      group),
          "Choose another group.");
    }
    write_file_atomically(problem.file, edit);
    return file;
  }
  fs::remove(file);
  throw InputError(problem.file, fmt::format("cannot add a case to group '{}'", group),
                   "Write its cases as a list of their own, without aliases, in UTF-8.");
}

}  // namespace gauntlet::formats
