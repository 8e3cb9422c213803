// The description of an input, as `input` in gauntlet.yaml gives it, and all that follows from it.
// docs/reference/input-description.md has the syntax.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::description {

struct Syntax;

// Raise this with any change that gives a seed other bytes. Such a change also breaks the locks of
// all problems with a description.
inline constexpr int kGeneratorVersion = 1;

// Why an input does not fit a description. Line and column are the input's, and count from 1.
struct Fault {
  std::size_t line = 0;
  std::size_t column = 0;
  std::string cause;

  // "line 2, column 5: expected ..."
  std::string text() const;
};

// What a smaller input turned out to be. `stop` ends the shrinking, and does not take the input.
// `hurry` refuses it too, and says that the time left is needed for the sure steps.
enum class Tried : std::uint8_t { taken, refused, hurry, stop };
using TryInput = std::function<Tried(const std::string& input)>;

// It is cheap to copy, and threads may share one. A mistake in the description, in the bounds or in
// a call is an InputError with the description's line.
class Description {
 public:
  // `file` and `first_line` say where the text stands.
  explicit Description(std::string_view text, const std::string& file = "input",
                       int first_line = 1);

  // Throws if a bound is missing or no integer, or if the bounds leave a range empty.
  void check_bounds(const Bounds& bounds) const;
  // Throws if an argument names nothing, or has a value of the wrong form or outside its range.
  void check_call(const std::vector<std::string>& arguments, const Bounds& bounds) const;

  // `arguments` are the NAME=VALUE words of a call, such as "n=5" or "sizes=1..3".
  std::string generate(const std::vector<std::string>& arguments, const Bounds& bounds,
                       std::uint64_t seed) const;

  // Nothing if the input is valid.
  std::optional<Fault> find_fault(std::string_view input, const Bounds& bounds) const;

  // Offers valid inputs, each smaller than the last one taken, until none is left. Returns the last
  // one taken, or else `input`. An input that is not valid is left as it is.
  std::string shrink(const std::string& input, const Bounds& bounds, const TryInput& attempt) const;

  // A valid input as the generator and the shrinker would spell it. Empty for any other.
  std::string respell(std::string_view input, const Bounds& bounds) const;

  // The boards, trees and small graphs of a valid input, as text. Empty if there are none.
  std::string picture(std::string_view input, const Bounds& bounds) const;

 private:
  std::shared_ptr<const Syntax> syntax_;
};

// The description in Problem::input. Nothing if that is empty.
std::optional<Description> description_of(const Problem& problem);

// Whether a value cannot have this name, because the syntax uses the word.
bool is_reserved(std::string_view name);

}  // namespace gauntlet::description
