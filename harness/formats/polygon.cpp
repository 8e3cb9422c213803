// A package from Polygon. Where it lacks inputs or answers, its generators and its main solution
// make them.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/format.hpp"
#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "formats/xml_file.hpp"
#include "model/scoring.hpp"
#include "source/language.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

std::string attribute_of(const pugi::xml_node& node, const char* name) {
  return node.attribute(name).value();
}

// Empty for a tag that promises nothing.
std::vector<Verdict> verdicts_of_tag(const std::string& tag) {
  using enum Verdict;
  static const std::map<std::string, std::vector<Verdict>> verdicts = {
      {"main", {AC}},
      {"accepted", {AC}},
      {"rejected", {WA, TLE, MLE, RTE, OLE}},
      {"wrong-answer", {WA}},
      {"presentation-error", {WA}},
      {"time-limit-exceeded", {TLE}},
      {"memory-limit-exceeded", {MLE}},
      {"time-limit-exceeded-or-accepted", {TLE, AC}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {TLE, MLE}}};
  return verdicts.contains(tag) ? verdicts.at(tag) : std::vector<Verdict>{};
}

// Orders the groups so that each comes after those that it needs. False if there is no such order.
bool sort_by_requirements(std::vector<Group>& groups) {
  std::vector<std::string> placed;
  for (auto next = groups.begin(); next != groups.end(); ++next) {
    const auto ready = std::find_if(next, groups.end(), [&](const Group& group) {
      return std::ranges::all_of(group.require_pass,
                                 [&](const auto& name) { return has(placed, name); });
    });
    if (ready == groups.end()) return false;
    std::rotate(next, ready, ready + 1);
    placed.push_back(next->name);
  }
  return true;
}

struct PolygonTest {
  Case test;  // its weight is its points
  std::string group;
  bool is_sample = false;
};

class PolygonReader {
 public:
  explicit PolygonReader(const Location& at)
      : problem_(problem_in(at.path, at.settings)),
        xml_(at.settings, 64 * kMebibyte),
        root_(xml_.root("problem")),
        judging_(root_.child("judging")) {}

  Problem read() && {
    choose_testset();
    read_names();
    faults_.attempt([&] { read_limits(); });
    faults_.attempt([&] { read_checker(); });
    faults_.attempt([&] { read_graders(); });
    read_solutions();
    read_validators();
    for (const pugi::xml_node& node : testset_.child("tests").children("test")) {
      ++count_;
      faults_.attempt([&] { tests_.push_back(read_test(node)); });
    }
    faults_.throw_if_any();
    if (tests_.empty()) {
      xml_.fail(testset_, "this test set has no tests", "Build the package again in Polygon.");
    }
    make_groups();
    return std::move(problem_);
  }

 private:
  [[noreturn]] void refuse(const pugi::xml_node& place, const std::string& feature) const {
    const Diagnostic refusal = unsupported("", feature).diagnostics().front();
    xml_.fail(place, refusal.cause, refusal.remedy);
  }

  // Empty if it is not a file of the package.
  fs::path find_file(const std::string& name) const {
    const fs::path file = (problem_.folder / name).lexically_normal();
    return is_inner_file(file, problem_.folder) ? file : fs::path();
  }

  fs::path file_of(const pugi::xml_node& node) const {
    const std::string name = attribute_of(node, "path");
    if (fs::path file = find_file(name); !file.empty()) return file;
    xml_.fail(node, fmt::format("'{}' is not in the package", excerpt(name, 200)),
              "Download the package again.");
  }

