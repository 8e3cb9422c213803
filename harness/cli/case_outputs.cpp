#include "cli/case_outputs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/cases/suite.hpp"
#include "support/output.hpp"

namespace gauntlet::cli {
namespace {

// The inputs and answers that the problem has as files, also those of cases that were not chosen.
std::set<fs::path> data_files_of(const Problem& problem) {
  std::set<fs::path> files;
  for (const Group& group : judge::unselected(problem).groups) {
    for (const Case& test : group.cases) {
      files.insert(
          {fs::weakly_canonical(test.run.input.file), fs::weakly_canonical(test.want.output.file)});
    }
  }
  return files;
}

// Whether the folder is what an earlier run would have left: it has both files of every case, and
// the inputs that no generator writes are unchanged.
bool holds_earlier_cases(const Problem& built, const fs::path& folder) {
  return std::ranges::all_of(built.groups, [&](const Group& group) {
    return !group.has_data_cases() || std::ranges::all_of(group.cases, [&](const Case& test) {
      const fs::path input = folder / group.name / (test.name + ".in");
      return (test.want.output_rule || fs::exists(folder / group.name / (test.name + ".ans"))) &&
             (test.origin.generate ? fs::exists(input) : has_content(input, test.run.input.read()));
    });
  });
}

// Expected outputs may end in .out too, but those lie beside their inputs. An earlier run left a
// file for every case, or else it made the private folder `root` itself.
bool holds_earlier_outputs(const Group& group, const fs::path& folder, const fs::path& root) {
  const auto is_output = [](const fs::path& name) {
    return name.extension() == ".out" || name.string().starts_with('.');
  };
  const auto has_file = [&](const Case& test) { return fs::exists(folder / (test.name + ".out")); };
  return std::ranges::all_of(files_below(folder), is_output) &&
         (std::ranges::all_of(group.cases, has_file) ||
          (fs::status(root).permissions() & fs::perms::all) == fs::perms::owner_all);
}

}  // namespace

void write_case_files(const Problem& loaded, const Problem& built, const fs::path& folder) {
  const std::set<fs::path> inputs = data_files_of(loaded);
  const bool is_earlier = holds_earlier_cases(built, folder);
  std::vector<std::pair<Output, const Content*>> outputs;
  const auto add = [&](const fs::path& file, const Content& source, const Content& content) {
    // The file may be the very one that the case comes from.
    if (std::error_code absent; fs::equivalent(file, source.file, absent)) return;
    const auto is_ours = [&](const fs::path& old) {
      return (is_earlier && !fs::is_symlink(old)) || has_content(old, content.read());
    };
    outputs.emplace_back(Output(file, {"generated case", is_ours}, inputs), &content);
  };
  std::map<std::string, const Case*> sources;
  for (const Group& group : loaded.groups) {
    for (const Case& test : group.cases) sources[label_of(group, test)] = &test;
  }
  for (const Group& group : built.groups) {
    if (!group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      const Case& source = *sources.at(label_of(group, test));
      add(folder / group.name / (test.name + ".in"), source.run.input, test.run.input);
      if (test.want.output_rule) continue;
      add(folder / group.name / (test.name + ".ans"), source.want.output, test.want.output);
    }
  }
  for (const auto& [output, content] : outputs) output.write(content->read());
}

void check_kept_outputs(const Problem& problem, const fs::path& root,
                        const std::vector<fs::path>& folders) {
  if (!fs::exists(root)) return;
  const std::set<fs::path> inputs = data_files_of(problem);
  for (const fs::path& folder : folders) {
    for (const Group& group : problem.groups) {
      if (!fs::is_directory(folder / group.name)) continue;
      const bool is_earlier = holds_earlier_outputs(group, folder / group.name, root);
      const OutputKind kind{
          "kept output", [&](const fs::path& old) { return is_earlier && !fs::is_symlink(old); }};
      for (const Case& test : group.cases) {
        check_output(folder / group.name / (test.name + ".out"), kind, inputs);
      }
    }
  }
}

}  // namespace gauntlet::cli
