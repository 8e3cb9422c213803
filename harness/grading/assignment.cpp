#include "grading/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "judge/cases/suite.hpp"
#include "model/scoring.hpp"
#include "model/totals.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::string_view kAssignmentFormat = "gauntlet-assignment/1";

double number_within(const Setting& value, double most) {
  const double number = value.number();
  if (number >= 0 && number <= most) return number;
  value.fail(fmt::format("'{}' must be from 0 to {}", value.key(), format_number(most)),
             "Write another number.");
}

constexpr double kLargestNumber = 1e9;

Mention mention_of(const Setting& value) { return {trim_unicode(value.text()), value.line()}; }

std::vector<std::string> language_names(const Setting& value) {
  std::vector<std::string> names = value.texts();
  for (std::string& name : names) name = replace_all(lowercase(trim(name)), "c++", "cpp");
  return names;
}

LatePolicy read_late_policy(const Setting& map) {
  map.allow_only({"grace_minutes", "percent", "percent_per_day", "percent_per_hour", "max_percent",
                  "zero_after_days"});
  LatePolicy late;
  const auto read = [&](std::string_view key, auto& target, double most) {
    if (const Setting* const value = map.find(key)) target = number_within(*value, most);
  };
  read("grace_minutes", late.grace_minutes, kLargestNumber);
  read("percent", late.percent, 100);
  read("percent_per_day", late.percent_per_day, 100);
  read("percent_per_hour", late.percent_per_hour, 100);
  read("max_percent", late.max_percent, 100);
  read("zero_after_days", late.zero_after_days, kLargestNumber);
  return late;
}

class AssignmentReader {
 public:
  explicit AssignmentReader(const fs::path& file)
      : root_(Setting::load(file)), folder_(fs::absolute(file).parent_path()) {
    assignment_.file = file;
  }

  Assignment read() {
    check_format();
    faults_.attempt([&] {
      root_.allow_only({"format",    "title",    "problems",   "languages",  "strict",
                        "seed",      "roster",   "times",      "lms_column", "encodings",
                        "time_zone", "deadline", "late",       "attempt",    "extensions",
                        "overrides", "choices",  "identities", "marks",      "adjustments",
                        "earlier",   "hints"});
    });
    read_general();
    read_problems();
    read_deadlines();
    read_exceptions();
    with("marks", [&](const Setting& map) { read_marks(map); });
    faults_.throw_if_any();
    return std::move(assignment_);
  }

 private:
  template <typename Read>
  void with(std::string_view key, const Read& read) {
    if (const Setting* const value = root_.find(key)) faults_.attempt([&] { read(*value); });
  }

  template <typename Read>
  void with_each(const std::vector<Setting>& values, const Read& read) {
    for (const Setting& value : values) faults_.attempt([&] { read(value); });
  }

  void check_format() const {
    const Setting* const format = root_.is_map() ? root_.find("format") : nullptr;
    if (format != nullptr && lowercase(trim(format->text())) == kAssignmentFormat) return;
    (format != nullptr ? *format : root_)
        .fail("this is not an assignment that this version of Gauntlet reads",
              fmt::format("Its first line should be 'format: {}'.", kAssignmentFormat));
  }

  fs::path path_of(const Setting& value) const {
    return (folder_ / replace_all(trim(value.text()), "\\", "/")).lexically_normal();
  }

  void read_general() {
    with("title", [&](const Setting& value) { assignment_.title = trim(value.text()); });
    with("strict", [&](const Setting& value) { assignment_.strict = value.flag(); });
    with("hints", [&](const Setting& value) { assignment_.hints = value.named<Hints>(); });
    with("seed", [&](const Setting& value) { assignment_.seed = value.text(); });
    with("roster", [&](const Setting& value) { assignment_.roster = path_of(value); });
    with("times", [&](const Setting& value) { assignment_.times = path_of(value); });
    with("earlier", [&](const Setting& value) {
      if (!value.is_list()) return assignment_.earlier.push_back(path_of(value));
      for (const Setting& item : value.items()) assignment_.earlier.push_back(path_of(item));
    });
    with("lms_column", [&](const Setting& value) { assignment_.lms_column = trim(value.text()); });
    with("languages", [&](const Setting& value) { languages_ = language_names(value); });
    with("encodings", [&](const Setting& value) {
      assignment_.encodings = value.texts();
      if (const auto fault = find_unknown_encoding(assignment_.encodings)) {
        value.fail(fault->cause, fault->remedy);
      }
      assignment_.declares_encodings = !assignment_.encodings.empty();
    });
  }

