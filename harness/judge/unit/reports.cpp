#include "judge/unit/reports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

std::string explain_missing_name(std::string_view text) {
  const std::vector<std::string> lines = split(text, '\n');
  const std::string name = excerpt(lines.front(), 100);
  std::string message = fmt::format("Your code does not define '{}'.", name);
  if (lines.size() < 2) return message;
  std::vector<std::string> others = split_words(lines[1]);
  std::erase(others, name);
  const std::string advice = suggest(name, others);
  for (const std::string& other : others) {
    if (advice.ends_with("'" + other + "'?")) {
      return fmt::format("{} It has '{}': check the spelling.", message, other);
    }
  }
  return message;
}

std::optional<Diagnostic> fault_of_weight(const std::vector<std::string>& fields) {
  if (fields[3].empty() || parse_number(fields[3]).value_or(-1) >= 0) return std::nullopt;
  return Diagnostic{.cause = fmt::format("the test {} has the weight '{}'", excerpt(fields[2], 100),
                                         excerpt(fields[3], 100)),
                    .remedy = "Give it a number that is 0 or more."};
}

}  // namespace

std::optional<TestOutcome> read_outcome(std::string_view report) {
  const std::size_t end = report.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view status = report.substr(0, end);
  const std::string text(trim(report.substr(end)));
  if (status == "passed") return TestOutcome{};
  if (status == "failed") return TestOutcome{Verdict::WA, 0, text};
  if (status == "crashed") return TestOutcome{Verdict::RTE, 0, text};
  if (status == "late") return TestOutcome{Verdict::TLE, 0, text};
  if (status == "missing") return TestOutcome{Verdict::WA, 0, explain_missing_name(text)};
  if (status == "broken") return TestOutcome{Verdict::JE, 0, "the test itself is broken: " + text};
  if (status == "skipped") {
    return TestOutcome{
        Verdict::WA, 0,
        "the test was skipped, so it earns nothing" + (text.empty() ? "" : ": " + text)};
  }
  constexpr std::string_view kScored = "scored ";
  if (!status.starts_with(kScored)) return std::nullopt;
  const std::optional<double> share = parse_number(status.substr(kScored.size()));
  if (!share) return TestOutcome{Verdict::JE, 0, "the test gave a score that is not a number"};
  if (*share >= 1) return TestOutcome{};
  return *share > 0 ? TestOutcome{Verdict::AC, *share, text} : TestOutcome{Verdict::WA, 0, text};
}

Listing read_listing(std::string_view text) {
  Listing listing;
  for (const std::string& line : split_lines(text)) {
    const std::vector<std::string> fields = split(line, '\t');
    if (listing.fault || fields.size() < 4) continue;
    if (fields[0] == "test") {
      listing.fault = fault_of_weight(fields);
      listing.tests.push_back(
          {fields[1], fields[2], parse_number(fields[3]), {fields.begin() + 4, fields.end()}});
    } else if (fields[0] == "fault" && fields.size() == 5) {
      const std::int64_t number = parse_integer(fields[2]).value_or(0);
      listing.fault = {.file = fields[1],
                       .line = static_cast<int>(std::clamp<std::int64_t>(number, 0, 1 << 30)),
                       .cause = excerpt(fields[3], 1000),
                       .remedy = fields[4]};
    }
  }
  if (std::ranges::any_of(listing.tests, [](const auto& one) { return one.weight.has_value(); })) {
    for (ListedTest& test : listing.tests) test.weight = test.weight.value_or(0);
  }
  return listing;
}

}  // namespace gauntlet::judge
