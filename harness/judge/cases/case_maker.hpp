// Makes single inputs and answers with a problem's own programs and its description.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "description/description.hpp"
#include "model/problem.hpp"

namespace gauntlet::judge {

std::vector<std::string> generator_arguments(const GeneratorCall& call, const Bounds& bounds,
                                             std::uint64_t seed);

// A case that wants an error often has a bad input on purpose.
bool needs_valid_input(const Case& test);

// What the reference did.
struct Solved {
  std::string output;
  std::string errors;
  int exit_code = 0;
  std::vector<std::string> writes;  // in the order of Origin::needs_writes
};

// Compiles each program when it is first needed, and caches no data. Safe to share between
// threads. A program that crashes or hangs is an InputError that names it.
class CaseMaker {
 public:
  CaseMaker(compile::Resources& resources, const Problem& problem)
      : resources_(resources),
        problem_(problem),
        description_(description::description_of(problem)) {}

  const std::optional<description::Description>& description() const { return description_; }

  // `answer` gets what a generator that `writes_answer` wrote.
  std::string generate(const GeneratorCall& call, const Bounds& bounds, std::uint64_t seed,
                       std::string* answer = nullptr);
  // Why the description or a validator rejects the input; nothing if all accept it.
  std::optional<std::string> find_fault(const Content& input, const Bounds& bounds);
  // The reference's output. It is started as a submission is: with `run`, on `input`.
  std::string solve(const Invocation& run, const Content& input);
  // All that the reference does in a case. It must end as the case wants.
  Solved solve(const Case& test, const Content& input);

 private:
  std::string generate_described(std::vector<std::string> arguments, const Bounds& bounds,
                                 std::uint64_t seed);
  std::optional<std::string> ask_validators(const Content& input, const Bounds& bounds);

  compile::Resources& resources_;
  const Problem& problem_;
  std::optional<description::Description> description_;
};

}  // namespace gauntlet::judge
