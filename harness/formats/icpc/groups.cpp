// Pass-fail problems, and the scoring of version 2025-09.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/icpc/parts.hpp"
#include "model/scoring.hpp"

namespace gauntlet::formats {
namespace {

// The folder and all folders below it, each before those inside it.
std::vector<const DataFolder*> with_inner_folders(const DataFolder& folder) {
  std::vector<const DataFolder*> all = {&folder};
  for (const DataFolder& inner : folder.folders) {
    std::ranges::copy(with_inner_folders(inner), std::back_inserter(all));
  }
  return all;
}

// The first of these keys in the folder or below it, unless its value is one of `idle`.
const Setting* find_below(const DataFolder& top, const std::vector<std::string>& keys,
                          const std::vector<std::string>& idle = {}) {
  for (const DataFolder* folder : with_inner_folders(top)) {
    for (const std::string& key : keys) {
      const Setting* const value = folder->find(key);
      if (value != nullptr && !(value->is_scalar() && has(idle, value->text()))) return value;
    }
  }
  return nullptr;
}

// The drafts kept these keys under `scoring`, by other names.
const Setting* find_scoring_key(const DataFolder& folder, const char* key, const char* draft_key) {
  if (const Setting* const value = folder.find(key)) return value;
  const Setting* const draft = folder.find("scoring");
  if (draft == nullptr) return nullptr;
  draft->allow_only({"score", "aggregation", "require_pass"});
  return draft->find(draft_key);
}

void refuse_lenient_graders(const DataFolder& folder) {
  if (const Setting* const flags = folder.find("grader_flags")) {
    for (const std::string& flag : read_arguments(*flags)) {
      if (flag != "always_accept" && flag != "accept_if_any_accepted") continue;
      refuse_feature(*flags, flag + " in a pass-fail problem");
    }
  }

  for (const DataFolder& inner : folder.folders) refuse_lenient_graders(inner);
}

void read_pass_fail(IcpcPackage& package, const DataFolder& data) {
  refuse_lenient_graders(data);
  if (const Setting* const grading = find_below(data, {"grading"}, {"default"})) {
    refuse_feature(*grading, "custom graders");
  }
  if (const Setting* const key =
          find_below(data, {"max_score", "score_aggregation", "accept_score"})) {
    package.problem.warnings.push_back(key->diagnostic("a pass-fail problem has no scores",
                                                       "Add 'type: scoring' to problem.yaml."));
  }
  std::vector<Group>& groups = package.problem.groups;
  for (const DataFolder& folder : data.folders) {
    groups.push_back(group_of_folder(package, folder, folder.name));
  }
  groups.back().points = 100;
  set_case_scores(groups.back(), {.mode = CheckerScores::Mode::undeclared});
  const Setting* const flags = data.find("grader_flags");
  const bool ignores_sample = flags != nullptr && has(read_arguments(*flags), "ignore_sample");
  if (groups.size() > 1 && !ignores_sample) groups.back().require_pass = {"sample"};
}

class ScoredGroupsReader {
 public:
  explicit ScoredGroupsReader(IcpcPackage& package)
      : package_(package), groups_(package.problem.groups) {}

  void read(const DataFolder& data) {
    for (const char* key : {"max_score", "score_aggregation", "require_pass", "scoring"}) {
      if (const Setting* const value = data.find(key)) {
        value->fail(fmt::format("'{}' does not count above 'secret'", key),
                    "Move it to data/secret/test_group.yaml.");
      }
    }
    if (data.folders.size() > 1) add(data.folders.front(), "sample");
    const DataFolder& secret = data.folders.back();
    const Scoring aggregation = read_aggregation(secret, Scoring::sum);
    const std::optional<double> most = read_max_score(secret, 100);
    const std::vector<std::string> required = read_requirements(secret);
    if (std::ranges::none_of(secret.folders,
                             [](const DataFolder& inner) { return inner.settings.has_value(); })) {
      refuse_inner_groups(secret);
      score(add(secret, "secret"), secret, aggregation, most);
      groups_.back().require_pass = required;
      return;
    }
    if (!secret.cases.empty()) {
      throw InputError(secret.path, "has both groups and cases of its own",
                       "Move the cases into a group.");
    }
    ScoreRule total;
    for (const DataFolder& folder : secret.folders) {
      package_.faults.attempt([&] {
        read_group(folder, required, most.has_value());
        total.parts.push_back({.group = groups_.back().name});
      });
    }
    set_total(secret, std::move(total), aggregation, most);
  }

