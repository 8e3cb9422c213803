// Searches for the few small edits that make a failing program pass.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "model/result.hpp"
#include "source/sources.hpp"

namespace gauntlet::repair {

// Raise it when the search changes, so that stored findings are made again.
inline constexpr int kVersion = 1;

// An input that is no case, with the answer of the reference or of the class.
struct FreshInput {
  std::string input;
  std::string answer;
};

// A right program, from which a line may be borrowed.
struct Donor {
  source::Sources sources;
  std::string language;
  EditOrigin origin = EditOrigin::classmate;
};

struct Task {
  const Suite& suite;
  const source::Sources& sources;
  const Result& result;  // with the counterexample, if one was found
  std::span<const FreshInput> fresh;
  std::span<const Donor> donors;
  double cpu_seconds = 0;
};

struct Finding {
  std::optional<Fix> fix;
  std::optional<SourceLine> suspect;
  bool ran_out_of_time = false;
};

// A fix passes all cases and all fresh inputs. The search runs on the calling thread alone.
Finding find_fix(compile::Resources& resources, const Task& task);

}  // namespace gauntlet::repair
