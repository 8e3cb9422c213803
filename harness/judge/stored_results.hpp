// Remembers how one program did on each case under one set of rules.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "judge/context.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// A hash of everything but the case that can change a verdict.
std::string rules_key(const Context& context, const Problem& problem,
                      const compile::Program& program);

// Safe to share between threads.
class StoredResults {
 public:
  StoredResults(const Context& context, const Problem& problem, const compile::Program& program);

  std::optional<CaseResult> find(const Case& test);
  // A judge error is never kept.
  void remember(const Case& test, const CaseResult& result);
  void save();

 private:
  Store& store_;
  std::string key_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> packed_;  // by case
  bool changed_ = false;
};

}  // namespace gauntlet::judge
