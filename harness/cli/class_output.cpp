#include "cli/class_output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/printable.hpp"
#include "cli/console.hpp"
#include "course/summary.hpp"
#include "report/terminal.hpp"
#include "report/yaml_report.hpp"

namespace gauntlet {

ClassFolder open_class_folder(const fs::path& folder) {
  return ClassFolder(folder, [&] {
    print_warning({.file = folder, .cause = "another run is writing here; waiting for it to end"});
  });
}

ExitCode announce_class(const Report& report, const ClassFolder& out, const SharedOptions& shared) {
  std::string summary;
  const auto point_to = [&](std::string_view what, const std::string& file) {
    summary += fmt::format("{:<11}{}\n", what, printable_line((out.path() / file).string()));
  };
  if (const auto& course = report.course) {
    summary = summarise_class(report, *course, wants_colour(STDOUT_FILENO)) + "\n";
    point_to("Overview", "index.html");
    point_to("Gradebook", "gradebook.csv");
    if (course->sheet) point_to("To upload", lms_import_name(course->sheet->lms));
    point_to("Feedback", "students/*/feedback.html");
  }
  shared.publish(shared.report.empty() ? "" : to_yaml(report), summary);
  if (!has_judge_error(report)) return kAllWell;
  print_error("the judge failed on some submissions; they got no new grade, and no zero");
  return kJudgeFailed;
}

}  // namespace gauntlet
