#include <fmt/core.h>

#include <map>
#include <memory>

#include "author/scaffold/new_problem.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/archive/zip.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

struct NewExampleArguments {
  std::optional<std::string> name;
  std::optional<std::string> folder;
};

// The folder of each example, by its name.
std::map<std::string, fs::path> shipped_examples() {
  const fs::path root = data_folder() / "ci/examples";
  const fs::path assignments = root / "assignments";
  if (!fs::is_directory(assignments)) {
    throw InputError(root, "is missing, so this copy of Gauntlet has no examples",
                     "Use a full installation, not the copy in a student's repository.");
  }
  std::map<std::string, fs::path> examples;
  for (const fs::path& parent : {root, assignments}) {
    for (const auto& entry : fs::directory_iterator(parent)) {
      if (entry.is_directory() && entry.path() != assignments) {
        examples[entry.path().filename()] = entry.path();
      }
    }
  }
  return examples;
}

// An example keeps its LMS download as the folder download/, so that the sources in it can be read
// and reviewed. The copy has download.zip instead, as a teacher would.
void copy_example(const fs::path& example, const fs::path& folder) {
  for (const ZipEntry& file : zip_entries_of(example)) {
    if (file.name.starts_with("download/")) continue;
    file.content.write_to(folder / file.name);
    if (file.executable) {
      fs::permissions(folder / file.name, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
  if (fs::is_directory(example / "download")) {
    write_zip(folder / "download.zip", zip_entries_of(example / "download"));
  }
}

ExitCode run_new_example(const NewExampleArguments& arguments) {
  const std::map<std::string, fs::path> examples = shipped_examples();
  std::vector<std::string> names;
  names.reserve(examples.size());
  for (const auto& [name, source] : examples) names.push_back(name);
  if (!arguments.name) {
    print(
        printable(fmt::format("The examples are:\n  {}\nCopy one with: gauntlet new example NAME\n",
                              join(names, "\n  "))));
    return kAllWell;
  }
  const auto example = examples.find(*arguments.name);
  if (example == examples.end()) {
    throw InputError("", "there is no example '" + *arguments.name + "'",
                     "Choose one of: " + join(names, ", ") + ".");
  }
  const std::string folder = arguments.folder.value_or(example->first);
  author::make_empty_folder(folder);
  copy_example(example->second, folder);
  print(fmt::format("Copied the example to the folder {}.\n", printable_line(folder)));
  return kAllWell;
}

}  // namespace

CommandLine new_example_command() {
  const auto arguments = std::make_shared<NewExampleArguments>();
  return {.name = "new example",
          .summary = "Copy one of the manual's examples into a new folder",
          .examples = {"gauntlet new example first-class", "gauntlet new example median lab2"},
          .options = {{"NAME", "", "The example; leave it out to list them", &arguments->name},
                      {"FOLDER", "", "Where to write it (default NAME)", &arguments->folder}},
          .run = [arguments] { return run_new_example(*arguments); }};
}

}  // namespace gauntlet::cli
