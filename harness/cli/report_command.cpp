#include <unistd.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "report/for_student.hpp"
#include "report/terminal.hpp"
#include "report/yaml_report.hpp"
#include "services/junit.hpp"
#include "services/markdown.hpp"

namespace gauntlet {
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

std::vector<ReportFormat> report_formats(bool colour) {
  return {
      {"terminal", [colour](const Report& report) { return to_terminal(report, colour); }},
      {"yaml", [](const Report& report) { return to_yaml(report); }},
      {"markdown", [](const Report& report) { return to_markdown(report); }},
      {"junit", to_junit},
  };
}

void hide_from_student(Report& report, const std::string& file) {
  const auto other_student = [&](const Result& result) {
    return result.student != report.results.front().student;
  };
  if (std::any_of(report.results.begin(), report.results.end(), other_student)) {
    throw InputError(file, "holds the results of several students",
                     "Name one student's report, below the class's students/ folder.");
  }
  // It holds the teacher's notices.
  report.course.reset();
  for (Result& result : report.results) result = for_student(std::move(result));
}

ExitCode run_report(const ReportArguments& arguments) {
  Report report = load_report(arguments.report);
  if (arguments.for_student) hide_from_student(report, arguments.report);
  const bool to_file = !arguments.out.empty() && arguments.out != "-";
  for (const ReportFormat& format : report_formats(!to_file && wants_colour(STDOUT_FILENO))) {
    if (format.name != lowercase(arguments.format)) continue;
    const std::string text = format.render(report);
    if (to_file) {
      write_file_atomically(arguments.out, text);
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

}  // namespace gauntlet
