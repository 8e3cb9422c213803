// The legacy version's default grader. Each folder of cases is a group, and the folders above them
// are the rule for the total.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/icpc/parts.hpp"
#include "model/scoring.hpp"

namespace gauntlet::formats {
namespace {

// What a folder inherits from those above it.
struct Grader {
  ScoreRule rule{.accept = ScoreRule::Accept::if_all, .stops_at_failure = true};
  bool ignores_sample = false;
  bool is_custom = false;  // it is refused, and its flags are its own
  double accept_score = 1;
  std::optional<double> most;
};

void read_grader_flags(const Setting& value, Grader& grader) {
  const std::vector<std::string> combines = {"sum", "avg", "min", "max"};
  const std::vector<std::string> verdicts = {"worst_error", "no_errors", "first_error",
                                             "always_accept"};
  const std::vector<std::string> flags = read_arguments(value);
  grader.rule.combine = ScoreRule::Combine::sum;
  grader.ignores_sample = has(flags, "ignore_sample");
  bool always = false;
  for (const std::string& flag : flags) {
    if (has(combines, flag)) {
      grader.rule.combine =
          static_cast<ScoreRule::Combine>(std::ranges::find(combines, flag) - combines.begin());
    } else if (has(verdicts, flag)) {
      always = flag == "always_accept";
    } else if (flag != "ignore_sample" && flag != "accept_if_any_accepted") {
      value.fail(fmt::format("the default grader has no flag '{}'", flag), "Check its spelling.");
    }
  }
  grader.rule.accept =
      has(flags, "accept_if_any_accepted") ? ScoreRule::Accept::if_any : ScoreRule::Accept::if_all;
  if (always) grader.rule.accept = ScoreRule::Accept::always;
}

std::optional<double> read_range_end(const Setting& value) {
  const std::vector<std::string> ends = read_arguments(value);
  if (ends.size() == 2 && (ends[1] == "inf" || ends[1] == "+inf")) return std::nullopt;
  const auto most = ends.size() == 2 ? parse_number(ends[1]) : std::nullopt;
  if (!most || *most < 0 || *most > kMostPoints) {
    value.fail("this is not a range of scores", "Write two numbers, such as 0 100.");
  }
  return most;
}

class LegacyScoringReader {
 public:
  explicit LegacyScoringReader(IcpcPackage& package) : package_(package) {}

  void read(const DataFolder& data) {
    const Grader grader = grader_of(data, {});
    if (!grader.ignores_sample || data.folders.size() == 1) {
      package_.problem.total = read_parts(data, grader);
      return;
    }
    const ScoreRule sample = read_folder(data.folders.front(), grader);
    for (Group& group : package_.problem.groups) group.points = 0;
    const ScoreRule secret = read_folder(data.folders.back(), grader);
    // If judging stops when a sample fails, the samples can still cost all points.
    package_.problem.total =
        grader.rule.stops_at_failure
            ? ScoreRule{.parts = {sample, secret}, .accept = ScoreRule::Accept::if_all}
            : secret;
  }

 private:
  Grader grader_of(const DataFolder& folder, Grader grader) {
    if (!folder.settings) return grader;
    const auto with = [&](const char* key, const auto& use) {
      package_.faults.with(*folder.settings, key, use);
    };
    with("on_reject", [&](const Setting& value) {
      grader.rule.stops_at_failure = value.choice({"break", "continue"}) == 0;
    });
    with("grading", [&](const Setting& value) {
      grader.is_custom = value.choice({"default", "custom"}) == 1;
      if (grader.is_custom) refuse_feature(value, "custom graders");
    });
    with("grader_flags", [&](const Setting& value) {
      if (!grader.is_custom) read_grader_flags(value, grader);
    });
    with("accept_score", [&](const Setting& value) { grader.accept_score = read_amount(value); });
    with("range", [&](const Setting& value) { grader.most = read_range_end(value); });
    with("reject_score", [](const Setting& value) {
      if (value.number() != 0) refuse_feature(value, "a reject_score other than 0");
    });
    return grader;
  }

