#include "render/markdown.hpp"

#include <fmt/core.h>

#include "render/details.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

constexpr std::string_view kLeftOut = "The rest is too long to show here. See the YAML report.\n";

// Returns a code span, in which GitHub sees no markup, link or mention. The character | is
// replaced, because it would still end a table cell.
std::string code_span(std::string_view bytes) {
  const std::string text = printable_line(excerpt(bytes, 200));
  return "`" + replace_all(replace_all(text.empty() ? " " : text, "`", "'"), "|", "¦") + "`";
}

// Returns an indented code block. A fenced block could be closed by a program's own output.
std::string code_block(const std::string& text) {
  std::string block;
  for (const std::string& line : split_lines(text)) block += "    " + line + '\n';
  return block.empty() ? block : block + '\n';
}

std::string marked_verdict(Verdict verdict) {
  if (verdict == Verdict::SKIPPED) return verdict_words(verdict);
  const char* const failed = verdict == Verdict::JE ? "⚠️ " : "❌ ";
  return (verdict == Verdict::AC ? "✅ " : failed) + verdict_words(verdict);
}

std::string heading_and_table(const Result& result) {
  const std::string author = author_of(result);
  std::string text = fmt::format(
      "### {}{}: {}, {}\n\n", author.empty() ? "" : code_span(author) + " on ",
      code_span(result.problem), marked_verdict(result.verdict), score_words(result.grade));
  if (!has_run(result)) return text;
  text += "| Group | Verdict | Score |\n|---|---|--:|\n";
  for (const GroupResult& group : result.groups) {
    text += fmt::format("| {} | {} | {} |\n", code_span(group.name), marked_verdict(group.verdict),
                        score_words(group.grade));
  }
  return text + '\n';
}

std::string failures_of(const Result& result) {
  std::string text;
  for (const GroupResult& group : result.groups) text += describe_group(group);
  return code_block(text + describe_submission(result));
}

}  // namespace

std::string to_markdown(const Report& report, std::size_t limit) {
  std::string markdown;
  bool cut = false;
  const auto append = [&](const std::string& part) {
    const bool fits = markdown.size() + part.size() + kLeftOut.size() <= limit;
    if (fits) markdown += part;
    cut = cut || !fits;
    return fits;
  };
  for (const Result& result : report.results) {
    if (!append(heading_and_table(result))) break;
    // The failures of one result must leave room for the scores of the later results.
    const std::string failures = failures_of(result);
    if (failures.size() <= limit / 2 / report.results.size()) {
      append(failures);
    } else {
      cut = true;
    }
  }
  if (cut) markdown += kLeftOut;
  return markdown;
}

}  // namespace gauntlet::render
