#include "cli/class_output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/console.hpp"
#include "grading/lms/lms_table.hpp"
#include "grading/summary.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {

grading::ClassFolder open_class_folder(const fs::path& folder) {
  return grading::ClassFolder(folder, [&] {
    print_warning({.file = folder, .cause = "another run is writing here; waiting for it to end"});
  });
}

ExitCode announce_class(const Report& report, const grading::ClassFolder& out,
                        const SharedOptions& shared) {
  std::string summary;
  const auto point_to = [&](std::string_view what, const std::string& file) {
    summary += fmt::format("{:<11}{}\n", what, printable_line((out.path() / file).string()));
  };
  if (const auto& course = report.course) {
    summary = grading::summarise_class(report, *course, render::wants_colour(STDOUT_FILENO)) + "\n";
    point_to("Overview", "index.html");
    point_to("Gradebook", "gradebook.csv");
    if (course->sheet) point_to("To upload", grading::find_lms(course->sheet->lms).upload_file);
    point_to("Feedback", "students/*/feedback.html");
  }
  shared.publish(shared.report.empty() ? "" : render::to_yaml(report), summary);
  if (!grading::has_judge_error(report)) return kAllWell;
  print_error("the judge failed on some submissions; they got no new grade, and no zero");
  return kJudgeFailed;
}

}  // namespace gauntlet::cli
