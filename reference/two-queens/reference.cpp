// two-queens, by listing the placements of one colour once and counting the disjoint pairs.
//
// For each square, a bit set says which earlier placements use it. The union of the sets of a
// placement's n squares is every earlier placement that it overlaps, found 64 or more at a time.
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t largest_size = 13;
constexpr std::size_t batch_size = 1024;

// Bit c stands for column c.
using Columns = unsigned;
using Placements = std::bitset<batch_size>;

class Counter {
 public:
  explicit Counter(const std::vector<Columns>& open) : open_(open), squares_(open.size()) {}

  // The three sets hold the columns of `row` that the queens above attack, straight or diagonally.
  void search(std::size_t row, Columns straight, Columns leftward, Columns rightward) {
    if (row == open_.size()) {
      pairs_ += earlier_placements_apart();
      remember_placement();
      return;
    }
    for (Columns free = open_[row] & ~(straight | leftward | rightward); free != 0;
         free &= free - 1) {
      const Columns queen = free & -free;
      squares_[row] = row * largest_size + static_cast<std::size_t>(std::countr_zero(queen));
      search(row + 1, straight | queen, (leftward | queen) >> 1U, (rightward | queen) << 1U);
    }
  }

  // Either placement of a pair can be the black one.
  [[nodiscard]] std::uint64_t ways() const { return 2 * pairs_; }

 private:
  // For each square, the placements of one batch that use it.
  using Batch = std::array<Placements, largest_size * largest_size>;

  [[nodiscard]] std::size_t earlier_placements_apart() const {
    std::size_t apart = placements_;
    for (const Batch& batch : batches_) {
      Placements overlapping;
      for (const std::size_t square : squares_) {
        overlapping |= batch[square];
      }
      apart -= overlapping.count();
    }
    return apart;
  }

  void remember_placement() {
    if (placements_ % batch_size == 0) {
      batches_.emplace_back();
    }
    for (const std::size_t square : squares_) {
      batches_.back()[square][placements_ % batch_size] = true;
    }
    ++placements_;
  }

  std::vector<Columns> open_;
  std::vector<std::size_t> squares_;
  std::vector<Batch> batches_;
  std::size_t placements_ = 0;
  std::uint64_t pairs_ = 0;
};

unsigned read_number() {
  unsigned number = 0;
  return std::scanf("%u", &number) == 1 ? number : 0;
}

}  // namespace

int main() {
  std::vector<Columns> open(read_number());
  for (Columns& row : open) {
    for (std::size_t column = 0; column < open.size(); ++column) {
      row |= read_number() << column;
    }
  }
  Counter counter(open);
  counter.search(0, 0, 0, 0);
  std::printf("%llu\n", static_cast<unsigned long long>(counter.ways()));
}
