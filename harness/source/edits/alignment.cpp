#include "source/edits/alignment.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "support/text.hpp"

namespace gauntlet::source {

Pieces pieces_of(std::string_view text, std::size_t most) {
  const auto is_letter = [&](std::size_t i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    return std::isalpha(byte) != 0 || byte >= 0x80;
  };
  const auto is_figure = [&](std::size_t i) {
    const bool leads =
        (text[i] == '.' || text[i] == '-') && i + 1 < text.size() && is_digit(text[i + 1]);
    return is_digit(text[i]) || leads;
  };
  Pieces pieces;
  for (std::size_t start = 0, end = 1; start < text.size() && pieces.size() < most; start = end++) {
    while (end < text.size() && ((is_letter(start) && is_letter(end)) ||
                                 (is_figure(start) && is_figure(end) && text[end] != '-'))) {
      ++end;
    }
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

std::vector<std::size_t> align(const Pieces& from, const Pieces& to) {
  // The cell of (i, k) has the length for the pieces from those two on.
  const std::size_t width = to.size() + 1;
  std::vector<std::uint32_t> common((from.size() + 1) * width);
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t k = to.size(); k-- > 0;) {
      const std::size_t cell = i * width + k;
      common[cell] = from[i] == to[k] ? common[cell + width + 1] + 1
                                      : std::max(common[cell + width], common[cell + 1]);
    }
  }
  std::vector<std::size_t> partners(from.size(), SIZE_MAX);
  for (std::size_t i = 0, k = 0; i < from.size() && k < to.size();) {
    if (from[i] == to[k]) {
      partners[i++] = k++;
    } else {
      ++(common[(i + 1) * width + k] >= common[i * width + k + 1] ? i : k);
    }
  }
  return partners;
}

double likeness(const Pieces& one, const Pieces& other) {
  if (one.empty() && other.empty()) return 1;
  const auto lined_up = std::ssize(one) - std::ranges::count(align(one, other), SIZE_MAX);
  return 2 * static_cast<double>(lined_up) / static_cast<double>(one.size() + other.size());
}

}  // namespace gauntlet::source
