// Which cases run, and which stored results may be used again.
#include "judge/loop.hpp"

#include <random>

#include "judge/scripted_executor_test.hpp"
#include "support/fields.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// The program repeats its input, and so passes the cases that are written as '+'.
Group group_of(const std::string& name, Scoring scoring, std::string_view outcomes) {
  Group group{.name = name, .points = 1, .scoring = scoring};
  for (const char outcome : outcomes) {
    const std::string input(1, outcome);
    Case test = case_like({}, std::to_string(group.cases.size()), Content::of_text(input),
                          Content::of_text("+"));
    test.built.input_hash = input;
    group.cases.push_back(test);
  }
  return group;
}

class Loop : public ScriptedJudge {
 protected:
  Loop() {
    executor.script = [](const exec::Command& command) { return Scene{command.input.text}; };
  }

  // A character for each case: '+', '-', or '.' if it was skipped.
  std::string run(const Context& with, const std::vector<Group>& groups,
                  const JudgeOptions& options) {
    executor.runs = 0;
    std::vector<std::string> outcomes;
    const compile::Build build{program};
    const auto build_of = [&](std::size_t /*group*/) -> const compile::Build& { return build; };
    for (const auto& results :
         run_cases(with, {.problem = {.groups = groups}}, build_of, options)) {
      outcomes.emplace_back();
      for (const CaseResult& result : results) {
        const bool skipped = result.verdict == Verdict::SKIPPED;
        outcomes.back() += skipped ? '.' : "-+"[result.verdict == Verdict::AC ? 1 : 0];
      }
    }
    return join(outcomes, " ");
  }
};

TEST_F(Loop, ACaseThatCannotChangeTheScoreIsSkipped) {
  std::vector groups = {group_of("a", Scoring::pass_fail, "+-+"),
                        group_of("b", Scoring::sum, "-+-"), group_of("c", Scoring::min, "-++"),
                        group_of("d", Scoring::sum, "++")};
  groups[3].require_pass = {"a"};
  EXPECT_EQ(run(context, groups, {.rerun = true}), "+-. -+- -.. ..");
  EXPECT_EQ(executor.runs, 6);
  EXPECT_EQ(run(context, groups, {.rerun = true, .all_cases = true}), "+-+ -+- -++ ..");
}

TEST_F(Loop, ManyThreadsGiveTheResultsOfASerialRun) {
  Workers many(4);
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<Group> groups;
    std::vector<std::string> expected;
    for (const char* name : {"a", "b", "c"}) {
      std::string outcomes;
      for (auto left = 1 + random() % 6; left > 0; --left) outcomes += "+++-"[random() % 4];
      groups.push_back(group_of(name, static_cast<Scoring>(random() % 4), outcomes));
      const Scoring scoring = groups.back().scoring;
      const std::size_t failure = outcomes.find('-');
      if ((scoring == Scoring::pass_fail || scoring == Scoring::min) &&
          failure != std::string::npos) {
        std::fill(outcomes.begin() + static_cast<int>(failure) + 1, outcomes.end(), '.');
      }
      expected.push_back(outcomes);
    }
    EXPECT_EQ(run({executor, store, many}, groups, {.rerun = true}), join(expected, " "));
  }
}

// Calls `use` once for each number and flag below the record, while that one has another value.
template <typename Value>
void with_each_change(Value& value, const std::function<void()>& use) {
  if constexpr (Record<Value>) {
    const auto visit = [&](const char* /*key*/, auto& field, auto... /*form*/) {
      with_each_change(field, use);
    };
    fields(visit, value);
  } else {
    const Value before = value;
    if constexpr (std::is_same_v<Value, bool>) {
      value = !value;
    } else if constexpr (std::is_same_v<Value, Files>) {
      value["x"] = {};
    } else if constexpr (std::is_enum_v<Value> || std::is_arithmetic_v<Value>) {
      value = static_cast<Value>(static_cast<int>(value) + 1);
    } else if constexpr (kIsOptional<Value>) {
      value.emplace();
    } else {
      value.resize(1);
    }
    use();
    value = before;
  }
}

TEST_F(Loop, AStoredResultIsUsedUntilAnyRuleOfItsCaseChanges) {
  std::vector groups = {group_of("a", Scoring::sum, "+")};
  run(context, groups, {});
  run(context, groups, {});
  EXPECT_EQ(executor.runs, 0);
  int changes = 0;
  with_each_change(groups[0].cases[0], [&] {
    run(context, groups, {});
    EXPECT_EQ(executor.runs, 1) << "change " << changes;
    ++changes;
  });
  EXPECT_GT(changes, 20);
}

TEST_F(Loop, AStoredResultIsUsedUntilTheProgramOrTheMachineChanges) {
  const std::vector groups = {group_of("a", Scoring::sum, "+")};
  const std::function<void()> changes[] = {[] {},
                                           [&] { executor.machine = "another tier"; },
                                           [&] { program.key = "another build"; },
                                           [&] { program.arguments.emplace_back("-x"); },
                                           [&] { program.environment.emplace_back("A=1"); },
                                           [&] { program.out_of_memory.emplace_back("full"); },
                                           [&] { program.time_factor = 2; },
                                           [&] { program.memory_allowance_mib = 2; },
                                           [&] { program.needs_processes = true; }};
  for (const auto& change : changes) {
    change();
    run(context, groups, {});
    EXPECT_EQ(executor.runs, 1) << "change " << &change - changes;
    run(context, groups, {});
    EXPECT_EQ(executor.runs, 0);
  }
}

TEST_F(Loop, AJudgeErrorIsNotStored) {
  const std::vector groups = {group_of("a", Scoring::sum, "+")};
  const auto working = std::exchange(
      executor.script, [](const exec::Command&) -> Scene { throw MachineError("broken"); });
  EXPECT_EQ(run(context, groups, {}), "-");
  executor.script = working;
  EXPECT_EQ(run(context, groups, {}), "+");
}

}  // namespace
}  // namespace gauntlet::judge
