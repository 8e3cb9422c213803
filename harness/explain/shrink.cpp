#include "explain/shrink.hpp"

#include <climits>

#include "explain/deadline.hpp"
#include "explain/graph_inputs.hpp"
#include "explain/shape.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

// Copies of an argument such as "8" or "n=8", each with a lower number.
std::vector<std::string> lowered_arguments(const std::string& argument) {
  const std::size_t start = argument.find('=') + 1;  // 0 without one
  const std::int64_t value = parse_integer(argument.substr(start)).value_or(0);
  std::vector<std::string> lowered;
  for (const std::int64_t lower : {std::int64_t{1}, value / 8, value / 2, value - value / 8 - 1}) {
    const std::string text = argument.substr(0, start) + std::to_string(lower);
    if (lower >= 1 && lower < value && !has(lowered, text)) lowered.push_back(text);
  }
  return lowered;
}

std::vector<Recipe> smaller_recipes(const Recipe& recipe, bool lower_bounds) {
  std::vector<Recipe> smaller;
  for (std::size_t i = 0; i < recipe.call.arguments.size(); ++i) {
    for (const std::string& argument : lowered_arguments(recipe.call.arguments[i])) {
      smaller.emplace_back(recipe).call.arguments[i] = argument;
    }
  }
  if (!lower_bounds) return smaller;
  for (const auto& [name, value] : recipe.bounds) {
    for (const std::string& lower : lowered_arguments(value)) {
      smaller.emplace_back(recipe).bounds[name] = lower;
    }
  }
  return smaller;
}

class Shrinking {
 public:
  Shrinking(Trials& trials, const compile::Program& program, const Recipe& recipe, Trial failure,
            const SearchOptions& options)
      : trials_(trials),
        program_(program),
        options_(options),
        bounds_(recipe.bounds),
        recipe_(recipe),
        best_(std::move(failure)),
        tried_{sha256(best_.input)},
        validated_(trials.problem().has_validator()) {}

  Shrunk run() {
    const bool own_shrinker = !trials_.problem().shrinker.empty();
    if (trials_.description()) {
      // Each may find steps after the other has none left.
      do {
        while (own_shrinker && take_step()) continue;
      } while (follow(*trials_.description()) && own_shrinker);
      return {std::move(best_), !out_of_time_};
    }
    if (!own_shrinker) {
      while (lower_sizes()) continue;
      if (!validated_ && !options_.guess_validity) return {std::move(best_), !out_of_time_};
      if (!validated_ || describe_as_graph({best_.input})) learn_from_samples();
    }
    bool stepped = graph_ && follow(*graph_);
    while (take_step()) stepped = true;
    return {std::move(best_), !out_of_time_, stepped && shape_.has_value()};
  }

 private:
  bool has_time() {
    // The clock starts late, so that compiling the shrinker does not count.
    if (!deadline_) {
      deadline_.emplace(options_.shrink_seconds, options_.clock);
      half_time_.emplace(options_.shrink_seconds / 2, options_.clock);
    }
    out_of_time_ = deadline_->passed();
    return !out_of_time_;
  }

  bool adopt_if_failing(const std::string& input) {
    if (shape_ && (!shape_->fits(input) || (graph_ && graph_->find_fault(input, {})))) return false;
    const std::string hash = sha256(input);
    if (options_.avoid.contains(hash) || !tried_.insert(hash).second) return false;
    if (!trials_.allows(input) || trials_.find_fault(input, bounds_)) return false;
    auto trial = trials_.try_run(program_, input, options_.agreement);
    if (!trial || !ends_alike(*trial, best_)) return false;
    best_ = std::move(*trial);
    return true;
  }

  bool lower_sizes() {
    constexpr int kSeedsPerSize = 8;
    for (Recipe smaller : smaller_recipes(recipe_, validated_)) {
      for (int i = 0; i < kSeedsPerSize && has_time(); ++i, smaller.seed /= 2) {
        const auto input = trials_.try_generate(smaller);
        if (!input) break;
        if (input->size() < best_.input.size() && adopt_if_failing(*input)) {
          smaller.seed = recipe_.seed;
          recipe_ = std::move(smaller);
          return true;
        }
      }
    }
    return false;
  }

  void learn_from_samples() {
    constexpr std::uint64_t kSamples = 48;
    std::vector<std::string> samples = {best_.input};
    for (Recipe sample = recipe_; samples.size() < kSamples && has_time();) {
      sample.seed = samples.size();
      auto input = trials_.try_generate(sample);
      if (!input) break;
      samples.push_back(std::move(*input));
    }
    graph_ = describe_as_graph(samples);
    if (!validated_) shape_.emplace(samples);
  }

  // Returns whether the input got smaller.
  bool follow(const description::Description& described) {
    using description::Tried;
    const std::string input = best_.input;
    // After the problem's own shrinker, only the first and largest steps are worth their runs.
    const int patience = trials_.problem().shrinker.empty() ? INT_MAX : 48;
    int refused = 0;
    const auto attempt = [&](const std::string& smaller) {
      if (refused == patience || !has_time()) return Tried::stop;
      refused = adopt_if_failing(smaller) ? 0 : refused + 1;
      if (refused == 0) return Tried::taken;
      return half_time_->passed() ? Tried::hurry : Tried::refused;
    };
    return described.shrink(input, bounds_, attempt) != input;
  }

  bool take_step() {
    const std::string input = best_.input;
    const bool ended = offer_steps(trials_, input, bounds_, [&](const std::string& smaller) {
      return !has_time() || adopt_if_failing(smaller);
    });
    return ended && !out_of_time_;
  }

  Trials& trials_;
  const compile::Program& program_;
  const SearchOptions& options_;
  Bounds bounds_;
  Recipe recipe_;
  Trial best_;
  std::set<std::string> tried_;
  bool validated_;
  std::optional<InputShape> shape_;
  std::optional<description::Description> graph_;
  std::optional<Deadline> deadline_;
  std::optional<Deadline> half_time_;
  bool out_of_time_ = false;
};

}  // namespace

bool offer_steps(Trials& trials, const std::string& input, const Bounds& bounds,
                 const TakeStep& take) {
  if (!trials.problem().shrinker.empty()) {
    return std::ranges::any_of(trials.shrinker_steps(input, bounds), take);
  }
  if (!trials.description()) return offer_generic_steps(input, take);
  constexpr int kFirstSteps = 64;
  int offered = 0;
  bool ended = false;
  trials.description()->shrink(input, bounds, [&](const std::string& smaller) {
    ended = take(smaller);
    return ended || ++offered == kFirstSteps ? description::Tried::stop
                                             : description::Tried::refused;
  });
  return ended;
}

Shrunk shrink(Trials& trials, const compile::Program& program, const Recipe& recipe, Trial failure,
              const SearchOptions& options) {
  return Shrinking(trials, program, recipe, std::move(failure), options).run();
}

}  // namespace gauntlet::explain
