// Lets the cases of one Java or Python program share a runtime, which may only accept them.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/attempt.hpp"

namespace gauntlet::judge {

// Whether the case needs only what a batch gives: arguments and an input, for an output and code 0.
bool fits_batch(const Case& test);

// A case that still has to be run.
struct PendingCase {
  const Case* test = nullptr;
  bool is_revealed = false;  // Students see its figures, so it must not meet a hidden input.
};

// Whether the program's source and the command's options allow it.
bool may_share_runtime(const Context& context, const compile::Program& program);

// Adds a flag if a fresh process has ever printed something else than a shared runtime.
void flag_shared_difference(const Context& context, const Problem& problem,
                            const compile::Program& program, Result& result);

// When a case is first asked for, it is run in one batch with the like cases that follow it. A
// program on which batches make little progress gets no more of them. Threads may share one of
// these.
class SharedCases {
 public:
  // `rules` is the program's rules_key, under which `settle` records a difference.
  SharedCases(const Context& context, const compile::Program& program,
              const std::vector<PendingCase>& cases, std::string rules = "");

  // Like settle_case. A case that the batch does not show to be right gets a fresh process.
  CaseResult settle(const CaseJob& job, std::string* output_start);
  // Whether the batch shows the case to be right. It starts no fresh process.
  bool accepts(const Case& test);
  // Whether a fresh process printed something else than the batch. Then no batch can be trusted.
  bool has_differed() const { return differed_; }

 private:
  std::optional<compile::SharedRun> take(const Case& test);
  void run_batch_from(std::size_t first);

  const Context& context_;
  const compile::Program& program_;
  std::string rules_;
  std::vector<PendingCase> cases_;
  std::map<const Case*, std::size_t> places_;  // in `cases_`, of those that no batch has tried
  std::map<const Case*, compile::SharedRun> runs_;
  int poor_batches_ = 0;
  std::atomic<bool> differed_ = false;
  std::mutex mutex_;
};

}  // namespace gauntlet::judge
