// Gauntlet's own format, as a row of the table.
#include "formats/icpc/icpc.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/native/problem_writer.hpp"

namespace gauntlet::formats {
namespace {

// A broken link counts, so that it is reported and the folder is not read as plain cases.
bool has_problem_file(const fs::path& folder) {
  return fs::exists(fs::symlink_status(folder / kProblemFile));
}

Problem load_problem_file(const Location& at) {
  const fs::path file = at.path / kProblemFile;
  return parse_problem_file(read_user_file(file, kLargestProblemFile), file);
}

void write_problem_file(const ExportJob& job) {
  Problem problem = job.problem;
  problem.name.clear();
  job.losses = write_problem(std::move(problem), job.folder);
  const auto package = package_checks_of(job.problem, job.scratch);
  if (package && !(package->input_validators.empty() && package->trials.empty())) {
    job.lose(
        "Input validators and the validators' own test data are left out. No grade needs them.");
  }
}

}  // namespace

Format native_format() {
  return {.name = kNativeFormat,
          .recognises = has_problem_file,
          .read = load_problem_file,
          .write = write_problem_file,
          .readers = "Only Gauntlet reads it."};
}

}  // namespace gauntlet::formats
