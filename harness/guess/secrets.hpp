// Keeps hidden cases out of the inputs that a worked-out description makes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::guess {

// A hidden case can reach a new input in two ways: as a whole, by chance, or through a word or a
// bound that the description took from it. Such a word or number is a secret, unless it is short
// or round, a shown case has it too, or it is a word of the format, which most of many cases have.
class Secrets {
 public:
  explicit Secrets(std::string_view description);

  // Call it for each different input of the problem.
  void see(std::string_view input, bool is_hidden);

  // Whether the input is a hidden case, whatever its white space, or holds a secret.
  bool are_in(std::string_view input) const;
  std::vector<std::string> words() const;

 private:
  struct Uses {
    std::size_t hidden = 0;
    std::size_t shown = 0;
  };

  bool is_secret(std::string_view word, const Uses& uses) const;

  std::map<std::string, Uses, std::less<>> words_;  // of the description
  std::set<std::string> hidden_hashes_;
  std::size_t hidden_inputs_ = 0;
};

}  // namespace gauntlet::guess
