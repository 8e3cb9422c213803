// Checks an input of `rooks` against max_n, max_sets and max_blank, the most rows and columns of
// one board that may be without a `#`.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

void validate(Reader& input, const Arguments& bounds) {
  const std::vector<rooks::DataSet> sets = rooks::read(input, bounds.integer("max_n"));
  input.require(!sets.empty(), "there is no data set");
  input.require(static_cast<std::int64_t>(sets.size()) <= bounds.integer("max_sets"),
                "there are more than max_sets data sets");
  for (const rooks::DataSet& set : sets) {
    input.require(rooks::blank_lines(set.board) <= bounds.integer("max_blank"),
                  "a board has more than max_blank rows and columns without a #");
  }
}

}  // namespace

int main(int argc, char** argv) { return run_validator(argc, argv, validate); }
