// Lists the inputs of `rooks` that are one step smaller: fewer data sets, a row and a column cut
// out, one piece fewer, or one more square blocked.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;
using rooks::DataSet;

class Steps {
 public:
  Steps(std::vector<DataSet> sets, std::int64_t max_blank)
      : sets_(std::move(sets)), max_blank_(max_blank) {}

  std::vector<std::string> list() {
    for (std::size_t length = sets_.size() / 2; length > 0; length /= 2) {
      drop_runs_of(length);
    }
    for (std::size_t index = 0; index < sets_.size(); ++index) {
      for_each_cut(sets_[index].board, [&](const Board& smaller) {
        replace(index, {smaller, sets_[index].pieces - 1});
        replace(index, {smaller, sets_[index].pieces});
      });
    }
    for (std::size_t index = 0; index < sets_.size(); ++index) {
      replace(index, {sets_[index].board, sets_[index].pieces - 1});
      for_each_blocking(sets_[index].board, [&](const Board& smaller) {
        replace(index, {smaller, sets_[index].pieces});
      });
    }
    return candidates_;
  }

 private:
  void drop_runs_of(std::size_t length) {
    for (std::size_t run = 0; run * length < sets_.size(); ++run) {
      std::vector<DataSet> kept;
      for (std::size_t index = 0; index < sets_.size(); ++index) {
        if (index / length != run) {
          kept.push_back(sets_[index]);
        }
      }
      offer(candidates_, rooks::write(kept));
    }
  }

  void replace(std::size_t index, const DataSet& smaller) {
    if (smaller.pieces < 1 || smaller.pieces > smaller.board.size() ||
        rooks::blank_lines(smaller.board) > max_blank_) {
      return;
    }
    std::vector<DataSet> changed = sets_;
    changed[index] = smaller;
    offer(candidates_, rooks::write(changed));
  }

  std::vector<DataSet> sets_;
  std::int64_t max_blank_;
  std::vector<std::string> candidates_;
};

std::vector<std::string> shrink(Reader& input, const Arguments& bounds) {
  return Steps(rooks::read(input), bounds.integer("max_blank")).list();
}

}  // namespace

int main(int argc, char** argv) { return run_shrinker(argc, argv, shrink); }
