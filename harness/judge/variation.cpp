#include "judge/variation.hpp"

#include <algorithm>
#include <utility>

#include "judge/attempt.hpp"
#include "judge/stored_results.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"

namespace gauntlet::judge {
namespace {

constexpr const char* kVariationText = "The program behaves differently from run to run";

using FailedCase = std::pair<const Case*, const CaseResult*>;

bool ended_within_limits(const CaseResult& result) {
  using enum Verdict;
  return result.verdict == AC || result.verdict == WA || result.verdict == RTE;
}

std::string variation_record(const std::string& rules) { return "varies under " + rules; }

// Most failing programs are steady, and must not slow a class down. So a program gets little time
// for repeats, unless its source gives a reason for doubt.
std::vector<FailedCase> plan_repeats(const std::vector<FailedCase>& failed, bool uses_chance) {
  const std::size_t most = uses_chance ? 20 : 8;
  double milliseconds_left = uses_chance ? 1500 : 10;
  std::vector<FailedCase> plan;
  for (std::size_t i = 0; i < most * failed.size() && plan.size() < most; ++i) {
    const FailedCase& next = failed[i % failed.size()];
    // Waiting counts for less, because on a busy machine every run waits.
    const double cost = std::max(next.second->cpu_ms, next.second->wall_ms / 50);
    if (cost > milliseconds_left) continue;
    milliseconds_left -= cost;
    plan.push_back(next);
  }
  return plan;
}

}  // namespace

bool show_variation(const CaseResult& one, const CaseResult& other) {
  if (!ended_within_limits(one) || !ended_within_limits(other)) return false;
  if (one.verdict != other.verdict || one.credit != other.credit) return true;
  return one.difference && other.difference && pack(*one.difference) != pack(*other.difference);
}

void note_variation(Store& store, const std::string& rules) {
  store.write(variation_record(rules), "");
}

bool varies(const Context& context, const Problem& problem, const compile::Program& program,
            const std::vector<std::vector<CaseResult>>& results) {
  const std::string rules = rules_key(context, problem, program);
  if (context.store.read(variation_record(rules))) return true;

  std::vector<FailedCase> failed;
  for (std::size_t group = 0; group < results.size(); ++group) {
    for (std::size_t i = 0; i < results[group].size(); ++i) {
      const CaseResult& result = results[group][i];
      if (result.verdict != Verdict::WA && result.verdict != Verdict::RTE) continue;
      failed.emplace_back(&problem.groups[group].cases[i], &result);
    }
  }
  const std::vector<FailedCase> plan = plan_repeats(failed, program.uses_chance);
  if (plan.empty()) return false;
  // The results hold their times, so new runs of the same cases get new repeats.
  Key steady;
  steady.add("steady").add(rules);
  for (const auto& [test, result] : plan) steady.add(pack(*result));
  if (context.store.read(steady.hex())) return false;

  const bool seen = std::ranges::any_of(plan, [&](const FailedCase& one) {
    return show_variation(*one.second, settle_case({context, program, *one.first}, nullptr));
  });
  context.store.write(seen ? variation_record(rules) : steady.hex(), "");
  return seen;
}

void flag_variation(Result& result) {
  if (has_variation_flag(result)) return;
  result.flags.push_back({.text = kVariationText,
                          .remedy = "Its score is that of one run, and another run may give "
                                    "another score. To set the score, add an override."});
}

bool has_variation_flag(const Result& result) {
  return std::ranges::any_of(result.flags,
                             [](const Flag& flag) { return flag.text == kVariationText; });
}

}  // namespace gauntlet::judge
