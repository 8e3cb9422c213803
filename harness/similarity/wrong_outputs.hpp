// Finds the rare wrong outputs that two programs share. Right programs all print the same, but two
// that are wrong in the same odd way may have one author.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::similarity {

struct WrongOutput {
  std::string case_label;  // GROUP/CASE
  std::string hash;        // of all that the result keeps of the output
  std::string line;        // the start of the first wrong line

  auto operator<=>(const WrongOutput&) const = default;
};

// The first few wrong outputs of a result, in rising order. An empty output is none.
std::vector<WrongOutput> wrong_outputs_of(const Result& result);

struct SharedOutput {
  WrongOutput output;
  std::size_t others_with_it = 0;
};

// Counts the wrong outputs of a class, to tell which are rare.
class OutputCounts {
 public:
  // Call this once for each program that was run, right ones too.
  void add_program(const std::vector<WrongOutput>& outputs);

  std::vector<SharedOutput> rare_in_both(const std::vector<WrongOutput>& one,
                                         const std::vector<WrongOutput>& other) const;

 private:
  std::size_t programs_ = 0;
  std::map<WrongOutput, std::size_t> counts_;
};

// Raises a similarity by at most an eighth. Programs whose code is unlike stay unlike.
double with_shared_outputs(double similarity, std::size_t shared);

}  // namespace gauntlet::similarity
