#include "explain/trials.hpp"

#include <set>

#include "compile/batch.hpp"
#include "compile/trusted_run.hpp"
#include "explain/deadline.hpp"
#include "judge/judge.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {

bool ends_alike(const Trial& one, const Trial& other) {
  return one.result.verdict == other.result.verdict &&
         (one.result.verdict != Verdict::RTE || one.result.message == other.result.message);
}

bool needs_reference(const Problem& problem) { return !problem.defaults.check.drives_submission(); }

bool wants_only_an_answer(const Case& test) {
  Expected want = test.want;
  // A text that is written into the problem file is one answer too.
  if (want.output_rule && want.output_rule == TextRule{.equals = want.output_rule->equals}) {
    want.output_rule.reset();
  }
  if (want.exit.kind == ExitRule::Kind::any) want.exit = {};
  return test.probe == Probe{} && want.is_only_an_answer();
}

std::string answer_of(const Case& test, std::size_t most_bytes) {
  const std::optional<TextRule>& rule = test.want.output_rule;
  return rule ? rule->equals.value_or("") : test.want.output.read(most_bytes);
}

Trials::Trials(compile::Resources& resources, Problem problem, Screen screen,
               ClassAnswers* of_class)
    : resources_(resources),
      problem_(std::move(problem)),
      recipes_(stress_recipes(problem_)),
      maker_(resources, problem_),
      screen_(std::move(screen)),
      class_answers_(of_class) {}

compile::Program Trials::built(const fs::path& path) {
  const SharedWork shared;
  return resources_.builder.build_trusted(path, path == problem_.reference ? &problem_ : nullptr);
}

void Trials::prepare() {
  std::vector<fs::path> paths;
  for (const Recipe& recipe : recipes_) {
    if (problem_.is_described(recipe.call)) continue;
    const fs::path& generator = problem_.generators.at(recipe.call.generator);
    if (!has(paths, generator)) paths.push_back(generator);
  }
  if (needs_reference(problem_) && !uses_class()) paths.push_back(problem_.reference);
  resources_.workers.for_each(paths.size(), [&](std::size_t i) { built(paths[i]); });
}

void Trials::prefetch_inputs(const std::string& generator, const std::vector<Recipe>& recipes) {
  std::vector<std::string> keys;
  std::vector<compile::BatchItem> items;
  for (const Recipe& recipe : recipes) {
    if (recipe.call.generator != generator) continue;
    std::string key = recipe.text();
    if (inputs_.find(key)) continue;
    keys.push_back(std::move(key));
    items.push_back({.arguments = recipe.arguments()});
  }
  if (items.empty()) return;
  const auto made = compile::run_batch(resources_, built(problem_.generators.at(generator)), items);
  for (std::size_t i = 0; i < made.size(); ++i) inputs_.keep(keys[i], made[i]);
}

void Trials::prefetch(const std::vector<Recipe>& recipes) {
  const SharedWork shared(&seconds_for_inputs_);
  for (const auto& generator : problem_.generators) prefetch_inputs(generator.first, recipes);
  // Large inputs gain nothing from a batch, and would keep the search past its time.
  std::size_t bytes = 0;
  for (const Recipe& recipe : recipes) {
    if (!problem_.is_described(recipe.call)) continue;
    try {
      bytes += make_input(recipe).value_or("").size();
    } catch (const InputError&) {
      break;
    }
    if (bytes > kMebibyte) break;
  }
  prefetch_answers(recipes);
}

std::vector<std::string> Trials::prefetched_inputs(const std::vector<Recipe>& recipes) {
  std::set<std::string> seen;
  std::vector<std::string> inputs;
  for (const Recipe& recipe : recipes) {
    auto input = inputs_.find(recipe.text());
    if (input && seen.insert(*input).second) inputs.push_back(std::move(*input));
  }
  return inputs;
}

void Trials::prefetch_answers(const std::vector<Recipe>& recipes) {
  // A batch gives a program nothing but its input.
  const Invocation& run = problem_.defaults.run;
  if (!needs_reference(problem_) || run != Invocation{.name = run.name}) return;
  std::vector<std::string> inputs = prefetched_inputs(recipes);
  std::erase_if(inputs, [&](const std::string& input) { return answers_.find(input).has_value(); });
  if (uses_class()) {
    const auto answers = class_answers_->prefetch(inputs);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (const auto& answer = answers[i]) answers_.keep(inputs[i], *answer);
    }
    return;
  }
  std::vector<compile::BatchItem> items;
  items.reserve(inputs.size());
  for (std::string& input : inputs) items.push_back({.input = std::move(input)});
  const auto answers = compile::run_batch(resources_, built(problem_.reference), items);
  for (std::size_t i = 0; i < answers.size(); ++i) answers_.keep(items[i].input, answers[i]);
}

std::vector<bool> Trials::quick_passes(const compile::Program& program,
                                       const std::vector<Recipe>& recipes) {
  std::vector<bool> passes(recipes.size());
  if (program.reach != compile::Reach::streams) return passes;
  // A program that may share a runtime cannot use chance, so one run on an input is enough.
  const auto key_of = [&](const std::string& input) { return program.key + sha256(input); };
  std::vector<Case> tests;
  for (const std::string& input : prefetched_inputs(recipes)) {
    const auto answer = answers_.find(input);
    if (!answer || shared_passes_.find(key_of(input))) continue;
    tests.push_back(
        case_like(problem_.defaults, "stress", Content::of_text(input), Content::of_text(*answer)));
  }
  const std::vector<bool> passed = judge::shared_passes(resources_, program, tests);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (passed[i]) shared_passes_.keep(key_of(tests[i].run.input.text), "");
  }
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    const auto input = inputs_.find(recipes[i].text());
    passes[i] = input && shared_passes_.find(key_of(*input));
  }
  return passes;
}

