// Lets a problem without a generator be searched, with a description worked out from its cases.
// Only a copy of the problem gets that description, so no case and no grade can depend on it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "explain/trials.hpp"
#include "guess/guess.hpp"

namespace gauntlet::explain {

// A description to write into the problem, so it accepts every case that it will check. The
// problem's cases must be built.
guess::Guess guess_from_cases(const Problem& built);

inline constexpr const char* kGuessedInputsNote =
    "the inputs came from a description that was worked out from the problem's cases";
inline constexpr const char* kGuessedInputNote =
    "the counterexample follows a pattern that was worked out from the problem's cases; "
    "it shows a mistake only if the statement allows such an input";

bool is_right_solution(const SampleSolution& solution);
// A package names no reference, so one of its right solutions stands in.
Problem with_a_reference(Problem problem);

// Whether new inputs need answers, and the problem has no program that gives them.
bool lacks_answers(const Problem& problem);

// How many of the wider inputs a search tries.
inline constexpr std::int64_t kWiderRuns = 250;

struct Searchable {
  std::unique_ptr<Trials> trials;
  std::string obstacle;  // why no description could be worked out, where one was needed
  // Where the class can tell which inputs are valid: those of the wide description, to try next.
  std::unique_ptr<Trials> wider;
};

// The trials of a problem with its own generators, or else with guessed inputs. Only for those is
// `build` called; it gives the problem with all its cases built. `of_class` is as for Trials.
Searchable make_searchable(compile::Resources& resources, const Problem& problem,
                           const std::function<Problem()>& build, ClassAnswers* of_class = nullptr);

}  // namespace gauntlet::explain
