// The tests of a CMS task. Those in input/ and output/ are used, and the others are generated.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/cms/plan.hpp"
#include "formats/cms/task.hpp"
#include "formats/native/key_reader.hpp"
#include "formats/plain/reveal.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::int64_t kMostCmsTests = 100000;

class CmsGroupReader {
 public:
  explicit CmsGroupReader(CmsTask& task)
      : task_(task), problem_(task.problem), folder_(task.problem.folder) {}

  void read() {
    read_plan();
    Diagnostics faults;
    for (const PlannedSubtask& subtask : plan_) {
      for (const PlannedTest& planned : subtask.tests) {
        cases_.emplace_back();
        faults.attempt([&] { cases_.back() = case_of(planned, cases_.size() - 1); });
      }
    }
    faults.throw_if_any();
    if (cases_.empty()) {
      throw InputError(problem_.file, "the task has no tests",
                       "Add gen/GEN, or input/input0.txt and so on.");
    }
    const Setting* const type = task_.settings.find("score_type");
    const Setting* const parameters = task_.settings.find("score_type_parameters");
    const bool by_sum = type != nullptr && lowercase(type->text()) == "sum";
    if (type != nullptr && !by_sum) check_group_type(*type);
    if (type != nullptr && parameters != nullptr) {
      by_sum ? add_all(read_amount(*parameters) * static_cast<double>(cases_.size()))
             : read_listed_groups(*parameters);
    } else if (plan_.front().points) {
      add_subtasks(by_sum || (type == nullptr && task_.is_task_makers && plan_.size() == 1));
    } else {
      const Setting* const total = task_.settings.find("total_value");
      add_all(total != nullptr ? read_amount(*total) : 100);
      if (type != nullptr && !by_sum) problem_.groups.back().scoring = all_or_least();
    }
  }

 private:
  fs::path data_file(const char* kind, std::size_t number) const {
    const fs::path file = folder_ / kind / fmt::format("{}{}.txt", kind, number);
    return is_inner_file(file, folder_) ? file : fs::path();
  }

  void read_plan() {
    const bool has_cases_gen = is_there(folder_ / "gen/cases.gen");
    plan_file_ = folder_ / (has_cases_gen ? "gen/cases.gen" : "gen/GEN");
    if (is_there(plan_file_)) {
      const auto parse = has_cases_gen ? parse_cases_gen : parse_gen;
      plan_ = parse(read_settings_text(plan_file_, 16 * kMebibyte), plan_file_);
    }
    const Setting* const count = task_.settings.find("n_input");
    std::size_t planned = 0;
    for (const PlannedSubtask& subtask : plan_) planned += subtask.tests.size();
    if (planned > 0) return;
    plan_file_ = problem_.file;
    std::size_t number = count != nullptr ? count->integer(0, kMostCmsTests) : 0;
    while (count == nullptr && !data_file("input", number).empty()) ++number;
    plan_ = {{.tests = std::vector<PlannedTest>(number)}};
  }

  [[noreturn]] void fail(int line, std::string cause, std::string remedy) const {
    throw InputError(Diagnostic{plan_file_, line, 0, std::move(cause), std::move(remedy)});
  }

  fs::path named_file(const PlannedTest& planned, const std::string& name) const {
    fs::path file = (folder_ / name).lexically_normal();
    if (is_inner_file(file, folder_)) return file;
    fail(planned.line, fmt::format("'{}' is not a file of the task", excerpt(name, 200)),
         "Add it.");
  }

  GeneratorCall call_of(const PlannedTest& planned, std::size_t number) {
    if (!usual_generator_) {
      usual_generator_ = task_.find_program({"gen/generator", "gen/generatore"});
    }
    const fs::path generator =
        planned.generator.empty() ? *usual_generator_ : named_file(planned, planned.generator);
    if (generator.empty() || planned.line == 0) {
      fail(planned.line,
           fmt::format("input/input{}.txt is missing, and no generator makes it", number),
           "Add that file.");
    }
    const std::string name = replace_all(generator.lexically_relative(folder_).native(), "/", "-");
    if (!problem_.generators.contains(name)) {
      problem_.generators[name] = task_.with_modules(generator);
    }
    GeneratorCall call{.generator = name, .arguments = planned.arguments, .as_written = true};
    for (const std::string& word : call.arguments) {
      if (is_inner_path(word) && is_inner_file(folder_ / word, folder_)) {
        call.given[word] = Content::of_file(folder_ / word);
      }
    }
    return call;
  }

  Case case_of(const PlannedTest& planned, std::size_t number) {
    Case test = case_like(problem_.defaults, fmt::format("{:03}", number),
                          Content::of_file(data_file("input", number)),
                          Content::of_file(data_file("output", number)));
    test.origin.fixed = true;
    if (test.run.input.file.empty() && !planned.copy.empty()) {
      test.run.input = Content::of_file(named_file(planned, planned.copy));
    } else if (test.run.input.file.empty()) {
      test.origin.generate = call_of(planned, number);
      test.want.output = {};
    }
    if (problem_.is_project()) test.run.shell_line = fmt::format("cat output_{}.txt", test.name);
    test.origin.needs_answer = test.want.output.file.empty() && !test.check.drives_submission();
    if (test.origin.needs_answer && problem_.reference.empty()) {
      fail(planned.line,
           fmt::format("output/output{}.txt is missing, and no sol/solution writes it", number),
           "Add that file.");
    }
    return test;
  }