  void choose_testset() {
    testset_ = judging_.find_child_by_attribute("testset", "name", "tests");
    if (testset_.empty()) testset_ = judging_.child("testset");
    if (testset_.empty()) {
      throw InputError(problem_.file,
                       "is not from a Polygon package: it has no <judging> with a <testset>",
                       "Download the package again, or pass --plain.");
    }
    for (const pugi::xml_node& other : judging_.children("testset")) {
      if (other == testset_ || attribute_of(other, "name") == "pretests") continue;
      problem_.warnings.push_back(
          xml_.diagnostic(other,
                          fmt::format("this test set is left out: only '{}' is judged",
                                      attribute_of(testset_, "name")),
                          "If it counts, make it a group of that one in Polygon."));
    }
  }

  void read_names() {
    if (const std::string name = attribute_of(root_, "short-name"); is_safe_name(name)) {
      problem_.name = name;
    }
    const std::string title = attribute_of(root_.child("names").child("name"), "value");
    problem_.title = title.empty() ? problem_.name : title;
  }

  double number_in(const pugi::xml_node& place, const std::string& text, double least,
                   double most) const {
    const double value = parse_number(trim(text)).value_or(-1);
    if (value >= least && value <= most) return value;
    xml_.fail(
        place,
        fmt::format("'{}' is not a number that <{}> can have", excerpt(text, 40), place.name()),
        "Correct it. Limits are in milliseconds and bytes.");
  }

  double limit_of(const char* name, double unit, double most) const {
    const pugi::xml_node node = testset_.child(name);
    if (node.empty()) xml_.fail(testset_, fmt::format("<{}> is missing", name), "Add it.");
    return number_in(node, node.child_value(), 1, most * unit) / unit;
  }

  double points_of(const pugi::xml_node& node) const {
    const std::string text = attribute_of(node, "points");
    return text.empty() ? 0 : number_in(node, text, 0, kMostPoints);
  }

  void read_limits() {
    Case& rules = problem_.defaults;
    rules.limits.time_seconds = limit_of("time-limit", 1000, kSeconds.most);
    rules.limits.memory_mib = limit_of("memory-limit", kMebibyte, kSize.most);
    rules.limits.time_factors = false;
    if (judging_.attribute("run-count").as_int(1) != 1) {
      refuse(judging_, "problems that run a submission twice");
    }
    const auto name_of_file = [&](const char* key, const char* stream) {
      const std::string name = attribute_of(judging_, key);
      if (!name.empty() && !is_safe_name(name)) {
        xml_.fail(judging_, "this cannot name a file", kSafeNameRemedy);
      }
      return name == stream ? "" : name;
    };
    rules.run.file_io = {name_of_file("input-file", "stdin"),
                         name_of_file("output-file", "stdout")};
  }

  void read_checker() {
    const pugi::xml_node checker = root_.child("assets").child("checker");
    const pugi::xml_node interactor = root_.child("assets").child("interactor");
    Checking& check = problem_.defaults.check;
    check.comparison.mode = CompareMode::tokens;
    if (checker.empty() && interactor.empty()) return;
    check.comparison = {};
    const pugi::xml_node first = interactor.empty() ? checker : interactor;
    check.checker = Checker{.program = file_of(first.child("source")),
                            .convention = CheckerConvention::testlib,
                            .interactive = !interactor.empty()};
    if (interactor.empty()) return;
    problem_.defaults.run.file_io = {};
    if (!checker.empty()) check.checker->then = file_of(checker.child("source"));
  }

  // These are the resources that are compiled with each solution.
  void read_graders() {
    for (const pugi::xml_node& file : root_.child("files").child("resources").children("file")) {
      if (file.child("assets").find_child_by_attribute("asset", "name", "solution").empty()) {
        continue;
      }
      for (const std::string& type :
           split(replace_all(attribute_of(file, "for-types"), ",", ";"), ';')) {
        const std::string language = type.substr(0, type.find_first_of(".*0123456789"));
        if (program_ending(language).empty()) continue;
        std::vector<fs::path>& provided = problem_.provide[language];
        if (!has(provided, file_of(file))) provided.push_back(file_of(file));
        if (!has(problem_.languages, language)) problem_.languages.push_back(language);
      }
      if (problem_.provide.empty()) refuse(file, "a grader for none of C, C++, Java and Python");
    }
  }