  AssignedProblem read_problem(const Setting& item) const {
    if (item.is_map()) {
      item.allow_only({"problem", "name", "weight", "files", "languages", "plain"});
    }
    const Setting& named = item.is_map() ? item.at("problem") : item;
    AssignedProblem problem{.location = std::string(trim(named.text())), .languages = languages_};
    const bool is_path = problem.location.find_first_of("/\\") != std::string::npos;
    if (is_path || fs::exists(path_of(named))) problem.location = path_of(named);
    if (!item.is_map()) return problem;
    if (const Setting* const name = item.find("name")) problem.name = trim(name->text());
    if (const Setting* const weight = item.find("weight")) {
      problem.weight = number_within(*weight, kLargestNumber);
    }
    if (const Setting* const files = item.find("files")) problem.patterns = files->texts();
    if (const Setting* const own = item.find("languages")) problem.languages = language_names(*own);
    if (const Setting* const plain = item.find("plain")) problem.as_plain = plain->flag();
    return problem;
  }

  void read_problems() {
    faults_.attempt([&] {
      const Setting& list = root_.at("problems");
      if (list.items().empty()) list.fail("'problems' is empty", "List at least one problem.");
      with_each(list.items(),
                [&](const Setting& item) { assignment_.problems.push_back(read_problem(item)); });
    });
  }

  Instant read_deadline(const Setting& value) const {
    if (const auto time = parse_deadline(value.text(), assignment_.time_zone)) return *time;
    value.fail(
        fmt::format("'{}' is not a date, or can be read in two ways", excerpt(value.text(), 60)),
        "Write it as 2026-03-04 23:59.");
  }

  void read_deadlines() {
    with("time_zone", [&](const Setting& value) {
      const std::string zone(trim(value.text()));
      if (!is_time_zone(zone)) {
        value.fail(fmt::format("there is no time zone '{}'", excerpt(zone, 60)),
                   "Write a name such as Asia/Shanghai or America/New_York, or an offset such as "
                   "\"+08:00\".");
      }
      assignment_.time_zone = zone;
    });
    with("deadline", [&](const Setting& value) {
      assignment_.deadline = read_deadline(value);
      if (root_.find("time_zone") != nullptr) return;
      const auto zone = written_zone(value.text());
      if (!zone) {
        value.fail("the deadline has no time zone",
                   "Add a line such as 'time_zone: Asia/Shanghai'.");
      }
      assignment_.time_zone = *zone;
    });
    with("late", [&](const Setting& value) { assignment_.late = read_late_policy(value); });
    with("attempt",
         [&](const Setting& value) { assignment_.attempt = value.named<CountedAttempt>(); });
    with("extensions", [&](const Setting& map) {
      if (root_.find("deadline") == nullptr) {
        map.fail("there is no deadline to extend", "Add 'deadline:'.");
      }
      with_each(map.entries(), [&](const Setting& entry) {
        const Instant until = read_deadline(entry);
        if (until < assignment_.deadline) {
          entry.fail("this extension ends before the deadline", "Check its date, or remove it.");
        }
        assignment_.extensions.push_back({{trim_unicode(entry.key()), entry.line()}, until});
      });
    });
  }

  static Override read_override(const Setting& item) {
    item.allow_only({"student", "problem", "score", "reason"});
    const Setting* const problem = item.find("problem");
    Override read{.student = mention_of(item.at("student")),
                  .problem = problem != nullptr ? mention_of(*problem) : Mention{},
                  .score = number_within(item.at("score"), kLargestNumber),
                  .reason = std::string(trim(item.at("reason").text()))};
    if (read.reason.empty()) item.fail("'reason' is empty", "Say why the score is set by hand.");
    return read;
  }

  static Choice read_choice(const Setting& item) {
    item.allow_only({"student", "problem", "file"});
    return {mention_of(item.at("student")), mention_of(item.at("problem")), item.at("file").text()};
  }

  static AssignedAdjustment read_adjustment(const Setting& item) {
    item.allow_only({"student", "points", "reason"});
    const Setting& points = item.at("points");
    AssignedAdjustment read{mention_of(item.at("student")),
                            {points.number(), std::string(trim(item.at("reason").text()))}};
    if (std::abs(read.adjustment.points) > kLargestNumber) {
      points.fail("'points' is too large", "Write another number.");
    }
    if (read.adjustment.reason.empty()) {
      item.fail("'reason' is empty", "Say why the points are given or taken.");
    }
    return read;
  }

