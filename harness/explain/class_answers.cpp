#include "explain/class_answers.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "explain/deadline.hpp"
#include "explain/endless_loops.hpp"
#include "explain/independence.hpp"
#include "explain/trials.hpp"
#include "judge/check.hpp"
#include "judge/compare/compare.hpp"
#include "judge/judge.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

std::size_t votes_needed(std::size_t voters, Agreement wanted) {
  const std::size_t dissenters = voters / (wanted == Agreement::nearly_all ? 7 : 3);
  return std::max(kFewestVotes, voters - dissenters);
}

int cost_of_run(const source::Language* language) {
  if (language == nullptr) return 1;
  if (language->runtime == source::Runtime::jvm) return 50;
  return source::is_interpreted(*language) ? 8 : 1;
}

// The memo holds an empty text for a program that gave no answer.
std::string memo_of(const std::optional<std::string>& answer) {
  return answer ? "=" + *answer : "";
}

// The words point into the text.
std::vector<std::string_view> plain_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
  }
  return words;
}

// The first small case whose answer is a plain text.
const Case* example_case(const Problem& problem) {
  constexpr std::size_t kSmall = 4096;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      if (group.has_data_cases() && wants_only_an_answer(test) && !test.origin.lacks_input &&
          test.run.input.read(kSmall).size() < kSmall) {
        return &test;
      }
    }
  }
  return nullptr;
}

}  // namespace

ClassAnswers::ClassAnswers(compile::Resources& resources, const Suite& suite,
                           const RightPrograms& right)
    : resources_(resources), suite_(suite), problem_(suite.problem), unjudged_(problem_.defaults) {
  unjudged_.check = {};
  unjudged_.limits.output_mib = std::min(unjudged_.limits.output_mib, 0.5);
  const CompareMode mode = problem_.defaults.check.comparison.mode;
  const bool allows_prompts = mode == CompareMode::ending || mode == CompareMode::numbers;
  if (const Case* const test = allows_prompts ? example_case(problem_) : nullptr) {
    example_input_ = test->run.input.read();
    const std::string answer = answer_of(*test, kMebibyte);
    for (const std::string_view word : plain_words(answer)) example_answer_.emplace_back(word);
  }
  for (const auto& [id, program] : right.all()) {
    Voter& voter = voters_.emplace_back();
    voter.id = id;
    voter.source = &program;
    voter.cost = cost_of_run(
        source::language_named(resources.builder.toolchains().languages(), program.language));
  }
  choose_panel();
}

// Programs that start quickly come first, and a panel of slow ones is smaller.
void ClassAnswers::choose_panel() {
  constexpr std::size_t kSmallPanel = 6;
  constexpr std::size_t kLargePanel = 15;
  constexpr int kMostCost = 100;
  std::vector<Voter*> candidates;
  candidates.reserve(voters_.size());
  for (Voter& voter : voters_) candidates.push_back(&voter);
  std::ranges::stable_sort(candidates, {}, &Voter::cost);
  Independence chosen(problem_, resources_.builder.toolchains().languages());
  int cost = 0;
  for (Voter* const voter : candidates) {
    if (panel_.size() >= (cost + voter->cost > kMostCost ? kSmallPanel : kLargePanel)) break;
    if (!chosen.admit(*voter->source) || !program_of(*voter)) continue;
    panel_.push_back(voter);
    cost += voter->cost;
  }
}

bool ClassAnswers::can_answer() const { return panel_.size() >= kFewestVotes; }

const std::optional<compile::Program>& ClassAnswers::program_of(Voter& voter) {
  std::call_once(voter.built, [&] {
    const SharedWork shared;
    const auto build = judged_build(resources_, suite_, voter.source->sources);
    if (!build.program) return;
    // Right programs often hang on an invalid input.
    voter.program = hurried(*build.program, unjudged_.limits, voter.cost > 1 ? 0.5 : 0.1);
    if (example_answer_.empty()) return;
    const std::string output = output_of(*build.program, example_input_).value_or("");
    std::vector<std::string_view> words = plain_words(output);
    words.resize(words.size() - std::min(words.size(), example_answer_.size()));
    voter.prompt.assign(words.begin(), words.end());
  });
  return voter.program;
}

std::optional<std::string> ClassAnswers::output_of(const compile::Program& program,
                                                   const std::string& input) {
  std::string output;
  const CaseResult result = judge::judge_case(
      resources_, program, case_like(unjudged_, "stress", Content::of_text(input), {}), &output);
  if (result.verdict == Verdict::JE) throw MachineError(result.message);
  const bool ended_well = result.verdict == Verdict::AC || result.verdict == Verdict::WA;
  return ended_well ? std::optional(std::move(output)) : std::nullopt;
}

// What the comparison overlooks is the voter's own wording, which classmates must not see.
std::string ClassAnswers::answer_in(const std::string& output, const Voter& voter) const {
  if (problem_.defaults.check.comparison.mode == CompareMode::numbers) {
    const std::vector<std::string> numbers = judge::numbers_in(output);
    if (!numbers.empty()) return join(numbers, " ") + "\n";
  }
  if (voter.prompt.empty()) return output;
  const std::vector<std::string_view> words = plain_words(output);
  // A prompt may be repeated, or quote the input, so its last word is a better mark than its
  // length.
  const std::string& mark = voter.prompt.back();
  std::size_t first = voter.prompt.size();
  if (!has(example_answer_, mark) && has(words, mark) && !parse_number(mark)) {
    for (first = words.size(); words[first - 1] != mark;) --first;
  }
  return first < words.size() ? std::string(words[first].data(), output.data() + output.size())
                              : "";
}

