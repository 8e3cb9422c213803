#include "explain/guessed_inputs.hpp"

#include <algorithm>
#include <set>

#include "explain/search.hpp"
#include "guess/secrets.hpp"
#include "judge/cases/case_maker.hpp"
#include "judge/cases/package_validator.hpp"

namespace gauntlet::explain {
namespace {

// A search makes only small inputs, so it does not wait for larger cases to be read.
constexpr std::size_t kBytesForSearch = 32 * kMebibyte;

struct CaseInput {
  std::string text;
  bool is_hidden = true;
  bool is_usual = false;    // a case gives it to a program as a search would
  bool is_checked = false;  // a written description would have to accept it
};

// The different inputs of the cases, smallest first.
std::vector<CaseInput> inputs_of(const Problem& built, std::size_t most_bytes) {
  struct Source {
    std::size_t bytes = 0;
    const Content* content = nullptr;
    CaseInput input;
  };
  std::map<std::string, Source> by_hash;
  for (const Group& group : built.groups) {
    if (!group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      const Content& content = test.run.input;
      Source& source = by_hash[test.built.input_hash];
      source.bytes = content.file.empty() ? content.text.size() : fs::file_size(content.file);
      source.content = &content;
      source.input.is_hidden &= group.reveal != Reveal::cases;
      Invocation run = test.run;
      run.input = built.defaults.run.input;
      source.input.is_usual |=
          !test.origin.lacks_input && run == built.defaults.run && wants_only_an_answer(test);
      source.input.is_checked |= judge::needs_valid_input(test);
    }
  }
  std::multimap<std::size_t, const Source*> by_size;
  for (const auto& entry : by_hash) by_size.emplace(entry.second.bytes, &entry.second);
  std::vector<CaseInput> inputs;
  for (const auto& [bytes, source] : by_size) {
    if (bytes > most_bytes) break;
    most_bytes -= bytes;
    inputs.emplace_back(source->input).text = source->content->read();
  }
  return inputs;
}

std::vector<std::string_view> texts_of(const std::vector<CaseInput>& inputs,
                                       bool CaseInput::* is_read) {
  std::vector<std::string_view> texts;
  for (const CaseInput& input : inputs) {
    if (input.*is_read) texts.emplace_back(input.text);
  }
  return texts;
}

guess::Secrets secrets_of(std::string_view description, const std::vector<CaseInput>& inputs) {
  guess::Secrets secrets(description);
  for (const CaseInput& input : inputs) secrets.see(input.text, input.is_hidden);
  return secrets;
}

// The input validators of an ICPC package. An input must pass them with the arguments of one case.
class PackageRules {
 public:
  PackageRules(compile::Resources& resources, const Problem& problem) : resources_(&resources) {
    const TempDir scratch;
    const auto package = formats::package_checks_of(problem, scratch.path());
    if (!package) return;
    std::set<formats::ValidatorArguments> seen;
    for (const auto& entry : package->cases) {
      if (seen.insert(entry.second.validator_arguments).second) kinds_.push_back(entry.second);
    }
    for (const fs::path& path : package->input_validators) {
      if (!judge::why_unusable(resources, path).empty()) continue;
      validators_.push_back(judge::build_package_validator(resources, path));
    }
  }

  bool allow(const std::string& input) const {
    const auto fits = [&](formats::PackageCase data) {
      data.test.run = {.input = Content::of_text(input)};
      return std::ranges::none_of(validators_, [&](const judge::PackageValidator& validator) {
        return judge::objection(*resources_, validator, data).has_value();
      });
    };
    return validators_.empty() || std::ranges::any_of(kinds_, fits);
  }

 private:
  compile::Resources* resources_;
  std::vector<formats::PackageCase> kinds_;
  std::vector<judge::PackageValidator> validators_;
};

// Whether the problem lacks only a generator to be searched.
bool can_guess_inputs(const Problem& problem, bool has_class) {
  return stress_recipes(problem).empty() && count_cases(problem) > 0 && needs_reference(problem) &&
         !why_only_cases_apply(problem) && (has_class || !lacks_answers(problem));
}

}  // namespace

guess::Guess guess_from_cases(const Problem& built) {
  const std::vector<CaseInput> inputs = inputs_of(built, SIZE_MAX);
  guess::Guess guess = guess::guess_description(texts_of(inputs, &CaseInput::is_checked));
  const std::vector<std::string> secrets = secrets_of(guess.description, inputs).words();
  guess.description = guess::with_warning(std::move(guess.description), secrets);
  return guess;
}

bool is_right_solution(const SampleSolution& solution) {
  return solution.verdicts == std::vector{Verdict::AC} && !solution.score;
}

bool lacks_answers(const Problem& problem) {
  return needs_reference(problem) && problem.reference.empty() &&
         std::ranges::none_of(problem.solutions, is_right_solution);
}

Problem with_a_reference(Problem problem) {
  for (const SampleSolution& solution : problem.solutions) {
    if (is_right_solution(solution) && problem.reference.empty()) {
      problem.reference = solution.program;
    }
  }
  return problem;
}

Searchable make_searchable(compile::Resources& resources, const Problem& problem,
                           const std::function<Problem()>& build, ClassAnswers* of_class) {
  const bool guesses = can_guess_inputs(problem, of_class != nullptr);
  const std::vector<Recipe> recipes = stress_recipes(problem);
  const bool uses_written_guess =
      guess::is_guessed(problem.input) && std::ranges::any_of(recipes, [&](const Recipe& recipe) {
        return problem.is_described(recipe.call);
      });
  const auto own_trials = [&] {
    return std::make_unique<Trials>(resources, with_a_reference(problem), nullptr, of_class);
  };
  if (!guesses && !uses_written_guess) return {own_trials()};

  // A written description may have taken its words from any case.
  const std::vector<CaseInput> inputs = inputs_of(build(), guesses ? kBytesForSearch : SIZE_MAX);
  const auto trials_of_guess = [&](const std::string& description) {
    Problem searched = with_a_reference(problem);
    searched.input = description;
    searched.input_is_guessed = true;
    if (guesses) searched.generators.erase(kDescribedGenerator);
    auto allows = [secrets = secrets_of(description, inputs),
                   rules = PackageRules(resources, problem)](const std::string& input) {
      return !secrets.are_in(input) && rules.allow(input);
    };
    return std::make_unique<Trials>(resources, std::move(searched), std::move(allows), of_class);
  };
  if (!guesses) return {trials_of_guess(problem.input)};

  const std::vector<std::string_view> texts = texts_of(inputs, &CaseInput::is_usual);
  const auto [close, obstacle] = guess::guess_description(texts);
  const std::string wide = of_class != nullptr ? guess::guess_wide_description(texts) : "";
  if (close.empty() && wide.empty()) return {own_trials(), obstacle};
  if (close.empty()) return {trials_of_guess(wide)};
  if (wide.empty() || wide == close) return {trials_of_guess(close)};
  return {.trials = trials_of_guess(close), .wider = trials_of_guess(wide)};
}

}  // namespace gauntlet::explain
