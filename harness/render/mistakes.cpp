#include "render/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "render/details.hpp"
#include "render/edit_changes.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

// What tells a mistake from others, and what it is called.
struct MistakeName {
  std::string key;
  std::string label;
};

std::string quoted_code(std::string_view code) {
  constexpr std::size_t kLongestCode = 60;
  if (code == " ") return "a space";
  return "`" + replace_all(replace_all(excerpt(code, kLongestCode), "`", "'"), "\n", " ") + "`";
}

MistakeName name_of_change(const LineEdit& edit, const Change& change) {
  const std::string_view removed = change.removed.in(edit.before);
  const std::string_view added = change.added.in(edit.after);
  const bool is_dropped = trim(edit.after).empty();
  // What a forgotten line of debugging prints makes no difference.
  if (is_dropped && change.setting == kInTheOutput) return {"prints", "drop a line that prints"};
  std::string label = quoted_code(removed) + " to " + quoted_code(added);
  if (removed.empty()) label = "add " + quoted_code(added);
  if (added.empty()) label = "drop " + quoted_code(removed);
  if (is_dropped || change.setting.empty()) return {change.shape, label};
  return {fmt::format("{}{}", change.shape, change.setting),
          fmt::format("{} {}", label, change.setting)};
}

// A change that a fix makes several times counts once, and the order of its changes not at all.
MistakeName name_of_fix(const Result& result, const Fix& fix) {
  std::set<std::string> keys;
  std::vector<std::string> labels;
  const auto add = [&](const MistakeName& name) {
    if (keys.insert(name.key).second) labels.push_back(name.label);
  };
  for (const LineEdit& edit : fix.edits()) {
    const std::vector<Change> changes = changes_of(edit, family_of(result, edit));
    if (changes.empty()) add({"spacing", "change the indentation or spacing"});
    for (const Change& change : changes) {
      // A closing bracket belongs to the change that has its opening one.
      const std::string both =
          fmt::format("{}{}", change.removed.in(edit.before), change.added.in(edit.after));
      const bool only_closes = both == ")" || both == "]";
      if (!only_closes || &change == changes.data()) add(name_of_change(edit, change));
    }
  }
  const std::string start = result.verdict == Verdict::CE ? "Does not compile: " : "Fix: ";
  return {start + join({keys.begin(), keys.end()}, "\4"), start + join(labels, "; ")};
}

MistakeName name_of_mistake(const Result& result) {
  if (!was_judged(result)) return {};
  if (result.fix) return name_of_fix(result, *result.fix);
  std::string label = result.diagnosis.empty() ? result.grading.first_failure : result.diagnosis;
  if (result.verdict == Verdict::CE) label = "Does not compile.";
  return {label, label};
}

}  // namespace

std::vector<Mistake> mistakes_of(const Report& report, const ClassRecord& course) {
  std::map<std::pair<std::size_t, std::string>, Mistake> found;
  for (std::size_t student = 0; student < course.students.size(); ++student) {
    const auto results = results_of(report, course, student);
    for (std::size_t problem = 0; problem < results.size(); ++problem) {
      const auto [key, label] = name_of_mistake(results[problem]);
      if (key.empty()) continue;
      Mistake& mistake = found[{problem, key}];
      if (mistake.students.empty()) mistake = {problem, label, results[problem].fix.has_value()};
      mistake.students.push_back(student);
    }
  }
  std::vector<Mistake> mistakes;
  mistakes.reserve(found.size());
  for (auto& entry : found) mistakes.push_back(std::move(entry.second));
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const Mistake& mistake) { return mistake.students.size(); });
  return mistakes;
}

}  // namespace gauntlet::render
