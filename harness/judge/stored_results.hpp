// Remembers how one program did on each case under one set of rules.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "model/result.hpp"
#include "program/workshop.hpp"
#include "suite/suite.hpp"

namespace gauntlet {

// A hash of everything but the case that can change a verdict.
std::string rules_key(Workshop& workshop, const Problem& problem, const Program& program);

// Safe to share between threads.
class StoredResults {
 public:
  StoredResults(Workshop& workshop, const Problem& problem, const Program& program);

  std::optional<CaseResult> find(const TestCase& test);
  // A judge error is never kept.
  void remember(const TestCase& test, const CaseResult& result);
  void save();

 private:
  Store& store_;
  std::string key_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> packed_;  // by case
  bool changed_ = false;
};

}  // namespace gauntlet
