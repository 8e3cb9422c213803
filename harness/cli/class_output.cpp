#include "cli/class_output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.hpp"
#include "grading/class_tables.hpp"
#include "grading/feedback_zip.hpp"
#include "grading/lms/lms.hpp"
#include "grading/new_cases.hpp"
#include "grading/summary.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {

grading::ClassFolder open_class_folder(const fs::path& folder,
                                       const std::vector<fs::path>& inputs) {
  std::set<fs::path> real;
  for (const fs::path& input : inputs) real.insert(fs::weakly_canonical(input));
  return grading::ClassFolder(folder, real, [&] {
    print_warning({.file = folder, .cause = "another run is writing here; waiting for it to end"});
  });
}

ExitCode announce_class(const Report& report, const grading::ClassFolder& out,
                        const SharedOptions& shared, bool was_challenged) {
  std::string summary;
  const auto point_to = [&](std::string_view what, const std::string& file) {
    summary += fmt::format("{:<11}{}\n", what, printable_line((out.path() / file).string()));
  };
  if (const auto& course = report.course) {
    summary = grading::summarise_class(report, *course, render::wants_colour(STDOUT_FILENO)) + "\n";
    point_to("Overview", "index.html");
    point_to(course->partial ? "Scores" : "Gradebook", grading::score_table_name(*course));
    if (course->sheet && grading::has_upload_file(*course)) {
      const grading::Lms& lms = grading::find_lms(course->sheet->lms);
      point_to("To upload", lms.upload_file);
      if (!lms.upload_advice.empty()) summary += fmt::format("{:<11}{}\n", "", lms.upload_advice);
    } else if (course->sheet && !course->partial) {
      summary += "To upload  nothing until the shards are merged\n";
    }
    std::size_t pairs = 0;
    for (const Likeness& one : course->likenesses) pairs += one.pairs.size() + one.more_pairs;
    if (pairs > 0) {
      point_to("Similar", fmt::format("index.html#copies ({} to look at)", plural(pairs, "pair")));
    } else if (!course->likenesses.empty()) {
      summary += "Similar    no pair to look at\n";
    }
    const auto is_exposed = [](const Result& one) { return one.grading.challenge.has_value(); };
    if (was_challenged && std::ranges::none_of(report.results, is_exposed)) {
      summary += "Challenge  no program with full marks was shown to be wrong\n";
    }
    if (grading::has_new_cases(out.path())) {
      point_to("To add", fmt::format("{}/ (check them, then copy them to the problem's cases)",
                                     grading::kNewCasesFolder));
    }
    point_to("Feedback", "students/*/feedback.html");
    if (grading::has_feedback_zip(*course)) {
      point_to("Hand back", grading::kFeedbackZip);
      for (const std::string& line : grading::feedback_advice(report, *course)) {
        summary += fmt::format("{:<11}{}\n", "", printable_line(line));
      }
    }
  }
  if (out.path() != out.root()) {
    print_warning(
        {.file = out.root(),
         .cause = "still holds the earlier, more complete grading, which this run did not change",
         .remedy = "The results of this run are in " + out.path().string() + "."});
  }
  shared.publish(shared.report.empty() ? "" : render::to_yaml(report), summary);
  if (!grading::has_judge_error(report)) return kAllWell;
  print_error("the judge failed on some submissions; they got no new grade, and no zero");
  return kJudgeFailed;
}

}  // namespace gauntlet::cli
