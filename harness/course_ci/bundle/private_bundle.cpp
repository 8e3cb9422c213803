
#include <algorithm>
#include <set>

#include "course_ci/bundle/bundle.hpp"
#include "course_ci/bundle/packages.hpp"
#include "course_ci/bundle/relocatable.hpp"
#include "course_ci/bundle/templates.hpp"
#include "formats/load.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/native/problem_writer.hpp"
#include "support/archive/extract.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

bool is_bundled(const grading::AssignedProblem& assigned) {
  return has(formats::bundled_problems(), assigned.location);
}

// The assignment and the files of its problems, but for the bundled ones. The roster is not needed.
std::set<fs::path> course_files(const grading::Assignment& assignment,
                                const std::vector<Problem>& problems) {
  std::set<fs::path> paths = {assignment.file};
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (is_bundled(assignment.problems[i])) continue;
    const fs::path location = assignment.problems[i].location;
    // The path of problem.yaml stands for its folder.
    paths.insert(location == problems[i].file && location.extension() == ".yaml"
                     ? problems[i].folder
                     : location);
    // Only a gauntlet.yaml can name files outside its folder, and not from inside an archive.
    if (problems[i].format != formats::kNativeFormat || !problems[i].archive.empty()) continue;
    paths.insert(problems[i].folder);
    paths.merge(formats::files_outside(problems[i]));
  }
  std::set<fs::path> present;
  for (const fs::path& path : paths) {
    if (fs::exists(path)) present.insert(fs::absolute(path).lexically_normal());
  }
  return present;
}

// Loads the copy as the service will, so that a fault shows now and not at the first submission.
void check_copy(const grading::Assignment& original, const fs::path& copy, const fs::path& course,
                bool as_plain) {
  const TempDir scratch;
  for (const grading::AssignedProblem& assigned : grading::load_assignment(copy).problems) {
    if (!is_bundled(assigned) && !is_within(assigned.location, course)) {
      throw InputError(original.file, "names " + assigned.location + " by an absolute path",
                       "Write the path relative to this file, so that it holds in the bundle too.");
    }
    formats::load_problem(assigned.location, scratch.path(), as_plain || assigned.as_plain);
  }
}

// The autograder's own time limit. It leaves time for the container to start and for the last
// results to be written.
std::string seconds_before_timeout(double minutes) {
  const double seconds = minutes * 60;
  return format_number(std::max(1.0, seconds - std::min(45.0, seconds / 3)), 0);
}

}  // namespace

BundleSummary write_private_bundle(compile::Resources& resources,
                                   const grading::Assignment& assignment,
                                   const std::vector<Problem>& problems, const std::string& service,
                                   double minutes, bool as_plain, const fs::path& zip) {
  const auto is_bundle = [](const fs::path& file) {
    return has(names_in_archive(file), "gauntlet.tar.gz");
  };
  const Output output(zip, {"bundle", is_bundle});
  const TempDir staging;
  const fs::path course = fs::canonical(staging.path()) / "course";
  const std::set<fs::path> paths = course_files(assignment, problems);
  const fs::path root = common_folder(paths.begin()->parent_path(), paths);
  for (const fs::path& path : paths) {
    const fs::path copy = course / path.lexically_relative(root);
    fs::create_directories(copy.parent_path());
    fs::copy(path, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
  }
  // The copy of a problem's folder may include the zip itself or the lists of students.
  for (const fs::path& unwanted :
       {fs::absolute(zip).lexically_normal(), assignment.roster, assignment.times}) {
    if (is_within(unwanted, root)) fs::remove(course / unwanted.lexically_relative(root));
  }
  const fs::path inside = fs::absolute(assignment.file).lexically_normal().lexically_relative(root);
  check_copy(assignment, course / inside, course, as_plain);

  write_template(service, staging.path(),
                 {{"ASSIGNMENT", shell_words({inside})},
                  {"OPTIONS", as_plain ? " --plain" : ""},
                  {"SECONDS", seconds_before_timeout(minutes)}});
  write_relocatable(staging.path() / "gauntlet.tar.gz", Contents::everything);
  BundleSummary summary{.warnings = write_package_script(resources, problems, staging.path())};
  write_zip(staging.path() / "bundle.zip", zip_entries_of(staging.path()));
  output.write(read_file(staging.path() / "bundle.zip"));

  for (const Problem& problem : problems) {
    summary.text += printable_line(problem.name) + ": every case, for the final grade\n";
  }
  return summary;
}

}  // namespace gauntlet::course_ci
