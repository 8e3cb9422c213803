#include "description/formula.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace gauntlet::description {
namespace {

Wide product(Wide left, Wide right) {
  constexpr Wide kSafe = Wide{1} << 62;
  const Wide one = std::max(left, -left);
  const Wide other = std::max(right, -right);
  if ((one < kSafe && other < kSafe) || one == 0 || other <= kHuge / one) return left * right;
  return (left < 0) == (right < 0) ? kHuge : -kHuge;
}

Wide raised(Wide base, Wide exponent) {
  Wide result = 1;
  for (; exponent > 0; exponent /= 2, base = product(base, base)) {
    if (exponent % 2 == 1) result = product(result, base);
  }
  return result;
}

}  // namespace

Formula combine(Formula::Op op, Formula left, Formula right) {
  Formula formula{.op = op};
  formula.parts.push_back(std::move(left));
  formula.parts.push_back(std::move(right));
  return formula;
}

std::optional<Wide> calculate(Formula::Op op, Wide left, Wide right) {
  using enum Formula::Op;
  switch (op) {
    case add:
      return std::clamp(left + right, -kHuge, kHuge);
    case subtract:
      return std::clamp(left - right, -kHuge, kHuge);
    case multiply:
      return product(left, right);
    case divide:
      return right == 0 ? std::nullopt : std::optional(left / right);
    case remainder:
      return right == 0 ? std::nullopt : std::optional(left % right);
    case power:
      return right < 0 ? std::nullopt : std::optional(raised(left, right));
    case least:
      return std::min(left, right);
    case greatest:
      return std::max(left, right);
    case less:
      return left < right;
    case at_most:
      return left <= right;
    case equal:
      return left == right;
    case unequal:
      return left != right;
    case both:
      return left != 0 && right != 0;
    case either:
      return left != 0 || right != 0;
    default:
      return std::nullopt;
  }
}

Wide power_of_ten(int exponent) { return raised(10, exponent); }

void for_each_leaf(const Formula& formula, const std::function<void(const Formula&)>& visit) {
  if (formula.parts.empty()) visit(formula);
  for (const Formula& part : formula.parts) for_each_leaf(part, visit);
}

std::vector<std::size_t> items_in(const Formula& formula) {
  std::vector<std::size_t> items;
  for_each_leaf(formula, [&](const Formula& leaf) {
    if (leaf.op != Formula::Op::value || has(items, leaf.index)) return;
    items.insert(std::ranges::lower_bound(items, leaf.index), leaf.index);
  });
  return items;
}

bool has_total(const Formula& formula) {
  return formula.op == Formula::Op::total || std::ranges::any_of(formula.parts, has_total);
}

}  // namespace gauntlet::description
