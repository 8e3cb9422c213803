// An ICPC package's data/ folder.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/icpc/writing.hpp"
#include "model/scoring.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

bool has_sample_group(const Problem& problem) {
  const Group& first = problem.groups.front();
  return problem.groups.size() > 1 && first.points == 0 && first.reveal == Reveal::cases;
}

// The most that the checker may give a case, as a multiple of an equal share of its group.
double most_shares(const Problem& problem, const Group& group) {
  const CheckerScores& scores = group.cases.front().check.scores;
  const bool counts =
      problem.checker() && scores.mode >= CheckerScores::Mode::lenient && scores.out_of > 0;
  return counts ? scores.highest() / scores.out_of : 1;
}

bool is_unbounded(const Problem& problem, const Group& group) {
  return std::isinf(most_shares(problem, group));
}

// The format orders by name, so names that are out of order get their place in front.
std::vector<std::string> ordered_names(std::vector<std::string> names) {
  std::ranges::transform(names, names.begin(), portable_name);
  const bool in_order = std::ranges::adjacent_find(names, std::greater_equal()) == names.end();
  if (in_order && !has(names, "test_group") && !has(names, "testdata")) return names;
  const std::size_t width = std::to_string(names.size()).size();
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = fmt::format("{:0{}}-{}", i + 1, width, names[i]);
  }
  return names;
}

// `usual` asks for the flags of the default output validator, and not those of compare.py.
std::vector<std::string> comparison_flags(const Comparison& rules, bool usual) {
  std::vector<std::string> flags;
  const auto add_tolerance = [&](const std::string& name, std::optional<double> tolerance) {
    if (tolerance && usual) {
      flags.insert(flags.end(), {"float_" + name, fmt::format("{}", *tolerance)});
    }
    if (tolerance && !usual) flags.push_back(fmt::format("{}={}", name, *tolerance));
  };
  const bool space_counts = rules.mode == CompareMode::exact || rules.exact_space;
  if (!usual) flags.push_back("mode=" + name_of(rules.mode));
  if (usual != rules.ignore_case) flags.emplace_back(usual ? "case_sensitive" : "ignore_case");
  if (space_counts) flags.emplace_back(usual ? "space_change_sensitive" : "exact_space");
  if (rules.exact_integers) flags.emplace_back("exact_integers");
  if (rules.loose_line_ends) flags.emplace_back("loose_line_ends");
  add_tolerance("absolute_tolerance", rules.absolute_tolerance);
  add_tolerance("relative_tolerance", rules.relative_tolerance);
  return flags;
}

class IcpcDataWriter {
 public:
  explicit IcpcDataWriter(const IcpcExport& job)
      : job_(job),
        problem_(job.problem),
        legacy_(job.legacy),
        scoring_(!is_pass_fail(problem_)),
        default_validator_(fits_default_validator(problem_)) {}

  void write() {
    place_groups();
    double total = 0;
    for (const Group& group : problem_.groups) {
      write_group(group);
      total += points_of(group);
    }
    const auto is_open = [&](const Group& group) { return is_unbounded(problem_, group); };
    const bool open = std::ranges::any_of(problem_.groups, is_open);
    if (scoring_ && legacy_) {
      const double most =
          std::min(total, problem_.total.value_or(ScoreRule{}).full_marks.value_or(total));
      const std::string shared =
          fmt::format("on_reject: continue\nrange: 0 {}\n", open ? "inf" : fmt::format("{}", most));
      job_.write("data/testdata.yaml", shared + "grader_flags: ignore_sample\n");
      job_.write("data/secret/testdata.yaml",
                 shared + "grader_flags: first_error accept_if_any_accepted\n");
    } else if (scoring_) {
      job_.write("data/secret/test_group.yaml",
                 fmt::format("max_score: {}\nscore_aggregation: sum\n",
                             open ? "unbounded" : format_number(total)));
    }
    if (problem_.total && std::abs(total - max_score(problem_)) > 1e-6) {
      job_.lose(fmt::format(
          "The total is the sum of the groups, which are worth {}. Before, it was at most {}.",
          format_number(total), format_number(max_score(problem_))));
    } else if (problem_.total) {
      job_.lose("A group that fails no longer costs the marks of others, if it did before.");
    }
    if (!problem_.checker() && problem_.defaults.check.comparison.mode == CompareMode::lines &&
        default_validator_) {
      job_.lose("The default output validator does not mind where lines break.");
    }
  }

