// The example submissions, with what their folders and submissions.yaml expect of them.
#include <fmt/core.h>

#include <algorithm>

#include "formats/icpc/icpc.hpp"
#include "formats/icpc/parts.hpp"

namespace gauntlet::formats {
namespace {

// The format has four verdicts. Too much memory is a run-time error, and too much output either.
std::vector<Verdict> widen_verdicts(std::vector<Verdict> verdicts) {
  if (has(verdicts, Verdict::RTE)) verdicts.push_back(Verdict::MLE);
  if (has(verdicts, Verdict::RTE) || has(verdicts, Verdict::WA)) verdicts.push_back(Verdict::OLE);
  return verdicts;
}

std::optional<Expectation> expectation_of_folder(const std::string& folder, bool legacy) {
  using enum Verdict;
  const auto expect = [](std::vector<Verdict> permitted, std::vector<Verdict> required) {
    return Expectation{.permitted = widen_verdicts(std::move(permitted)),
                       .required = widen_verdicts(std::move(required))};
  };
  if (folder == "accepted") return expect({AC}, {});
  if (folder == "partially_accepted") return Expectation{.partial = true};
  if (folder == "rejected") return expect({}, {WA, TLE, RTE});
  if (folder == "wrong_answer") return expect({AC, WA}, {WA});
  if (folder == "time_limit_exceeded") {
    return legacy ? expect({AC, WA, TLE}, {TLE}) : expect({AC, TLE}, {TLE});
  }
  if (folder == "run_time_error") return legacy ? expect({}, {RTE}) : expect({AC, RTE}, {RTE});
  if (folder == "brute_force") return expect({AC, TLE, RTE}, {TLE, RTE});
  return std::nullopt;
}

std::vector<Verdict> read_verdicts(const Setting& list) {
  const std::vector<std::string> names = {"AC", "WA", "TLE", "RTE"};
  std::vector<Verdict> verdicts;
  for (const Setting& item : list.is_list() ? list.items() : std::vector{list}) {
    verdicts.push_back(from_name<Verdict>(names[item.choice(names)]).value_or(Verdict::AC));
  }
  return widen_verdicts(verdicts);
}

bool forbids_slowness(const Expectation& expected) {
  return !expected.permitted.empty() && !has(expected.permitted, Verdict::TLE);
}

const std::vector<std::string>& expectation_keys() {
  static const std::vector<std::string> keys = {"permitted", "required", "score", "message",
                                                "use_for_time_limit"};
  return keys;
}

// Keys that are left out keep their values in `expected`.
Expectation read_expectation(const Setting& map, Expectation expected) {
  expected.place = map.diagnostic("", "");
  if (const Setting* const list = map.find("permitted")) expected.permitted = read_verdicts(*list);
  if (const Setting* const list = map.find("required")) expected.required = read_verdicts(*list);
  if (const Setting* const message = map.find("message")) expected.message = message->text();
  if (const Setting* const score = map.find("score")) {
    if (score->is_list() && score->items().size() != 2) {
      score->fail("this is not a range", "Write [LEAST, MOST].");
    }
    expected.least_score = (score->is_list() ? score->items().front() : *score).number();
    expected.most_score = (score->is_list() ? score->items().back() : *score).number();
  }
  expected.sets_time_limit = forbids_slowness(expected);
  const Setting* const use = map.find("use_for_time_limit");
  if (use == nullptr) return expected;
  if (use->text() == "upper") {
    expected.required = {Verdict::TLE};
  } else if (use->text() == "lower") {
    if (expected.permitted.empty()) {
      expected.permitted = widen_verdicts({Verdict::AC, Verdict::WA, Verdict::RTE});
    }
    expected.sets_time_limit = true;
  } else if (!use->flag()) {
    expected.sets_time_limit = false;
    expected.needs_time_margin = false;
  }
  return expected;
}

void apply_entry(const Setting& entry, bool replaces_folder, PackageChecks::Example& example) {
  if (replaces_folder) {
    example.expectations.front() = read_expectation(entry, example.expectations.front());
  } else {
    example.expectations.push_back(read_expectation(entry, {}));
  }
  for (const Setting& value : entry.entries()) {
    const std::string& key = value.key();
    if (key == "language") {
      example.solution.language = language_of_code(value.text());
    } else if (key == "entrypoint") {
      example.solution.main = value.text();
    } else if (key != "authors" && key != "model_solution" && !has(expectation_keys(), key)) {
      if (!value.is_map()) {
        value.fail(fmt::format("unknown key '{}'", key), suggest(key, expectation_keys()));
      }
      value.allow_only(expectation_keys());
      example.expectations.push_back(read_expectation(value, {.cases = key}));
    }
  }
}

// The verdicts that the whole submission may get.
std::vector<Verdict> overall_verdicts(const std::vector<Expectation>& expectations) {
  using enum Verdict;
  std::vector<Verdict> verdicts = {AC, WA, TLE, RTE, MLE, OLE};
  for (const Expectation& expected : expectations) {
    std::erase_if(verdicts, [&](Verdict verdict) {
      if (verdict == AC && !expected.required.empty() && !has(expected.required, AC)) return true;
      return expected.cases.empty() && !expected.permitted.empty() &&
             !has(expected.permitted, verdict);
    });
  }
  return verdicts;
}

bool is_python2(const fs::path& program) {
  if (!fs::is_regular_file(program)) return false;
  const std::string first_line = split(read_file_start(program, 200), '\n').front();
  return first_line.starts_with("#!") && contains(first_line, "python2");
}

// The running time counts on the cases where an expectation says so.
void choose_timed_cases(const PackageChecks& checks, PackageChecks::Example& example) {
  std::vector<std::string> timed;
  for (const auto& [label, data] : checks.cases) {
    const auto is_timed = [&data = data](const Expectation& expected) {
      return expected.sets_time_limit && applies_to(expected, data);
    };
    if (std::ranges::any_of(example.expectations, is_timed)) timed.push_back(label);
  }
  example.solution.timed = !timed.empty();
  if (timed.size() < checks.cases.size()) example.solution.timed_cases = std::move(timed);
}

void add_submission(IcpcPackage& package, const fs::path& program, const Setting& settings) {
  const std::string folder = program.parent_path().filename();
  PackageChecks::Example example{.name = folder + "/" + program.filename().string()};
  std::optional<Expectation> usual = expectation_of_folder(folder, package.legacy);
  if (usual) {
    usual->sets_time_limit = package.legacy ? folder == "accepted" : forbids_slowness(*usual);
    usual->place.file = package.folder() / "submissions" / folder;
    example.expectations.push_back(*usual);
  }
  for (const Setting& entry : settings.entries()) {
    if (matches_glob(entry.key(), example.name)) {
      apply_entry(entry, usual && entry.key() == folder, example);
    }
  }
  if (example.expectations.empty()) {
    package.checks.unclassified.push_back(program);
    return;
  }
  SampleSolution& solution = example.solution;
  if (solution.language.empty() && is_python2(program)) solution.language = "python2";
  solution.program = package.stage(program);
  solution.verdicts = overall_verdicts(example.expectations);
  choose_timed_cases(package.checks, example);
  package.problem.solutions.push_back(solution);
  package.checks.examples.push_back(std::move(example));
}

}  // namespace

void read_icpc_submissions(IcpcPackage& package) {
  const fs::path root = package.folder() / "submissions";
  const fs::path file = root / "submissions.yaml";
  const Setting settings = is_there(file) ? Setting::load(file) : Setting::parse("", file);
  for (const fs::path& folder : entries_of(root)) {
    for (const fs::path& program : entries_of(folder)) {
      package.faults.attempt([&] { add_submission(package, program, settings); });
    }
  }
  Problem& problem = package.problem;
  if (problem.time_rule && std::ranges::none_of(problem.solutions, &SampleSolution::timed)) {
    problem.time_rule.reset();
    package.warn(problem.file, "has no time limit, and no accepted submission to derive one from",
                 "It is 1 s unless you add either, or pass --time-limit.");
  }
  for (const Setting& entry : settings.entries()) {
    const auto matches = [&](const PackageChecks::Example& example) {
      return matches_glob(entry.key(), example.name);
    };
    if (std::ranges::any_of(package.checks.examples, matches)) continue;
    problem.warnings.push_back(
        entry.diagnostic(fmt::format("'{}' matches no submission", entry.key()),
                         "Start it with a folder, as in accepted/*.py."));
  }
}

}  // namespace gauntlet::formats