std::optional<std::string> Trials::screened_input(const Recipe& recipe) {
  if (auto known = inputs_.find(recipe.text())) return known;
  std::string input;
  try {
    input = description()->generate(recipe.call.arguments, recipe.bounds, recipe.seed);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const auto screen = [&] {
    return allows(input) && !find_fault(input, recipe.bounds) ? "yes" : "";
  };
  if (usable_.obtain(input, screen).empty()) return std::nullopt;
  inputs_.keep(recipe.text(), input);
  return input;
}

std::optional<std::string> Trials::make_input(const Recipe& recipe) {
  if (uses_guess() && problem_.is_described(recipe.call)) return screened_input(recipe);
  return inputs_.obtain(recipe.text(),
                        [&] { return maker_.generate(recipe.call, recipe.bounds, recipe.seed); });
}

std::optional<std::string> Trials::generate(const Recipe& recipe) {
  const SharedWork shared(&seconds_for_inputs_);
  auto input = make_input(recipe);
  const bool may_be_invalid = uses_class() || (uses_guess() && problem_.is_described(recipe.call));
  return input && (!may_be_invalid || try_solve(*input)) ? input : std::nullopt;
}

std::optional<std::string> Trials::find_fault(const std::string& input, const Bounds& bounds) {
  return maker_.find_fault(Content::of_text(input), bounds);
}

Trial Trials::run(const compile::Program& program, const std::string& input) {
  if (uses_class()) return rerun(program, {input, try_solve(input).value_or("")});
  const auto solve = [&] {
    const SharedWork shared(&seconds_for_inputs_);
    return maker_.solve(problem_.defaults.run, Content::of_text(input));
  };
  return rerun(program, {input, needs_reference(problem_) ? answers_.obtain(input, solve) : ""});
}

Trial Trials::rerun(const compile::Program& program, const Trial& like) {
  const Case test = case_like(like.rules != nullptr ? *like.rules : problem_.defaults, "stress",
                              Content::of_text(like.input), Content::of_text(like.expected));
  Trial trial{.input = like.input, .expected = like.expected, .rules = like.rules};
  trial.result = judge::judge_case(resources_, program, test, &trial.actual);
  if (trial.result.verdict == Verdict::JE) throw MachineError(trial.result.message);
  return trial;
}

std::optional<std::string> Trials::run_briefly(exec::Command command,
                                               const std::string& output_file) {
  command.limits.cpu_seconds = 2;
  command.limits.wall_seconds = 5;
  command.limits.output_bytes = 64 * kMebibyte;
  compile::Captured run = compile::capture(resources_.sandbox, command, output_file);
  return run.facts.exited_with(0) ? std::optional(std::move(run.output)) : std::nullopt;
}

std::optional<std::string> Trials::try_generate(const Recipe& recipe) {
  if (problem_.is_described(recipe.call)) {
    try {
      return generate(recipe);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  const compile::Program generator = built(problem_.generators.at(recipe.call.generator));
  return run_briefly(compile::trusted_command(generator, recipe.arguments()));
}

std::optional<std::string> Trials::try_solve(const std::string& input) {
  auto answer = needs_reference(problem_) ? answers_.find(input) : "";
  if (answer) return answer;
  if (uses_class()) {
    answer = class_answers_->likely_answer(input);
  } else {
    exec::Command command = compile::trusted_command(built(problem_.reference));
    compile::add_invocation(command, problem_.defaults.run, Content::of_text(input));
    answer = run_briefly(std::move(command), problem_.defaults.run.file_io.output);
  }
  if (answer) answers_.keep(input, *answer);
  return answer;
}

std::optional<Trial> Trials::try_run(const compile::Program& program, const std::string& input,
                                     Agreement wanted) {
  const auto answer = try_solve(input);
  if (!answer) return std::nullopt;
  Trial trial = rerun(program, {input, *answer});
  if (!uses_class() || !trial.failed()) return trial;
  const auto agreed = class_answers_->agreed_answer(input, wanted);
  if (!agreed || has_overflowed(*agreed, trial.actual)) return std::nullopt;
  return agreed == answer ? trial : rerun(program, {input, *agreed});
}

std::string Trials::run_filter(const std::string& role, const fs::path& path,
                               const std::vector<std::string>& arguments,
                               const std::string& input) {
  const compile::Program program = built(path);
  exec::Command command = compile::trusted_command(program, arguments);
  command.input = Content::of_text(input);
  compile::Captured run = compile::capture(resources_.sandbox, command);
  if (!run.facts.exited_with(0)) throw compile::program_failure(role, program, command, run.facts);
  return std::move(run.output);
}

std::vector<std::string> Trials::shrinker_steps(const std::string& input, const Bounds& bounds) {
  std::vector<std::string> steps =
      split(run_filter("shrinker", problem_.shrinker, bound_arguments(bounds), input), '\0');
  if (!steps.empty() && steps.back().empty()) steps.pop_back();
  return steps;
}

std::string Trials::picture(const std::string& input) {
  if (!problem_.picture.empty()) return run_filter("picture", problem_.picture, {}, input);
  if (!description()) return "";
  std::vector<Bounds> candidates = {usual_bounds(problem_)};
  for (const Group& group : problem_.groups) {
    if (group.has_data_cases()) candidates.push_back(group.bounds);
  }
  for (const Bounds& bounds : candidates) {
    if (!description()->find_fault(input, bounds)) return description()->picture(input, bounds);
  }
  return "";
}

}  // namespace gauntlet::explain