std::optional<std::string> ClassAnswers::ask(Voter& voter, const std::string& input) {
  const std::string memo = answers_.obtain(voter.id + sha256(input), [&] {
    const auto& program = program_of(voter);
    const auto output = program ? output_of(*program, input) : std::nullopt;
    return memo_of(output ? std::optional(answer_in(*output, voter)) : std::nullopt);
  });
  return memo.empty() ? std::nullopt : std::optional(memo.substr(1));
}

void ClassAnswers::ask_in_batches(Voter& voter, const std::vector<std::string>& inputs) {
  std::optional<compile::Program> program = program_of(voter);
  const Invocation& run = unjudged_.run;
  if (!program || !resources_.runtimes || program->reach != compile::Reach::streams ||
      run != Invocation{.name = run.name}) {
    return;
  }
  program->time_share = 1;
  std::vector<compile::BatchItem> items;
  for (const std::string& input : inputs) {
    if (!answers_.find(voter.id + sha256(input))) items.push_back({.input = input});
  }
  std::span<const compile::BatchItem> left = items;
  for (int poor_batches = 0; left.size() >= compile::kSmallestSharedBatch && poor_batches < 2;) {
    const auto runs = resources_.runtimes->run(*program, unjudged_.limits, left);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      answers_.keep(voter.id + sha256(left[i].input), memo_of(answer_in(runs[i].output, voter)));
    }
    if (runs.size() < compile::kSmallestSharedBatch) ++poor_batches;
    // The input at which a batch stopped gets a process of its own, if it is ever needed.
    left = left.subspan(std::min(runs.size() + 1, left.size()));
  }
}

std::vector<std::optional<std::string>> ClassAnswers::prefetch(
    const std::vector<std::string>& inputs) {
  const auto first = std::span(panel_).first(kFewestVotes);
  for (Voter* const voter : first) ask_in_batches(*voter, inputs);
  std::vector<std::optional<std::string>> answers;
  for (const std::string& input : inputs) {
    const bool is_known = std::ranges::all_of(
        first, [&](Voter* voter) { return answers_.find(voter->id + sha256(input)).has_value(); });
    answers.push_back(is_known ? vote(input, kFewestVotes, kFewestVotes) : std::nullopt);
  }
  return answers;
}

void ClassAnswers::ask_panel_in_batches(const std::vector<std::string>& inputs) {
  for (Voter* const voter : panel_) ask_in_batches(*voter, inputs);
}

bool ClassAnswers::are_alike(const std::string& input, const std::string& one,
                             const std::string& other) {
  const auto passes = [&](const std::string& output, const std::string& answer) {
    const Case test =
        case_like(problem_.defaults, "stress", Content::of_text(input), Content::of_text(answer));
    const judge::Context context = judge::context_for(resources_, test.check);
    const judge::Assessment found = judge::check_output(context, test, Content::of_text(output));
    return found.verdict == Verdict::AC && found.credit >= 1;
  };
  const auto both_pass = [&] { return passes(one, other) && (one == other || passes(other, one)); };
  if (!problem_.checker()) return one == other || both_pass();
  const std::string key = Key().add(input).add(one).add(other).hex();
  return !alike_.obtain(key, [&] { return both_pass() ? "yes" : ""; }).empty();
}

// Asks the first `voters` of the panel in turn, until the outcome is certain.
std::optional<std::string> ClassAnswers::vote(const std::string& input, std::size_t voters,
                                              std::size_t needed) {
  struct Party {
    std::string answer;
    std::size_t votes = 0;
  };
  std::vector<Party> parties;
  std::size_t most = 0;
  for (std::size_t i = 0; i < voters && most + (voters - i) >= needed; ++i) {
    const auto answer = ask(*panel_[i], input);
    if (!answer) continue;
    auto party = std::ranges::find_if(
        parties, [&](const Party& some) { return are_alike(input, some.answer, *answer); });
    if (party == parties.end()) party = parties.insert(party, {*answer});
    most = std::max(most, ++party->votes);
    // Programs that print nothing have mostly found no branch for an input that is not allowed.
    if (most == needed)
      return trim(party->answer).empty() ? std::nullopt : std::optional(party->answer);
  }
  return std::nullopt;
}

std::optional<std::string> ClassAnswers::likely_answer(const std::string& input) {
  auto answer = vote(input, kFewestVotes, kFewestVotes);
  return answer ? answer : agreed_answer(input, Agreement::clear_majority);
}

std::optional<std::string> ClassAnswers::agreed_answer(const std::string& input, Agreement wanted) {
  return vote(input, panel_.size(), votes_needed(panel_.size(), wanted));
}

std::vector<std::string> ClassAnswers::supporters(const std::string& input,
                                                  const std::string& answer) {
  constexpr int kMostCost = 400;
  std::vector<std::string> ids;
  std::size_t asked = 0;
  int cost = 0;
  for (Voter* const voter : panel_) cost += voter->cost;
  for (Voter& voter : voters_) {
    if (!has(panel_, &voter)) {
      if (cost + voter.cost > kMostCost || !program_of(voter)) continue;
      cost += voter.cost;
    }
    ++asked;
    const auto own = ask(voter, input);
    if (own && are_alike(input, answer, *own)) ids.push_back(voter.id);
  }
  if (ids.size() < votes_needed(asked, Agreement::clear_majority)) ids.clear();
  return ids;
}

}  // namespace gauntlet::explain