  // No grade needs these, so one that is missing is a warning.
  fs::path optional_source(const pugi::xml_node& owner) {
    try {
      return file_of(owner.child("source"));
    } catch (const InputError& error) {
      problem_.warnings.push_back(error.diagnostics().front());
      return {};
    }
  }

  pugi::xml_node solutions() const { return root_.child("assets").child("solutions"); }

  void read_solutions() {
    for (const pugi::xml_node& node : solutions().children("solution")) {
      const std::string tag = attribute_of(node, "tag");
      const SampleSolution solution{.program = optional_source(node),
                                    .verdicts = verdicts_of_tag(tag)};
      if (tag == "main") problem_.reference = solution.program;
      const bool is_python2 = attribute_of(node.child("source"), "type").ends_with(".2");
      if (!solution.verdicts.empty() && !is_python2 && is_in_common_language(solution.program)) {
        problem_.solutions.push_back(solution);
      }
    }
  }

  void read_validators() {
    for (const pugi::xml_node& node :
         root_.child("assets").child("validators").children("validator")) {
      const fs::path validator = optional_source(node);
      if (source::is_c_family_file(validator)) problem_.validators.push_back(validator);
    }
  }

  // The pattern is like "tests/%02d".
  std::string path_of_test(const char* pattern_name) const {
    const std::string pattern = testset_.child_value(pattern_name);
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find('d', start);
    if (end == std::string::npos) {
      xml_.fail(testset_, fmt::format("<{}> is missing, or has no number", pattern_name),
                "Write it as in tests/%02d.");
    }
    const std::int64_t width = std::clamp<std::int64_t>(
        parse_integer(pattern.substr(start + 1, end - start - 1)).value_or(1), 1, 20);
    return fmt::format("{}{:0{}}{}", pattern.substr(0, start), count_, width,
                       pattern.substr(end + 1));
  }

  GeneratorCall read_call(const pugi::xml_node& test) {
    const std::vector<std::string> words = split_words(attribute_of(test, "cmd"));
    if (words.empty()) {
      xml_.fail(test, fmt::format("'{}' is not in the package", path_of_test("input-path-pattern")),
                "Download the package again.");
    }
    const std::string name = fs::path(words.front()).stem();
    for (const pugi::xml_node& node :
         root_.child("files").child("executables").children("executable")) {
      if (fs::path(attribute_of(node.child("source"), "path")).stem() != name) continue;
      problem_.generators[name] = file_of(node.child("source"));
      return {.generator = name,
              .arguments = {words.begin() + 1, words.end()},
              .as_written = true,
              .file = attribute_of(test, "from-file")};
    }
    xml_.fail(test, fmt::format("the package has no generator '{}'", excerpt(name, 60)),
              "Download the full package, which holds the tests.");
  }

  PolygonTest read_test(const pugi::xml_node& node) {
    const std::string input = path_of_test("input-path-pattern");
    Case test = case_like(problem_.defaults, fmt::format("{:02}", count_),
                          Content::of_file(find_file(input)),
                          Content::of_file(find_file(path_of_test("answer-path-pattern"))));
    test.weight = points_of(node);
    test.origin.was_validated = true;
    test.origin.fixed = true;
    if (test.run.input.file.empty()) test.origin.generate = read_call(node);
    const auto& checker = problem_.checker();
    // An answer belongs to the very input that it was made from.
    if (test.origin.generate) test.want.output = {};
    test.origin.needs_answer = test.want.output.file.empty() &&
                               !(checker && checker->interactive && checker->then.empty());
    if (test.origin.needs_answer && problem_.reference.empty()) {
      const pugi::xml_node main = solutions().find_child_by_attribute("solution", "tag", "main");
      if (!main.empty()) file_of(main.child("source"));
      xml_.fail(testset_, "some tests have no answer, and the package has no main solution",
                "Download the full package, which holds the answers.");
    }
    if (checker && (gives_percent() || test.weight > 0)) {
      test.check.scores = {.mode = CheckerScores::Mode::lenient,
                           .out_of = gives_percent() ? 100 : test.weight};
    }
    return {std::move(test), attribute_of(node, "group"), node.attribute("sample").as_bool()};
  }

