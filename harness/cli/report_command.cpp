// The command `gauntlet report`, which renders a stored report in another format.
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "grading/class_tables.hpp"
#include "grading/gradebook.hpp"
#include "grading/lms/lms.hpp"
#include "grading/summary.hpp"
#include "render/for_student.hpp"
#include "render/junit.hpp"
#include "render/markdown.hpp"
#include "render/output_kinds.hpp"
#include "render/pages/pages.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"

namespace gauntlet::cli {
namespace {

struct ReportArguments {
  std::string report;
  std::string format = "terminal";
  std::string out;
  bool for_student = false;
};

struct ReportFormat {
  std::string name;
  std::function<std::string(const Report&)> render;
};

const ClassRecord& class_of(const Report& report) {
  if (report.course && report.course->partial) {
    throw InputError("--format", "only some of the cases were run, so these scores are not final",
                     "They are in partial-scores.csv. For final grades, grade again without "
                     "--group and --case.");
  }
  if (report.course) return *report.course;
  throw InputError("--format", "this format needs the report of a class",
                   "Name the report.yaml that 'gauntlet grade' wrote, without --for-student.");
}

std::string render_lms_import(const Report& report, const std::string& lms) {
  const ClassRecord& course = class_of(report);
  if (course.shard.count > 1) {
    throw InputError("--format", "this is one shard, and the file to upload needs the whole class",
                     "Join the shards with 'gauntlet merge'.");
  }
  if (course.sheet && course.sheet->lms == lms) {
    return grading::lms_import_csv(course, *course.sheet);
  }
  throw InputError("--format", "the class was graded without an export from " + lms,
                   "Grade it again with that export as --roster.");
}

std::string render_feedback(const Report& report) {
  if (!report.course || report.course->students.size() == 1) return render::feedback_page(report);
  throw InputError("--format", "a feedback page is about one student",
                   "Name one student's report, below the class's students/ folder.");
}

std::string render_review(const Report& report) {
  if (report.course && report.course->students.size() == 1) return render::review_page(report);
  throw InputError(
      "--format", "a review page is about one student of a class",
      "Name one student's report, below the class's students/ folder, without --for-student.");
}

std::string render_html(const Report& report) {
  return report.course ? render::overview_page(report, *report.course)
                       : render::feedback_page(report);
}

std::string render_terminal(const Report& report, bool colour) {
  const bool is_class = report.course && report.course->students.size() != 1;
  return is_class ? grading::summarise_class(report, *report.course, colour)
                  : render::to_terminal(report, colour);
}

std::vector<ReportFormat> report_formats(bool colour) {
  std::vector<ReportFormat> formats = {
      {"terminal", [colour](const Report& report) { return render_terminal(report, colour); }},
      {"yaml", [](const Report& report) { return render::to_yaml(report); }},
      {"markdown", [](const Report& report) { return render::to_markdown(report); }},
      {"junit", render::to_junit},
      {"html", render_html},
      {"feedback", render_feedback},
      {"review", render_review},
      {"csv",
       [](const Report& report) { return grading::gradebook_csv(report, class_of(report)); }},
  };
  for (const grading::Lms& lms : grading::lms_table()) {
    const auto upload = [&lms](const Report& report) {
      return render_lms_import(report, lms.name);
    };
    if (!lms.upload_file.empty()) formats.push_back({lms.name, upload});
  }
  return formats;
}

void hide_from_student(Report& report, const std::string& file) {
  const auto other_student = [&](const Result& result) {
    return result.student != report.results.front().student;
  };
  if (std::ranges::any_of(report.results, other_student)) {
    throw InputError(file, "holds the results of several students",
                     "Name one student's report, below the class's students/ folder.");
  }
  // The class is left out, so that no format renders the teacher's overview or gradebook.
  report.course.reset();
  for (Result& result : report.results) result = render::for_student(result);
}

ExitCode run_report(const ReportArguments& arguments) {
  Report report = render::load_report(arguments.report);
  if (arguments.for_student) hide_from_student(report, arguments.report);
  const bool to_file = !arguments.out.empty() && arguments.out != "-";
  for (const ReportFormat& format :
       report_formats(!to_file && render::wants_colour(STDOUT_FILENO))) {
    if (format.name != lowercase(arguments.format)) continue;
    const std::string text = format.render(report);
    if (to_file) {
      const OutputKind any_format{"rendering of a report", [](const fs::path& file) {
                                    return render::is_rendering(file) ||
                                           grading::upload_output().recognises(file);
                                  }};
      // Only YAML may replace the report itself, since no other format can be read back.
      std::set<fs::path> inputs = {fs::weakly_canonical(arguments.report)};
      if (format.name == "yaml") inputs.clear();
      Output(arguments.out, any_format, inputs).write(text);
    } else {
      print(text);
    }
  }
  return kAllWell;
}

}  // namespace

CommandLine report_command() {
  const auto arguments = std::make_shared<ReportArguments>();
  std::vector<std::string> formats;
  for (const ReportFormat& format : report_formats(false)) formats.push_back(format.name);
  return {
      .name = "report",
      .summary = "Render a stored report again; runs nothing",
      .examples = {"gauntlet report report.yaml",
                   "gauntlet report report.yaml --format junit --for-student --out junit.xml"},
      .options = {{"REPORT", "", "A YAML report", &arguments->report, true},
                  {"--format", "FORMAT", "What to render (default terminal)", &arguments->format,
                   false, formats},
                  {"--out", "FILE", "Write here instead of to standard output", &arguments->out},
                  {"--for-student", "", "Leave out the seed and whatever the groups do not reveal",
                   &arguments->for_student}},
      .run = [arguments] { return run_report(*arguments); }};
}

}  // namespace gauntlet::cli