 private:
  void place_groups() {
    const std::size_t first = has_sample_group(problem_) ? 1 : 0;
    if (first == 1) paths_[problem_.groups.front().name] = "sample";
    std::vector<std::string> names;
    for (std::size_t g = first; g < problem_.groups.size(); ++g) {
      names.push_back(problem_.groups[g].name);
    }
    const std::vector<std::string> ordered = ordered_names(names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      paths_[names[i]] = scoring_ ? "secret/" + ordered[i] : "secret";
    }
  }

  double points_of(const Group& group) const {
    if (legacy_ || group.points == std::round(group.points)) return group.points;
    job_.lose("Points are rounded to whole numbers.");
    return std::round(group.points);
  }

  std::vector<std::string> output_arguments(const Case& test) const {
    if (!problem_.checker()) return comparison_flags(test.check.comparison, default_validator_);
    std::vector<std::string> arguments = problem_.checker()->arguments;
    arguments.insert(arguments.end(), test.check.checker_arguments.begin(),
                     test.check.checker_arguments.end());
    return arguments;
  }

  std::vector<std::string> input_arguments(const Group& group, const Case& test) const {
    if (!job_.package) return bound_arguments(group.bounds);
    const ValidatorArguments& own =
        job_.package->cases.at(group.name + "/" + test.name).validator_arguments;
    if (own.contains("")) return own.at("");
    if (!own.empty()) job_.lose("Arguments for single input validators are left out.");
    return {};
  }

  std::string argument_keys(const Group& group, const Case& test) const {
    const auto key = [&](const std::string& side, const std::vector<std::string>& words) {
      if (legacy_) {
        return fmt::format("{}_validator_flags: {}\n", side, yaml_string(shell_words(words)));
      }
      return fmt::format("{}_validator_args: {}\n", side, yaml_list(words));
    };
    return key("input", input_arguments(group, test)) + key("output", output_arguments(test));
  }