  void check_group_type(const Setting& type) const {
    const std::string name = lowercase(type.text());
    // Without partial marks, a product is the same as a minimum.
    if (name == "groupmin" || name == "min" || (name == "groupmul" && !problem_.checker())) return;
    refuse_feature(type, "the score type " + type.text());
  }

  Scoring all_or_least() const { return problem_.checker() ? Scoring::min : Scoring::pass_fail; }

  void add_all(double points) {
    problem_.groups.push_back(
        {.name = "all", .points = points, .scoring = Scoring::sum, .cases = cases_});
  }

  void add_group(const std::string& name, double points, Scoring scoring,
                 const std::set<std::size_t>& tests) {
    Group& group = problem_.groups.emplace_back(Group{
        .name =
            names_.make(name.empty() ? fmt::format("subtask{}", problem_.groups.size() + 1) : name),
        .points = points,
        .scoring = scoring});
    if (points == 0 && marking_of(name) == Marking::sample) group.reveal = Reveal::cases;
    for (const std::size_t number : tests) group.cases.push_back(cases_[number]);
  }

  // The subtask, and all that it includes, directly or not.
  void collect_subtasks(std::size_t index, std::set<std::size_t>& found) const {
    if (!found.insert(index).second) return;
    for (const std::string& name : plan_[index].includes) {
      if (name != "*" && std::ranges::count(plan_, name, &PlannedSubtask::name) == 0) {
        fail(plan_[index].line,
             fmt::format("this subtask depends on '{}', which is none", excerpt(name, 60)),
             "Check its spelling.");
      }
      for (std::size_t other = 0; other < plan_.size(); ++other) {
        if (name == "*" || plan_[other].name == name) collect_subtasks(other, found);
      }
    }
  }

  void add_subtasks(bool by_sum) {
    std::vector<std::size_t> starts = {0};
    for (const PlannedSubtask& subtask : plan_) {
      starts.push_back(starts.back() + subtask.tests.size());
    }
    for (std::size_t index = 0; index < plan_.size(); ++index) {
      std::set<std::size_t> parts;
      std::set<std::size_t> tests;
      collect_subtasks(index, parts);
      for (const std::size_t part : parts) {
        for (std::size_t number = starts[part]; number < starts[part + 1]; ++number) {
          tests.insert(number);
        }
      }
      const double points = plan_[index].points.value_or(0);
      if (tests.empty() && points == 0) continue;
      if (tests.empty()) {
        fail(plan_[index].line, "this subtask has no tests", "Add some, or remove it.");
      }
      add_group(plan_[index].name, points, by_sum ? Scoring::sum : all_or_least(), tests);
    }
  }

  // A subtask gives a count of the next tests, a pattern for their names, or a list of names.
  std::set<std::size_t> listed_tests(const Setting& which, bool counts, std::size_t& next) const {
    std::set<std::size_t> tests;
    if (counts) {
      for (auto left = which.integer(1, std::ssize(cases_) - static_cast<std::int64_t>(next));
           left > 0; --left) {
        tests.insert(next++);
      }
      return tests;
    }
    if (which.is_scalar() && why_pattern_is_invalid(which.text())) {
      refuse_feature(which, "this pattern");
    }
    for (std::size_t number = 0; number < cases_.size(); ++number) {
      const std::string& name = cases_[number].name;
      if (which.is_list() ? has(which.texts(), name)
                          : find_pattern("\\A(?:" + which.text() + ")", name, false).has_value()) {
        tests.insert(number);
      }
    }
    if (tests.empty()) {
      which.fail("this subtask has no tests", "Their names are 000, 001 and so on.");
    }
    return tests;
  }

  void read_listed_groups(const Setting& list) {
    const auto part = [](const Setting& item, const char* key,
                         std::size_t index) -> const Setting& {
      if (item.is_map()) return item.at(key);
      if (item.items().size() < 2) item.fail("this is not a subtask", "Write [POINTS, TESTS].");
      return item.items()[index];
    };
    if (list.items().empty()) list.fail("there are no subtasks", "Write [[POINTS, TESTS], …].");
    const bool counts = std::ranges::all_of(list.items(), [&](const Setting& item) {
      const Setting& tests = part(item, "testcases", 1);
      return tests.is_scalar() && parse_integer(tests.text()) && !tests.text().starts_with('0');
    });
    std::size_t next = 0;
    for (std::size_t index = 0; index < list.items().size(); ++index) {
      const Setting& item = list.items()[index];
      add_group(list.items().size() == plan_.size() ? plan_[index].name : "",
                read_amount(part(item, "max_score", 0)), all_or_least(),
                listed_tests(part(item, "testcases", 1), counts, next));
    }
  }

  CmsTask& task_;
  Problem& problem_;
  fs::path folder_;
  fs::path plan_file_;
  TaskPlan plan_;
  std::optional<fs::path> usual_generator_;
  std::vector<Case> cases_;
  UniqueNames names_;
};

}  // namespace

void read_cms_groups(CmsTask& task) { CmsGroupReader(task).read(); }

}  // namespace gauntlet::formats
