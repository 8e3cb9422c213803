// all-queens, by backtracking over bit masks, with half of the search saved by symmetry.
//
// Trying the columns from left to right finds the placements in increasing order. Mirroring a
// placement reverses that order, so the second half of the list is the first half, mirrored and
// read backwards.
#include <array>
#include <bit>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t largest_size = 14;

// Bit c stands for column c + 1.
using Columns = unsigned;
using Placement = std::array<unsigned char, largest_size>;

class Queens {
 public:
  explicit Queens(unsigned size) : size_(size) { search(0, 0, 0, 0); }

  void print() const {
    std::vector<char> text;
    text.reserve(2 * first_half_.size() * size_ * 3);
    for (const Placement& placement : first_half_) {
      append(text, placement, false);
    }
    for (std::size_t left = first_half_.size(); left > 0; --left) {
      append(text, first_half_[left - 1], true);
    }
    (void)std::fwrite(text.data(), 1, text.size(), stdout);
  }

 private:
  // A placement comes before its mirror image if its first queen is left of the middle, or is in
  // the middle column with the second queen to its left.
  [[nodiscard]] Columns columns_to_try(unsigned row, Columns straight) const {
    if (row == 0) {
      return (1U << ((size_ + 1) / 2)) - 1;
    }
    if (row == 1 && straight == 1U << (size_ / 2)) {
      return straight - 1;
    }
    return (1U << size_) - 1;
  }

  // The three sets hold the columns of `row` that the queens above attack, straight or diagonally.
  void search(unsigned row, Columns straight, Columns leftward, Columns rightward) {
    if (row == size_) {
      first_half_.push_back(placement_);
      return;
    }
    const Columns attacked = straight | leftward | rightward;
    for (Columns free = columns_to_try(row, straight) & ~attacked; free != 0; free &= free - 1) {
      const Columns queen = free & -free;
      placement_[row] = static_cast<unsigned char>(std::bit_width(queen));
      search(row + 1, straight | queen, (leftward | queen) >> 1U, (rightward | queen) << 1U);
    }
  }

  void append(std::vector<char>& text, const Placement& placement, bool mirrored) const {
    for (unsigned row = 0; row < size_; ++row) {
      const unsigned column = mirrored ? size_ + 1 - placement[row] : placement[row];
      if (column >= 10) {
        text.push_back('1');
      }
      text.push_back(static_cast<char>('0' + column % 10));
      text.push_back(row + 1 < size_ ? ' ' : '\n');
    }
  }

  unsigned size_;
  Placement placement_{};
  std::vector<Placement> first_half_;
};

unsigned read_number() {
  unsigned number = 0;
  return std::scanf("%u", &number) == 1 ? number : 0;
}

}  // namespace

int main() {
  for (unsigned left = read_number(); left > 0; --left) {
    Queens(read_number()).print();
  }
}
