#include "explain/right_programs.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "judge/judge.hpp"
#include "judge/variation.hpp"

namespace gauntlet::explain {
namespace {

std::size_t bytes_of(const source::Sources& sources) {
  std::size_t bytes = 0;
  for (const auto& [name, text] : sources.files) bytes += text.size();
  return bytes;
}

bool is_surely_right(const Result& result) {
  return result.verdict == Verdict::AC && result.grade.raw_score() >= result.grade.max_score() &&
         !result.grading.unsettled && !result.grading.kept &&
         result.grading.override_reason.empty() && !judge::has_variation_flag(result) &&
         std::ranges::none_of(result.flags, &Flag::unsettles);
}

}  // namespace

void RightPrograms::offer(const source::Sources& sources, const Result& result) {
  constexpr std::size_t kLargestProgram = 2 * kMebibyte;
  constexpr std::size_t kMostBytes = 32 * kMebibyte;
  if (!is_surely_right(result) || bytes_of(sources) > kLargestProgram) return;
  const std::string id = sources.hash().substr(0, 16);
  const std::scoped_lock lock(mutex_);
  if (!first_left_out_.empty() && id >= first_left_out_) return;
  const auto [entry, is_new] = programs_.try_emplace(id);
  // One file can come under several names.
  const source::Sources& known = entry->second.sources;
  if (is_new || std::tie(sources.files, sources.main) < std::tie(known.files, known.main)) {
    entry->second = {sources, result.language};
  }
  if (is_new) bytes_ += bytes_of(sources);
  while (bytes_ > kMostBytes) {
    const auto last = programs_.extract(std::prev(programs_.end()));
    bytes_ -= bytes_of(last.mapped().sources);
    first_left_out_ = last.key();
  }
}

std::vector<std::string> RightPrograms::ids() const {
  std::vector<std::string> ids;
  ids.reserve(programs_.size());
  for (const auto& entry : programs_) ids.push_back(entry.first);
  return ids;
}

compile::Build judged_build(compile::Resources& resources, const Suite& suite,
                            const source::Sources& sources) {
  return judge::counted_build(
      resources, suite,
      resources.builder.build(sources, compile::submission_options(suite.problem)));
}

bool is_nearly_same_class(const std::vector<std::string>& before,
                          const std::vector<std::string>& now) {
  std::vector<std::string> changed;
  std::ranges::set_symmetric_difference(before, now, std::back_inserter(changed));
  return 10 * changed.size() <= before.size();
}

}  // namespace gauntlet::explain
