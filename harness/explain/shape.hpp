// Guesses which inputs are valid, for a problem without a validator.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gauntlet::explain {

// What a generator's inputs have in common: which of the first numbers count the lines and the
// tokens, which of them bound others, and the range of the values. It cannot see deeper rules,
// such as that a graph is connected.
class InputShape {
 public:
  explicit InputShape(const std::vector<std::string>& samples);

  bool fits(const std::string& input) const;

 private:
  using Measures = std::map<std::string, std::int64_t>;

  // `least` <= `measure` - `base` <= `most`, where a base with no name is 0.
  struct Rule {
    std::string measure;
    std::string base;
    std::int64_t least = INT64_MIN;
    std::int64_t most = INT64_MAX;
  };

  static Measures measure(const std::string& input);
  static Rule observe(const std::vector<Measures>& samples, const std::string& measure,
                      const std::string& base);
  void learn_size(const std::vector<Measures>& samples, const std::string& size,
                  const std::vector<std::string>& headers);
  void learn_value(const std::vector<Measures>& samples, const std::string& value,
                   const std::vector<std::string>& headers);

  std::vector<Rule> rules_;
};

}  // namespace gauntlet::explain
