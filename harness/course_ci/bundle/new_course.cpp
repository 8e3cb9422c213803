#include "course_ci/bundle/bundle.hpp"

#include <fmt/core.h>

#include "course_ci/bundle/relocatable.hpp"
#include "course_ci/bundle/templates.hpp"
#include "formats/load.hpp"
#include "support/hash.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::course_ci {
namespace {

// Copies a problem into the course if it lies outside, and returns the name that assignment.yaml
// must use for it.
std::string adopt_problem(const std::string& problem, const fs::path& course) {
  if (has(formats::bundled_problems(), problem)) return problem;
  fs::path path = fs::canonical(problem);
  if (path.filename() == "gauntlet.yaml") path = path.parent_path();
  if (is_within(path, course)) return "./" + path.lexically_relative(course).string();
  const fs::path copy = course / "problems" / path.filename();
  if (is_within(course, path) || fs::exists(copy)) {
    throw InputError(problem, "cannot be copied to " + copy.string(),
                     "Give each problem a name of its own, and keep the course outside them.");
  }
  fs::create_directories(copy.parent_path());
  fs::copy(path, copy, fs::copy_options::recursive);
  return copy.lexically_relative(course);
}

}  // namespace

void write_course(const fs::path& folder, const Service& service, const Bundle& bundle,
                  const std::vector<std::string>& problems, bool as_plain) {
  fs::create_directories(folder);
  const fs::path course = fs::canonical(folder);
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const std::string& problem : problems) {
    const std::string name = yaml_string(adopt_problem(problem, course));
    lines.push_back(as_plain ? "  - {problem: " + name + ", plain: true}" : "  - " + name);
  }
  const std::string title = yaml_string(course.filename().string());
  write_template(
      "course", course,
      {{"TITLE", title.substr(1, title.size() - 2)},
       {"SEED", random_token()},
       {"PROBLEMS", join(lines, "\n")},
       {"SERVICE", service.name},
       {"BUNDLE", bundle.name},
       {"NEXT", fmt::format("The bundle is `{}`. {}", bundle.name, bundle.instructions)}});
  write_template(bundle.teacher_template, course);
  write_relocatable(course / ".gauntlet/gauntlet.tar.gz", Contents::everything);
}

}  // namespace gauntlet::course_ci
