// The cache of results, which lets a regrade skip the cases that have run before.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "judge/context.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Changes with anything in a built case that could change its result.
std::string case_key(const Case& test);

// Returns a hash of everything but the case that can change a verdict.
std::string rules_key(const Context& context, const Problem& problem,
                      const compile::Program& program);

// Holds how one program did on each case under one set of rules. All of it is one entry of the
// store, which is read at the start and written by `save`. It is safe to share between threads.
class StoredResults {
 public:
  StoredResults(const Context& context, const Problem& problem, const compile::Program& program);

  std::optional<CaseResult> find(const Case& test);
  // A judge error is never kept. A result that differs from the stored one is noted as variation.
  void remember(const Case& test, const CaseResult& result);
  void save();
  const std::string& rules() const { return key_; }

 private:
  Store& store_;
  std::string key_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> packed_;  // The key is a hash of the case.
  bool changed_ = false;
};

}  // namespace gauntlet::judge