 private:
  Group& add(const DataFolder& folder, const std::string& wish) {
    names_by_path_[folder.name] = names_.make(wish);
    return groups_.emplace_back(group_of_folder(package_, folder, names_by_path_[folder.name]));
  }

  void read_group(const DataFolder& folder, std::vector<std::string> required, bool bounded) {
    for (std::string& name : read_requirements(folder)) required.push_back(std::move(name));
    Group& group = add(folder, folder.path.filename());
    if (!folder.settings) {
      throw InputError(folder.path, "is not a group, but lies beside groups",
                       "Add a test_group.yaml to it.");
    }
    refuse_inner_groups(folder);
    const std::optional<double> most = read_max_score(folder, std::nullopt);
    if (bounded && !most) {
      folder.settings->fail("this group needs a 'max_score', since 'secret' has one", "Add it.");
    }
    group.require_pass = std::move(required);
    score(group, folder, read_aggregation(folder, Scoring::pass_fail), most);
  }

  void set_total(const DataFolder& secret, ScoreRule total, Scoring aggregation,
                 std::optional<double> most) {
    if (aggregation == Scoring::min) total.combine = ScoreRule::Combine::min;
    if (aggregation == Scoring::pass_fail) {
      total.accept = ScoreRule::Accept::if_all;
      total.flat_score = most;
    }
    if (aggregation != Scoring::sum) {
      package_.problem.total = std::move(total);
    }
    const double sum = max_score(package_.problem);
    if (aggregation == Scoring::sum && most && sum < *most) {
      package_.warn(secret.path,
                    fmt::format("its groups are worth {0}, less than its max_score of {1}, so "
                                "scores are out of {0}",
                                format_number(sum), format_number(*most)),
                    "Set 'max_score' in its test_group.yaml.");
    }
    if (!most || sum <= tidy_score(*most)) return;
    throw InputError(secret.path,
                     fmt::format("its groups are worth {}, more than its max_score of {}",
                                 format_number(sum), format_number(*most)),
                     "Set 'max_score' in its test_group.yaml.");
  }

  void score(Group& group, const DataFolder& folder, Scoring aggregation,
             std::optional<double> most) {
    group.scoring = aggregation;
    const double shares = aggregation == Scoring::sum ? static_cast<double>(group.cases.size()) : 1;
    group.points = most.value_or(shares);
    if (aggregation == Scoring::pass_fail) {
      if (!most) {
        throw InputError(folder.path, "is a pass-fail group without a maximum",
                         "Give it a 'max_score'.");
      }
      return set_case_scores(group, {.mode = CheckerScores::Mode::strict});
    }
    if (!most && !package_.problem.checker()) {
      throw InputError(folder.path, "has no max_score, and no validator to give scores",
                       "Add either.");
    }
    if (!most) warn_unbounded(package_, folder);
    const double full = group.points / shares;
    CheckerScores scores{
        .mode = full > 0 ? CheckerScores::Mode::strict : CheckerScores::Mode::lenient,
        .out_of = full};
    if (!most) scores.most = std::numeric_limits<double>::infinity();
    set_case_scores(group, scores);
  }

  static void refuse_inner_groups(const DataFolder& folder) {
    for (const DataFolder& inner : folder.folders) {
      if (inner.settings) {
        throw unsupported(inner.path, "groups within groups, outside the legacy version");
      }
      refuse_inner_groups(inner);
    }
  }

