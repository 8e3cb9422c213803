#include "render/output_kinds.hpp"

#include <algorithm>

#include "model/result.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

// The text begins with the title of a result or of a class, or with the table of results.
bool is_terminal_text(const fs::path& file) {
  if (!fs::is_regular_file(file)) return false;
  const std::string line = split(read_file_start(file, 4096), '\n').front();
  const auto names_verdict = [&](const std::string& name) {
    return contains(line, ": " + name + " (");
  };
  return std::ranges::any_of(names_of(Verdict{}), names_verdict) || line == "No results." ||
         contains(line, " problem, from ") || contains(line, " problems, from ") ||
         line.starts_with("Submission  ") || contains(line, "  Verdict  ");
}

}  // namespace

OutputKind report_output() {
  return with_signatures("report", {{"format: \"gauntlet/"}, {"format: \"gauntlet-verify/"}});
}

OutputKind junit_output() {
  return with_signatures("JUnit file",
                         {{"<?xml version=\"1.0\"?>\n<testsuites>\n", "<property name=\"score\""},
                          {"<?xml version=\"1.0\"?>\n<testsuites />"}});
}

OutputKind page_output() {
  return with_signatures("page",
                         {{"<!doctype html>", "\"default-src 'none'; style-src 'unsafe-inline'"}});
}

OutputKind gradebook_output() {
  return with_signatures("gradebook",
                         {{"\uFEFFstudent,name,", ",total,max_total,raw_total,penalty,remarks"}});
}

bool is_rendering(const fs::path& file) {
  const auto kinds = {report_output(), junit_output(), page_output(), gradebook_output(),
                      with_signatures("Markdown", {{"### `"}})};
  return is_terminal_text(file) ||
         std::ranges::any_of(kinds, [&](const OutputKind& kind) { return kind.recognises(file); });
}

}  // namespace gauntlet::render
