#include "course_ci/services/delivery.hpp"

#include <fcntl.h>

#include <algorithm>
#include <utility>

#include "course_ci/services/classroom50.hpp"
#include "render/for_student.hpp"
#include "render/junit.hpp"
#include "render/markdown.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/installation.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr const char* kJunitFile = "junit.xml";
constexpr const char* kGradescopeFile = "results.json";
constexpr const char* kClassroom50File = "result.json";
constexpr const char* kReleaseNotesFile = "release-body.md";
// GitHub takes 1 MiB a step, which others may write to as well, and 125,000 characters a release.
constexpr std::size_t kLongestSummary = kMebibyte / 2;
constexpr std::size_t kLongestReleaseNotes = 100'000;

bool runs_on_github(Service service) {
  return service == Service::github || service == Service::classroom50;
}

Report seen_by_student(Report report) {
  for (Result& result : report.results)
    result = render::for_student(std::move(result), render::Stage::provisional);
  return report;
}

bool all_scored(const Report& report) {
  return std::all_of(report.results.begin(), report.results.end(),
                     [](const Result& result) { return result.score.has_value(); });
}

// Without following it, if it is a link.
void remove_output(const fs::path& file) {
  std::error_code absent;
  fs::remove(file, absent);
}

}  // namespace

Delivery::Delivery(Service service, fs::path folder, fs::path report_file)
    : service_(service), folder_(std::move(folder)), report_file_(std::move(report_file)) {
  if (runs_on_github(service_)) {
    // The runner reads the two streams apart, so a warning could overtake the pause. If an
    // exception ends the command, the pause lasts to the end of the step and covers its message.
    ::dup2(STDOUT_FILENO, STDERR_FILENO);
    pause_ = make_command_pause();
    write_all(STDOUT_FILENO, pause_->begin);
  }
  withdraw();
  remove_output(folder_ / kJunitFile);
  if (report_file_.parent_path() == folder_) remove_output(report_file_);
  deliver_in_advance({});
  if (service_ == Service::classroom50) identity_ = classroom50_identity();
}

void Delivery::deliver_in_advance(std::vector<Result> unjudged) const {
  // A pipe cannot take back what it was given.
  if (fs::is_other(report_file_)) return;
  const Report report{{version(), "unknown"}, std::move(unjudged)};
  write_file_atomically(report_file_, render::to_yaml(seen_by_student(report)));
}

void Delivery::deliver_so_far(const Report& report, const AdjustedTotal& total) const {
  if (service_ != Service::gradescope) return;
  if (!all_scored(report)) return withdraw();
  write_file_atomically(folder_ / kGradescopeFile, to_gradescope(report, total));
}

Report Delivery::deliver(const Report& report, const AdjustedTotal& total,
                         const fs::path& repository) const {
  Report shown = seen_by_student(report);
  write_file_atomically(report_file_, render::to_yaml(shown));
  write_file_atomically(folder_ / kJunitFile, render::to_junit(shown));
  write_all(STDOUT_FILENO, render::to_terminal(shown, render::wants_colour(STDOUT_FILENO)));
  if (service_ == Service::gradescope) {
    // Throws on a judge error. Only staff see the log that gets its reason.
    write_file_atomically(folder_ / kGradescopeFile, to_gradescope(report, total));
  }
  if (service_ == Service::classroom50 && all_scored(shown)) {
    write_file_atomically(kClassroom50File, to_classroom50(shown, identity_));
    write_file_atomically(kReleaseNotesFile, render::to_markdown(shown, kLongestReleaseNotes));
  }
  if (runs_on_github(service_)) deliver_to_github(shown, repository);
  return shown;
}

void Delivery::withdraw() const {
  if (service_ == Service::gradescope) remove_output(folder_ / kGradescopeFile);
  if (service_ == Service::classroom50) {
    remove_output(kClassroom50File);
    remove_output(kReleaseNotesFile);
  }
}

void Delivery::deliver_to_github(const Report& shown, const fs::path& repository) const {
  // Classroom 50 copies the release notes to the summary by itself.
  const auto summary = environment_variable("GITHUB_STEP_SUMMARY");
  if (summary && service_ == Service::github) {
    write_all(open_file(*summary, O_WRONLY | O_CREAT | O_APPEND).get(),
              render::to_markdown(shown, kLongestSummary));
  }
  if (pause_) write_all(STDOUT_FILENO, pause_->end);
  write_all(STDOUT_FILENO, github_annotations(shown, repository));
}

}  // namespace gauntlet::course_ci
