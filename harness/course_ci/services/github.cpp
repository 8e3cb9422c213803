#include "course_ci/services/github.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "compile/messages.hpp"
#include "render/details.hpp"
#include "render/fix_words.hpp"
#include "render/markdown.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr std::size_t kMostAnnotations = 10;
constexpr std::size_t kLongestAnnotation = 2000;
// GitHub takes 1 MiB from a step, and other programs may write to the summary too.
constexpr std::size_t kLongestSummary = kMebibyte / 2;

// Escapes the text of a workflow command. GitHub's runner also obeys the older form "##[command]",
// even in the middle of a line.
std::string escape_message(std::string_view bytes) {
  const std::string text =
      replace_all(printable(excerpt(trim(bytes), kLongestAnnotation)), "##[", "## [");
  return replace_all(replace_all(text, "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view bytes) {
  return replace_all(replace_all(escape_message(bytes), ":", "%3A"), ",", "%2C");
}

// The path in the repository of a file that the compiler named, or nothing for one outside it.
std::string locate(const std::string& named, const Result& result, const fs::path& repository) {
  const fs::path file = fs::path(named).lexically_normal();
  std::error_code ignored;
  if (!fs::is_directory(repository / result.submission, ignored)) {
    // A single file may have been compiled under another name.
    return file.has_parent_path() ? "" : result.submission;
  }
  const fs::path inside = (result.submission / file).lexically_normal();
  const bool found = file.is_relative() && !inside.string().starts_with("..") &&
                     fs::is_regular_file(repository / inside, ignored);
  return found ? inside.string() : "";
}

std::vector<std::string> annotations_of(const Result& result, const fs::path& repository) {
  const std::string title =
      "title=" + escape_property(result.problem + ": " + render::verdict_words(result.verdict));
  std::vector<std::string> lines;
  if (result.verdict == Verdict::CE) {
    for (const auto& [place, severity, text] : compile::parse_messages(result.compiler_output)) {
      if (severity != compile::Severity::error || place.line == 0) continue;
      const std::string file = locate(place.file, result, repository);
      if (file.empty()) continue;
      const std::string column = place.column > 0 ? fmt::format("col={},", place.column) : "";
      const std::string line =
          fmt::format("::error file={},line={},{}{}::{}\n", escape_property(file), place.line,
                      column, title, escape_message(text));
      if (!has(lines, line)) lines.push_back(line);
    }
  }
  if (lines.empty() && render::is_failure(result.verdict)) {
    const std::string details = render::describe_first_failure(result);
    lines.push_back(fmt::format(
        "::error {}::{}\n", title,
        escape_message(details.empty() ? render::verdict_words(result.verdict) : details)));
  }
  const render::FixWords hint = render::fix_words(result);
  for (const render::EditWords& edit : hint.edits) {
    const std::string file = locate(edit.place.file, result, repository);
    if (file.empty()) continue;
    lines.push_back(fmt::format("::notice file={},line={},title={}::{}\n", escape_property(file),
                                edit.place.line,
                                escape_property(result.problem + ": " + hint.label),
                                escape_message(render::describe_fix(result))));
  }
  return lines;
}

void append_step_summary(const Report& shown) {
  if (const auto summary = environment_variable("GITHUB_STEP_SUMMARY")) {
    write_all(open_file(*summary, O_WRONLY | O_CREAT | O_APPEND).get(),
              render::to_markdown(shown, kLongestSummary));
  }
}

}  // namespace

CommandPause make_command_pause() {
  const std::string token = random_token();
  return {"::stop-commands::" + token + "\n", "::" + token + "::\n"};
}

std::string github_annotations(const Report& report, const fs::path& repository) {
  std::vector<std::vector<std::string>> of_result;
  of_result.reserve(report.results.size());
  for (const Result& result : report.results) {
    of_result.push_back(annotations_of(result, repository));
  }
  // Every result gets its first annotation before any result gets its second.
  std::vector<std::string> chosen;
  for (std::size_t rank = 0; rank < kMostAnnotations; ++rank) {
    for (const std::vector<std::string>& lines : of_result) {
      if (rank < lines.size() && chosen.size() < kMostAnnotations) chosen.push_back(lines[rank]);
    }
  }
  return join(chosen, "");
}

Service github_service() {
  return {.name = "github",
          .is_running = [] { return environment_variable("GITHUB_ACTIONS").has_value(); },
          .pause_commands = make_command_pause,
          .annotations = github_annotations,
          .write_summary = append_step_summary,
          .bundle = Bundle{.kind = PublicBundle{}}};
}

}  // namespace gauntlet::course_ci
