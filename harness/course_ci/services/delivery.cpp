#include "course_ci/services/delivery.hpp"

#include <utility>

#include "render/for_student.hpp"
#include "render/junit.hpp"
#include "render/output_kinds.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/installation.hpp"

namespace gauntlet::course_ci {
namespace {

Report seen_by_student(Report report) {
  for (Result& result : report.results) {
    result = render::for_student(result, render::Stage::provisional);
  }
  return report;
}

// A student could commit a link, to lead an output to another place.
void remove_link(const fs::path& path) {
  if (fs::is_symlink(path)) Output(path, reserved_path()).remove();
}

// Under a service, the checkout is a copy for this job, and its usual results folder is Gauntlet's.
// A file that a student has committed there must neither be kept nor stop the grading.
bool is_reserved(const Service& service, const fs::path& out_option) {
  return out_option.empty() && &service != &no_service();
}

fs::path results_folder(const Service& service, const fs::path& out_option) {
  if (!out_option.empty()) return fs::absolute(out_option);
  if (service.results_folder) return fs::absolute(*service.results_folder);
  fs::path folder = fs::absolute("gauntlet-results");
  remove_link(folder);
  const OutputKind kind =
      is_reserved(service, out_option) ? reserved_path() : with_signatures("results folder", {});
  if (!fs::is_directory(folder)) Output(folder, kind).remove();
  return folder;
}

// Checks one of the files in the results folder, and removes the earlier one.
Output cleared_output(const fs::path& file, const OutputKind& kind, bool reserved) {
  remove_link(file);
  Output output(file, reserved ? reserved_path() : kind);
  output.remove();
  return output;
}

// The service itself names these files, so whatever is there is removed.
std::vector<Output> cleared_grade_files(const Service& service, const fs::path& folder) {
  std::vector<Output> files;
  files.reserve(service.grade_files.size());
  for (const GradeFile& file : service.grade_files) {
    const fs::path path = file.in_results_folder ? folder / file.name : fs::path(file.name);
    files.push_back(cleared_output(path, reserved_path(), true));
  }
  return files;
}

std::optional<CommandPause> begin_pause(const Service& service) {
  if (service.pause_commands == nullptr) return std::nullopt;
  // The service reads the two streams separately, so a warning could arrive before the pause. If
  // an exception ends the command, the pause lasts to the end of the step and covers its message.
  ::dup2(STDOUT_FILENO, STDERR_FILENO);
  CommandPause pause = service.pause_commands();
  write_all(STDOUT_FILENO, pause.begin);
  return pause;
}

}  // namespace

Delivery::Delivery(const Service& service, const fs::path& out_option,
                   const fs::path& report_option)
    : service_(service),
      pause_(begin_pause(service)),
      folder_(results_folder(service, out_option)),
      grade_files_(cleared_grade_files(service, folder_)),
      junit_(cleared_output(folder_ / "junit.xml", render::junit_output(),
                            is_reserved(service, out_option))),
      report_(!report_option.empty()
                  ? Output(report_option, render::report_output())
                  : cleared_output(folder_ / "report.yaml", render::report_output(),
                                   is_reserved(service, out_option))) {
  deliver_in_advance({});
  if (service_.check_environment != nullptr) service_.check_environment();
}

void Delivery::give_no_grade() {
  if (grade_files_.empty()) return;
  grade_files_.clear();
  write_all(STDOUT_FILENO, "Only some of the cases are run, so " + service_.name +
                               " gets no score. For a score, leave out --group and --case.\n");
}

void Delivery::deliver_in_advance(std::vector<Result> unjudged) const {
  if (report_.is_stream()) return;
  report_.write(render::to_yaml(seen_by_student({{version(), "unknown"}, std::move(unjudged)})));
}

void Delivery::deliver_so_far(const Report& report, const AdjustedTotal& total) const {
  if (!service_.grades_unfinished_jobs) return;
  if (!all_scored(report)) return withdraw();
  write_grade_files({report, seen_by_student(report), total});
}

Report Delivery::deliver(const Report& report, const AdjustedTotal& total,
                         const fs::path& repository) const {
  Report shown = seen_by_student(report);
  report_.write(render::to_yaml(shown));
  junit_.write(render::to_junit(shown));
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
  for (const Output& file : grade_files_) file.remove();
}

void Delivery::write_grade_files(const Outcome& outcome) const {
  for (std::size_t i = 0; i < grade_files_.size(); ++i) {
    if (const auto text = service_.grade_files[i].text(outcome)) grade_files_[i].write(*text);
  }
}

}  // namespace gauntlet::course_ci