  bool gives_percent() const {
    return judging_.attribute("treat-points-from-checker-as-percent").as_bool();
  }

  // A group is shown to students only if all its tests are samples.
  void add_to_group(const std::string& name, PolygonTest given) {
    auto group = std::ranges::find(problem_.groups, name, &Group::name);
    if (group == problem_.groups.end()) {
      group = problem_.groups.insert(group, {.name = name, .reveal = Reveal::cases});
    }
    if (!given.is_sample) group->reveal = Reveal::verdicts;
    if (!given.group.empty()) group->bounds = {{"group", given.group}};
    group->points += given.test.weight;
    group->cases.push_back(std::move(given.test));
  }

  void set_policy(Group& group) const {
    const std::string name = group.bounds.empty() ? "" : group.bounds.at("group");
    const pugi::xml_node node =
        testset_.child("groups").find_child_by_attribute("group", "name", name.c_str());
    group.scoring = Scoring::sum;
    if (attribute_of(node, "points-policy") == "complete-group") {
      group.scoring = gives_percent() ? Scoring::min : Scoring::pass_fail;
      if (points_of(node) > 0) group.points = points_of(node);
    }
    for (const pugi::xml_node& other : node.child("dependencies").children("dependency")) {
      const std::string needed = UniqueNames().make(attribute_of(other, "group"));
      if (std::ranges::count(problem_.groups, needed, &Group::name) > 0) {
        group.require_pass.push_back(needed);
      }
    }
    if (group.scoring == Scoring::sum && group.points > 0) return;
    for (Case& test : group.cases) test.weight = 1;
  }

  // Without points, a submission has to pass every test.
  void score_as_pass_fail() {
    std::vector<std::string> earlier;
    for (Group& group : problem_.groups) {
      group.scoring = Scoring::pass_fail;
      group.require_pass = earlier;
      earlier.push_back(group.name);
    }
    problem_.groups.back().points = 100;
  }

  void make_groups() {
    for (PolygonTest& test : tests_) {
      const std::string unnamed = test.is_sample ? "sample" : "secret";
      const std::string name = test.group.empty() ? unnamed : UniqueNames().make(test.group);
      add_to_group(name, std::move(test));
    }
    for (Group& group : problem_.groups) set_policy(group);
    if (!sort_by_requirements(problem_.groups)) {
      xml_.fail(testset_.child("groups"), "these groups depend on each other in a circle",
                "Remove one dependency.");
    }
    if (max_score(problem_) == 0) score_as_pass_fail();
    for (SampleSolution& solution : problem_.solutions) {
      if (solution.verdicts == std::vector{Verdict::AC}) solution.score = max_score(problem_);
    }
  }

  Problem problem_;
  XmlFile xml_;
  pugi::xml_node root_;
  pugi::xml_node judging_;
  pugi::xml_node testset_;
  Diagnostics faults_;
  std::size_t count_ = 0;  // the number of the test that is being read
  std::vector<PolygonTest> tests_;
};

Problem load_polygon(const Location& at) { return PolygonReader(at).read(); }

// An FPS file may have this name too.
bool is_polygon_package(const fs::path& folder) {
  return !contains(start_if_readable(folder / "problem.xml", 4096), "<fps");
}

}  // namespace

Format polygon_format() {
  return {.name = "polygon",
          .recognises = is_polygon_package,
          .read = load_polygon,
          .known_by = {"problem.xml"},
          .tool = "Polygon"};
}

}  // namespace gauntlet::formats