  void write_group(const Group& group) const {
    const std::vector<Case>& tests = group.cases;
    const std::string& path = paths_.at(group.name);
    const std::string arguments = argument_keys(group, tests.front());
    std::string yaml = arguments;
    if (scoring_ && legacy_) yaml += legacy_scoring(group);
    if (scoring_ && !legacy_ && path != "sample") yaml += new_scoring(group);
    if (!legacy_ && path != "sample" && group.reveal == Reveal::cases) {
      yaml += "full_feedback: true\n";
    }
    if (group.reveal > Reveal::verdicts) {
      job_.lose("The format cannot hide a group's verdicts from students.");
    }
    job_.write(fs::path("data") / path / (legacy_ ? "testdata.yaml" : "test_group.yaml"), yaml);

    std::vector<std::string> names(tests.size());
    std::ranges::transform(tests, names.begin(), &Case::name);
    names = ordered_names(std::move(names));
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const std::string own = argument_keys(group, tests[i]);
      const std::string stem = "data/" + path + "/" + names[i];
      if (legacy_ && !scoring_ && own != arguments) {
        // Only a folder has flags in the legacy version, and here folders change no score.
        job_.write(stem + "/testdata.yaml", own);
        write_case(tests[i], stem + "/1", "");
      } else {
        write_case(tests[i], stem, own == arguments ? "" : own);
      }
      if (group.scoring == Scoring::sum && group.cases[i].weight != group.cases.front().weight) {
        job_.lose("The cases of a group all weigh the same.");
      }
    }
  }

  void write_case(const Case& test, const std::string& stem, std::string yaml) const {
    test.run.input.write_to(job_.folder / (stem + ".in"));
    write_answer(test.want.output, stem + ".ans");
    if (!test.run.file_io.empty()) {
      throw InputError(problem_.file, "the ICPC format has no output to a named file",
                       "Have programs use the standard streams, or use --format gauntlet.");
    }
    if (test.limits != problem_.defaults.limits) {
      job_.lose("The format has no limits for single cases.");
    }
    if (!test.run.arguments.empty()) yaml += "args: " + yaml_list(test.run.arguments) + "\n";
    if (yaml.empty() && test.run.files.empty()) return;
    if (legacy_) {
      return job_.lose(
          "The legacy version has no arguments or files for single cases, and compares each as the "
          "first of its group.");
    }
    if (!yaml.empty()) job_.write(stem + ".yaml", yaml);
    for (const auto& [name, content] : test.run.files) {
      content.write_to(job_.folder / (stem + ".files") / name);
    }
  }

  // Other judges do not allow for an answer that was saved on Windows.
  void write_answer(const Content& answer, const std::string& name) const {
    if (problem_.checker()) return answer.write_to(job_.folder / name);
    job_.write(name, replace_all(without_bom(answer.read()), "\r\n", "\n"));
  }

  std::string new_scoring(const Group& group) const {
    Scoring scoring = plain_scoring(problem_, group);
    if (scoring == Scoring::max ||
        (group.on_failure != OnFailure::go_on && scoring == Scoring::sum)) {
      job_.lose(fmt::format("Group {} adds up its cases, since 2025-09 lacks its way of scoring.",
                            group.name));
      scoring = Scoring::sum;
    }
    if (scoring == Scoring::pass_fail && problem_.checker()) {
      job_.lose("The checker must give no score to a case of a pass-fail group.");
    }
    const bool open = is_unbounded(problem_, group);
    const double out_of = group.cases.front().check.scores.out_of;
    const double share =
        points_of(group) / (scoring == Scoring::sum ? static_cast<double>(group.cases.size()) : 1);
    if (problem_.checker() && !open && out_of > 0 && std::abs(out_of - share) > 1e-6) {
      job_.lose(fmt::format("In group {}, the checker's score.txt will be out of {}, not {}.",
                            group.name, format_number(share), format_number(out_of)));
    }
    if (open && group.cases.front().check.scores.mode != CheckerScores::Mode::strict) {
      job_.lose("Without a maximum, the validator must write score.txt for every accepted case.");
    } else if (!open && most_shares(problem_, group) > 1) {
      job_.lose("Each case gets an equal share of its group, and a higher score is a judge error.");
    }
    std::string yaml =
        fmt::format("max_score: {}\nscore_aggregation: {}\n",
                    open ? "unbounded" : format_number(points_of(group)), name_of(scoring));
    for (const Group& other : problem_.groups) {
      if (has(group.require_pass, other.name) &&
          plain_scoring(problem_, other) != Scoring::pass_fail) {
        job_.lose(
            "2025-09 lets a group require only pass-fail groups, so other judges may refuse it.");
      }
    }
    std::vector<std::string> required;
    for (const std::string& name : group.require_pass) {
      if (paths_.contains(name)) required.push_back(paths_.at(name));
    }
    return required.empty() ? yaml : yaml + "require_pass: " + yaml_list(required) + "\n";
  }

  std::string legacy_scoring(const Group& group) const {
    if (!group.require_pass.empty()) {
      job_.lose("The legacy version has no require_pass, so every group counts by itself.");
    }
    const Scoring scoring = plain_scoring(problem_, group);
    if (problem_.checker() && scoring != Scoring::pass_fail) {
      job_.lose("Other judges will not count a checker's partial marks.");
    } else if (problem_.checker() && group.points > 0) {
      job_.lose("An output that the checker finds partly right no longer fails its group.");
    }
    const bool unbounded = is_unbounded(problem_, group);
    const bool whole_group = scoring == Scoring::pass_fail || scoring == Scoring::min;
    const double shares = scoring == Scoring::sum ? static_cast<double>(group.cases.size()) : 1;
    const bool lenient = !whole_group && group.on_failure != OnFailure::forfeit;
    return fmt::format("on_reject: {}\ngrader_flags: {}{}\naccept_score: {}\nrange: 0 {}\n",
                       whole_group || group.on_failure != OnFailure::go_on ? "break" : "continue",
                       whole_group ? "min" : name_of(scoring),
                       lenient ? " first_error accept_if_any_accepted" : "", group.points / shares,
                       unbounded ? "inf" : fmt::format("{}", group.points));
  }

  const IcpcExport& job_;
  const Problem& problem_;
  bool legacy_;
  bool scoring_;
  bool default_validator_;
  std::map<std::string, std::string> paths_;  // below data/, by the name of the group
};

}  // namespace

bool is_pass_fail(const Problem& problem) {
  const Group& last = problem.groups.back();
  const bool needs_sample =
      problem.groups.size() == 2 && has_sample_group(problem) && !last.require_pass.empty();
  return (problem.groups.size() == 1 || needs_sample) && last.points == 100 &&
         plain_scoring(problem, last) == Scoring::pass_fail;
}

void write_icpc_data(const IcpcExport& job) { IcpcDataWriter(job).write(); }

}  // namespace gauntlet::formats