  void read_marks(const Setting& map) {
    map.allow_only({"file", "items"});
    const Setting* const file = map.find("file");
    assignment_.marks_file = file != nullptr ? path_of(*file) : folder_ / "marks.csv";
    if (file != nullptr && (trim(file->text()).empty() || fs::is_directory(path_of(*file)))) {
      file->fail("'file' does not name a file", "Write a name such as marks.csv.");
    }
    const Setting* const items = map.find("items");
    if (items == nullptr) return;
    // Each item has a column in the marks file and in the gradebook, beside these.
    std::set<std::string> taken = {"id",       "student", "name",       "comment",
                                   "comments", "total",   "maxtotal",   "rawtotal",
                                   "penalty",  "remarks", "adjustment", ""};
    with_each(items->entries(), [&](const Setting& entry) {
      if (!taken.insert(fold_to_letters(entry.key())).second) {
        entry.fail(fmt::format("'{}' cannot be told from another column of the marks file or the "
                               "gradebook",
                               excerpt(entry.key(), 60)),
                   "Give this item another name.");
      }
      assignment_.marks.push_back(
          {trim_unicode(entry.key()), number_within(entry, kLargestNumber)});
    });
  }

  void read_exceptions() {
    with("adjustments", [&](const Setting& list) {
      with_each(list.items(), [&](const Setting& item) {
        assignment_.adjustments.push_back(read_adjustment(item));
      });
    });
    with("overrides", [&](const Setting& list) {
      with_each(list.items(),
                [&](const Setting& item) { assignment_.overrides.push_back(read_override(item)); });
    });
    with("choices", [&](const Setting& list) {
      with_each(list.items(),
                [&](const Setting& item) { assignment_.choices.push_back(read_choice(item)); });
    });
    with("identities", [&](const Setting& map) {
      with_each(map.entries(), [&](const Setting& entry) {
        assignment_.identities.push_back(
            {{normalise(entry.key()), entry.line()}, mention_of(entry).name});
      });
    });
  }

  Setting root_;
  fs::path folder_;
  std::vector<std::string> languages_;
  Assignment assignment_;
  Diagnostics faults_;
};

void check_problem_mentions(const Assignment& assignment, std::vector<Problem> problems,
                            Diagnostics& faults) {
  // An override is for the whole problem, also where only some cases are run.
  for (Problem& problem : problems) problem = judge::unselected(std::move(problem));
  std::vector<std::string> names;
  double most_in_total = max_total({}, assignment.marks);
  for (std::size_t i = 0; i < problems.size(); ++i) {
    names.push_back(problems[i].name);
    most_in_total += assignment.problems[i].weight * max_score(problems[i]);
  }
  const auto most_for = [&](const Mention& problem) -> std::optional<double> {
    const auto named = std::ranges::find(names, problem.name);
    if (named != names.end()) return max_score(problems.begin()[named - names.begin()]);
    faults.add({assignment.file, problem.line, 0,
                fmt::format("the assignment has no problem '{}'", excerpt(problem.name, 60)),
                suggest(problem.name, names)});
    return std::nullopt;
  };
  for (const Choice& choice : assignment.choices) most_for(choice.problem);
  for (const Override& set : assignment.overrides) {
    const auto most = set.problem.name.empty() ? most_in_total : most_for(set.problem);
    if (!most || set.score <= *most + 1e-6) continue;
    faults.add({assignment.file, set.student.line, 0,
                fmt::format("the score {} is above the maximum, {}", format_number(set.score),
                            format_number(*most)),
                "Write a score within the maximum."});
  }
}

}  // namespace

Assignment load_assignment(const fs::path& file) { return AssignmentReader(file).read(); }

Assignment assignment_of(const std::vector<std::string>& problems) {
  Assignment assignment;
  for (const std::string& problem : problems) assignment.problems.push_back({.location = problem});
  return assignment;
}

void apply_assignment(const Assignment& assignment, std::vector<Problem>& problems) {
  Diagnostics faults;
  std::set<std::string> names;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    const AssignedProblem& assigned = assignment.problems.at(i);
    Problem& problem = problems[i];
    if (!assigned.name.empty()) problem.name = problem.title = assigned.name;
    if (!assigned.languages.empty()) problem.languages = assigned.languages;
    problem.strict = problem.strict || assignment.strict;
    // An option may have given the problem its encodings already.
    if (assignment.declares_encodings && problem.encodings.empty()) {
      problem.encodings = assignment.encodings;
    }
    if (names.insert(fold(problem.name)).second) continue;
    faults.add({.file = assignment.file,
                .cause = fmt::format("two problems are named '{}'", problem.name),
                .remedy = "List each once, or give one a 'name' in an assignment file."});
  }
  for (const Mark& mark : assignment.marks) {
    if (!names.contains(fold(mark.name))) continue;
    faults.add({.file = assignment.file,
                .cause = fmt::format("a problem and a mark are both named '{}'", mark.name),
                .remedy = "Give the mark another name, since each has a column in the gradebook."});
  }
  check_problem_mentions(assignment, problems, faults);
  faults.throw_if_any();
}

}  // namespace gauntlet::grading
