#include "grading/stand_ins.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// "helper (1).py", "mine/helper.py" and "helper.py.bak" are all named after helper.py.
bool is_named_after(const fs::path& spare, const fs::path& part) {
  const std::string name = lowercase(spare.filename().native());
  const std::string extension = lowercase(part.extension().native());
  const std::size_t end = name.rfind(extension);
  const std::string rest = end == std::string::npos ? "" : name.substr(end + extension.size());
  return !extension.empty() && end != std::string::npos &&
         (rest.empty() || rest.front() < 'a' || rest.front() > 'z') &&
         contains(name.substr(0, end), lowercase(part.stem().native()));
}

// Whether a module, or a text of no known kind, has a function or a class of the part's.
bool has_same_definition(const Inventory& files, std::size_t spare, const source::FileNode& part) {
  const source::FileNode& node = files.graph_of(spare)[spare];
  const auto any_name = [&](const auto& test) {
    return std::ranges::any_of(part.outline.defined, test);
  };
  if (node.is_source) {
    return node.language == part.language && !files.graph_of(spare).may_run(spare) &&
           any_name([&](const std::string& name) { return node.outline.defined.contains(name); });
  }
  if (files[spare].standing == Standing::litter || node.name.extension() != ".txt") return false;
  const std::string text = node.given.content.read(kMebibyte);
  return any_name([&](const std::string& name) { return contains(text, name); });
}

}  // namespace

std::vector<StandIn> stand_ins_for(const Inventory& files, const source::Plan& plan,
                                   const source::Sources& sources,
                                   const std::set<std::size_t>& taken) {
  const source::Programs& graph = files.graph_of(plan.code.front());
  std::vector<StandIn> found;
  for (const std::size_t part : plan.code) {
    const bool is_start = part == plan.code.front();
    // Other programs are rivals of their own. A start that does not run is the teacher's module.
    if (is_start && graph.may_run(part)) continue;
    const auto named = std::ranges::find_if(sources.files, [&](const auto& file) {
      return is_start ? file.first == sources.main
                      : fs::path(file.first).filename() == graph[part].used_as;
    });
    if (named == sources.files.end()) continue;
    for (std::size_t spare = 0; spare < files.size(); ++spare) {
      const source::FileNode& node = files.graph_of(spare)[spare];
      if (files[spare].original != spare || taken.contains(spare)) continue;
      if (is_start && node.is_source) continue;
      const bool fits = is_named_after(node.name, graph[part].used_as) ||
                        has_same_definition(files, spare, graph[part]);
      if (fits && node.given.content.read(named->second.size() + 1) != named->second) {
        found.push_back({spare, named->first});
      }
    }
  }
  return found;
}

}  // namespace gauntlet::grading