  static Scoring read_aggregation(const DataFolder& folder, Scoring usual) {
    const Setting* const value = find_scoring_key(folder, "score_aggregation", "aggregation");
    return value == nullptr ? usual
                            : static_cast<Scoring>(value->choice({"pass-fail", "sum", "min"}));
  }

  static std::optional<double> read_max_score(const DataFolder& folder,
                                              std::optional<double> usual) {
    const Setting* const value = find_scoring_key(folder, "max_score", "score");
    if (value == nullptr) return usual;
    return value->text() == "unbounded" ? std::nullopt : std::optional(read_amount(*value));
  }

  std::vector<std::string> read_requirements(const DataFolder& folder) const {
    std::vector<std::string> required;
    const Setting* const value = find_scoring_key(folder, "require_pass", "require_pass");
    if (value == nullptr) return required;
    for (const std::string& path : value->texts()) {
      auto earlier = names_by_path_.find(path);
      if (earlier == names_by_path_.end()) earlier = names_by_path_.find("secret/" + path);
      if (earlier != names_by_path_.end()) {
        required.push_back(earlier->second);
      } else if (path != "sample") {
        value->fail(fmt::format("'{}' is not an earlier group", path),
                    "Name it from data/, as in secret/group1.");
      }
    }
    return required;
  }

  IcpcPackage& package_;
  std::vector<Group>& groups_;
  UniqueNames names_;
  std::map<std::string, std::string> names_by_path_;
};

}  // namespace

Group group_of_folder(IcpcPackage& package, const DataFolder& folder, std::string name) {
  std::vector<const PackageCase*> cases;
  for (const DataFolder* inner : with_inner_folders(folder)) {
    for (const PackageCase& found : inner->cases) cases.push_back(&found);
  }
  std::ranges::sort(cases, {}, [](const PackageCase* found) -> auto& { return found->test.name; });
  const Setting* const feedback = folder.find("full_feedback");
  const bool reveals = feedback != nullptr ? feedback->flag() : folder.name.starts_with("sample");
  Group group{.name = std::move(name), .reveal = reveals ? Reveal::cases : Reveal::verdicts};
  UniqueNames names;
  for (const PackageCase* found : cases) {
    Case& test = group.cases.emplace_back(found->test);
    test.name = names.make(test.name.substr(folder.name.size() + 1));
    package.checks.cases[group.name + "/" + test.name] = *found;
  }
  return group;
}

void set_case_scores(Group& group, const CheckerScores& scores) {
  for (Case& test : group.cases) test.check.scores = scores;
}

void warn_unbounded(IcpcPackage& package, const DataFolder& folder) {
  package.warn(folder.path,
               "has no maximum score, so a score may be above the maximum that is shown",
               "For grades, give it a 'max_score' or, in the legacy version, a 'range'.");
}

void read_icpc_groups(IcpcPackage& package, const DataFolder& data) {
  if (!package.scoring) return read_pass_fail(package, data);
  // The newer versions always continue after a failure, and have only the default grader.
  const Setting* const older = find_below(
      data, {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"},
      {"continue", "default"});
  const Setting* const newer =
      find_below(data, {"max_score", "score_aggregation", "require_pass", "scoring"});
  if (newer != nullptr && (older != nullptr || package.legacy)) {
    newer->fail(
        fmt::format("'{}' cannot be mixed with the scoring of the legacy version", newer->key()),
        "Keep to one version, and name it in problem.yaml.");
  }
  if (!package.legacy && older != nullptr) {
    // These versions have no key that says whether the validator gives scores. A `range` is useful
    // only if it does, so that decides.
    package.validator_scores |= package.problem.checker() &&
                                find_below(data, {"range"}) != nullptr &&
                                find_below(data, {"accept_score"}) == nullptr;
    package.problem.warnings.push_back(older->diagnostic(
        fmt::format("because of '{}', the whole package is scored as a legacy one", older->key()),
        "To score it by its own version, remove such keys."));
  }
  if (package.legacy || older != nullptr) return read_legacy_scoring(package, data);
  ScoredGroupsReader(package).read(data);
}

}  // namespace gauntlet::formats
