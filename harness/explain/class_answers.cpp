#include "explain/class_answers.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include "explain/deadline.hpp"
#include "explain/endless_loops.hpp"
#include "explain/independence.hpp"
#include "judge/check.hpp"
#include "judge/judge.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

// `silent` is the number of voters that have no vote.
std::size_t votes_needed(std::size_t voters, Agreement wanted, std::size_t silent = 0) {
  const std::size_t votes = voters - silent;
  const std::size_t dissenters = votes / (wanted == Agreement::nearly_all ? 7 : 3);
  return std::max({kFewestVotes, votes - dissenters, (voters + 3) / 4});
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

}  // namespace

ClassAnswers::ClassAnswers(compile::Resources& resources, const Suite& suite,
                           const RightPrograms& right)
    : resources_(resources),
      suite_(suite),
      problem_(suite.problem),
      unjudged_(problem_.defaults),
      form_(problem_) {
  unjudged_.check = {};
  unjudged_.limits.output_mib = std::min(unjudged_.limits.output_mib, 0.5);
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

const Prompt& ClassAnswers::prompt_of(Voter& voter) {
  std::call_once(voter.prompt_learnt, [&] {
    const SharedWork shared;
    std::optional<compile::Program> program = program_of(voter);
    const std::optional<std::string>& input = form_.example_input();
    if (!program || !input) return;
    program->time_share = 1;
    voter.prompt = form_.prompt_in(output_of(*program, *input).value_or(""));
  });
  return voter.prompt;
}

std::optional<std::string> ClassAnswers::ask(Voter& voter, const std::string& input) {
  const std::string memo = answers_.obtain(voter.id + sha256(input), [&] {
    const auto& program = program_of(voter);
    const auto output = program ? output_of(*program, input) : std::nullopt;
    return memo_of(output ? std::optional(form_.answer_in(*output, prompt_of(voter)))
                          : std::nullopt);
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
      answers_.keep(voter.id + sha256(left[i].input),
                    memo_of(form_.answer_in(runs[i].output, prompt_of(voter))));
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
    answers.push_back(is_known ? first_three_on(input) : std::nullopt);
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

// Keeps the largest party first, and returns its size.
std::size_t ClassAnswers::add_vote(Voter& voter, const std::string& input,
                                   std::vector<Party>& parties) {
  if (const auto answer = ask(voter, input)) {
    auto party = std::ranges::find_if(
        parties, [&](const Party& some) { return are_alike(input, some.answer, *answer); });
    if (party == parties.end()) party = parties.insert(party, {*answer});
    ++party->votes;
    std::ranges::stable_sort(parties, std::greater(), &Party::votes);
  }
  return parties.empty() ? 0 : parties.front().votes;
}

// Asks the voters in turn, until the outcome is certain.
std::optional<std::string> ClassAnswers::vote(const std::string& input,
                                              std::span<Voter* const> voters, std::size_t needed) {
  std::vector<Party> parties;
  std::size_t most = 0;
  for (std::size_t i = 0; i < voters.size() && most + (voters.size() - i) >= needed; ++i) {
    most = add_vote(*voters[i], input, parties);
    if (most == needed) return parties.front().answer;
  }
  return std::nullopt;
}

std::optional<std::pair<Party, Party>> ClassAnswers::split_on(const std::string& input) {
  std::vector<Party> parties;
  for (Voter* const voter : panel_) add_vote(*voter, input, parties);
  if (parties.size() < 2 || parties[1].votes < kFewestVotes ||
      parties[0].votes + parties[1].votes < votes_needed(panel_.size(), Agreement::nearly_all)) {
    return std::nullopt;
  }
  return std::pair(parties[0], parties[1]);
}

std::optional<std::string> ClassAnswers::first_three_on(const std::string& input) {
  const auto answer = vote(input, std::span(panel_).first(kFewestVotes), kFewestVotes);
  return answer && !form_.says_nothing(*answer) ? answer : std::nullopt;
}

std::optional<std::string> ClassAnswers::likely_answer(const std::string& input) {
  const auto answer = first_three_on(input);
  return answer ? answer : agreed_answer(input, Agreement::most_who_answer);
}

std::optional<std::string> ClassAnswers::agreed_answer(const std::string& input, Agreement wanted) {
  auto answer = vote(input, panel_, votes_needed(panel_.size(), wanted));
  if (answer && !form_.says_nothing(*answer)) return answer;
  if (wanted != Agreement::most_who_answer) return std::nullopt;
  std::vector<Voter*> voters = panel_;
  const std::size_t silent = std::erase_if(voters, [&](Voter* voter) {
    const auto own = ask(*voter, input);
    return own && form_.says_nothing(*own);
  });
  return vote(input, voters, votes_needed(panel_.size(), wanted, silent));
}

std::vector<std::string> ClassAnswers::supporters(const std::string& input,
                                                  const std::string& answer, Agreement wanted) {
  constexpr int kMostCost = 400;
  std::vector<std::string> ids;
  std::size_t asked = 0;
  std::size_t silent = 0;
  int cost = 0;
  for (const Voter* const voter : panel_) cost += voter->cost;
  for (Voter& voter : voters_) {
    if (!has(panel_, &voter)) {
      if (cost + voter.cost > kMostCost || !program_of(voter)) continue;
      cost += voter.cost;
    }
    ++asked;
    const auto own = ask(voter, input);
    if (!own) continue;
    if (are_alike(input, answer, *own)) ids.push_back(voter.id);
    if (wanted == Agreement::most_who_answer && form_.says_nothing(*own)) ++silent;
  }
  if (ids.size() < votes_needed(asked, wanted, silent)) ids.clear();
  return ids;
}

}  // namespace gauntlet::explain
