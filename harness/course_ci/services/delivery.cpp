#include "course_ci/services/delivery.hpp"

#include <utility>

#include "render/for_student.hpp"
#include "render/junit.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/installation.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr const char* kJunitFile = "junit.xml";

Report seen_by_student(Report report) {
  for (Result& result : report.results)
    result = render::for_student(result, render::Stage::provisional);
  return report;
}

// Without following it, if it is a link.
void remove_output(const fs::path& file) {
  std::error_code absent;
  fs::remove(file, absent);
}

}  // namespace

Delivery::Delivery(const Service& service, fs::path folder, fs::path report_file)
    : service_(service), folder_(std::move(folder)), report_file_(std::move(report_file)) {
  if (service_.pause_commands != nullptr) {
    // The runner reads the two streams apart, so a warning could overtake the pause. If an
    // exception ends the command, the pause lasts to the end of the step and covers its message.
    ::dup2(STDOUT_FILENO, STDERR_FILENO);
    pause_ = service_.pause_commands();
    write_all(STDOUT_FILENO, pause_->begin);
  }
  withdraw();
  remove_output(folder_ / kJunitFile);
  if (report_file_.parent_path() == folder_) remove_output(report_file_);
  deliver_in_advance({});
  if (service_.check_environment != nullptr) service_.check_environment();
}

void Delivery::deliver_in_advance(std::vector<Result> unjudged) const {
  // A pipe cannot take back what it was given.
  if (fs::is_other(report_file_)) return;
  const Report report{{version(), "unknown"}, std::move(unjudged)};
  write_file_atomically(report_file_, render::to_yaml(seen_by_student(report)));
}

void Delivery::deliver_so_far(const Report& report, const AdjustedTotal& total) const {
  if (!service_.grades_unfinished_jobs) return;
  if (!all_scored(report)) return withdraw();
  write_grade_files({report, seen_by_student(report), total});
}

Report Delivery::deliver(const Report& report, const AdjustedTotal& total,
                         const fs::path& repository) const {
  Report shown = seen_by_student(report);
  write_file_atomically(report_file_, render::to_yaml(shown));
  write_file_atomically(folder_ / kJunitFile, render::to_junit(shown));
  write_all(STDOUT_FILENO, render::to_terminal(shown, render::wants_colour(STDOUT_FILENO)));
  write_grade_files({report, shown, total});
  if (service_.write_summary != nullptr) service_.write_summary(shown);
  if (pause_) write_all(STDOUT_FILENO, pause_->end);
  if (service_.annotations != nullptr) {
    write_all(STDOUT_FILENO, service_.annotations(shown, repository));
  }
  return shown;
}

void Delivery::withdraw() const {
  for (const GradeFile& file : service_.grade_files) remove_output(path_of(file));
}

void Delivery::write_grade_files(const Outcome& outcome) const {
  for (const GradeFile& file : service_.grade_files) {
    if (const auto text = file.text(outcome)) write_file_atomically(path_of(file), *text);
  }
}

fs::path Delivery::path_of(const GradeFile& file) const {
  return file.in_results_folder ? folder_ / file.name : fs::path(file.name);
}

}  // namespace gauntlet::course_ci