  ScoreRule read_folder(const DataFolder& folder, const Grader& inherited) {
    const Grader grader = grader_of(folder, inherited);
    return folder.folders.empty() ? add_group(folder, folder.name, grader)
                                  : read_parts(folder, grader);
  }

  // A case beside folders is a group of its own, so that it keeps its place among them.
  ScoreRule read_parts(const DataFolder& folder, const Grader& grader) {
    std::multimap<std::string, std::pair<const DataFolder*, const PackageCase*>> parts;
    for (const DataFolder& inner : folder.folders) parts.insert({inner.name, {&inner, nullptr}});
    for (const PackageCase& single : folder.cases) {
      parts.insert({single.test.name, {nullptr, &single}});
    }
    ScoreRule rule = grader.rule;
    // Each part inherits the whole range, so their maximums do not add up.
    if (package_.validator_scores) rule.full_marks = grader.most;
    for (const auto& [name, part] : parts) {
      if (part.first != nullptr) {
        rule.parts.push_back(read_folder(*part.first, grader));
        continue;
      }
      const DataFolder alone{.name = folder.name, .path = folder.path, .cases = {*part.second}};
      rule.parts.push_back(
          add_group(alone, name, {.accept_score = grader.accept_score, .most = grader.most}));
    }
    check_range(folder, rule, grader);
    return rule;
  }

  void check_range(const DataFolder& folder, const ScoreRule& rule, const Grader& grader) {
    if (folder.find("range") == nullptr || !grader.most) return;
    const double best = max_score(package_.problem.groups, &rule);
    if (best <= tidy_score(*grader.most)) return;
    package_.warn(folder.path,
                  fmt::format("is worth {}, more than its range allows", format_number(best)),
                  "Correct 'range', 'accept_score' or 'grader_flags'.");
  }

  ScoreRule add_group(const DataFolder& folder, std::string_view path, const Grader& grader) {
    if (path.starts_with("secret/")) path.remove_prefix(path.find('/') + 1);
    Group group = group_of_folder(package_, folder, names_.make(path));
    ScoreRule rule = grader.rule;
    rule.group = group.name;

    group.scoring = Scoring::sum;
    if (rule.combine == ScoreRule::Combine::min) group.scoring = Scoring::min;
    if (rule.combine == ScoreRule::Combine::max) group.scoring = Scoring::max;
    if (rule.stops_at_failure) group.on_failure = OnFailure::stop;
    if (rule.accept == ScoreRule::Accept::if_all) group.on_failure = OnFailure::forfeit;
    if (rule.combine == ScoreRule::Combine::average && group.on_failure == OnFailure::stop) {
      throw unsupported(folder.path, "the average of the cases up to the first that fails");
    }

    const double shares =
        rule.combine == ScoreRule::Combine::sum ? static_cast<double>(group.cases.size()) : 1;
    group.points = shares * grader.accept_score;
    if (package_.validator_scores) {
      group.points = grader.most.value_or(std::max(group.points, shares));
      if (!grader.most && folder.name != "sample") warn_unbounded(package_, folder);
    }
    const bool undeclared = package_.legacy && !package_.validator_scores;
    set_case_scores(
        group, {.mode = undeclared ? CheckerScores::Mode::undeclared : CheckerScores::Mode::lenient,
                .out_of = group.points / shares,
                .most = grader.most.value_or(std::numeric_limits<double>::infinity()),
                .assumed = grader.accept_score});
    package_.problem.groups.push_back(std::move(group));
    check_range(folder, rule, grader);
    return rule;
  }

  IcpcPackage& package_;
  UniqueNames names_;
};

}  // namespace

void read_legacy_scoring(IcpcPackage& package, const DataFolder& data) {
  LegacyScoringReader(package).read(data);
}

}  // namespace gauntlet::formats
