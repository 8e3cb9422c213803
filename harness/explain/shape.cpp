#include "explain/shape.hpp"

#include <fmt/format.h>

#include <set>

#include "explain/layout.hpp"
#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

// Later lines, and later cells of a line, are measured together.
constexpr std::size_t kLinesMeasuredApart = 3;
constexpr std::size_t kCellsMeasuredApart = 4;
// Keeps the difference of two measures in range.
constexpr std::int64_t kLargestMeasure = INT64_MAX / 2;

bool is_size(const std::string& measure) { return measure.starts_with("size"); }

}  // namespace

InputShape::Measures InputShape::measure(const std::string& input) {
  const InputLines layout = layout_of(input);
  Measures measures{{"", 0}, {"size in lines", static_cast<std::int64_t>(layout.size())}};
  const auto note = [&](const std::string& name, std::int64_t value) {
    value = std::clamp(value, -kLargestMeasure, kLargestMeasure);
    std::int64_t& least = measures.try_emplace(name + " least", value).first->second;
    std::int64_t& most = measures.try_emplace(name + " most", value).first->second;
    least = std::min(least, value);
    most = std::max(most, value);
  };
  for (std::size_t line = 0; line < layout.size(); ++line) {
    const auto& cells = layout[line].cells;
    const std::size_t place = std::min(line, kLinesMeasuredApart);
    note(fmt::format("size of line {}", place), static_cast<std::int64_t>(cells.size()));
    for (std::size_t cell = 0; cell < cells.size() && !layout[line].word; ++cell) {
      const auto value = parse_integer(cells[cell]);
      if (!value) continue;
      if (line == 0 && cell < kCellsMeasuredApart) {
        measures[fmt::format("header {}", cell)] =
            std::clamp(*value, -kLargestMeasure, kLargestMeasure);
      } else {
        note(fmt::format("value on line {}", place), *value);
      }
    }
  }
  return measures;
}

InputShape::Rule InputShape::observe(const std::vector<Measures>& samples,
                                     const std::string& measure, const std::string& base) {
  Rule seen{measure, base, INT64_MAX, INT64_MIN};
  for (const Measures& sample : samples) {
    if (!sample.contains(measure) || !sample.contains(base)) continue;
    seen.least = std::min(seen.least, sample.at(measure) - sample.at(base));
    seen.most = std::max(seen.most, sample.at(measure) - sample.at(base));
  }
  return seen;
}

void InputShape::learn_size(const std::vector<Measures>& samples, const std::string& size,
                            const std::vector<std::string>& headers) {
  const Rule alone = observe(samples, size, "");
  const bool constant = alone.least == alone.most;
  bool counted = false;
  for (const std::string& header : headers) {
    const Rule relative = observe(samples, size, header);
    if (relative.least != relative.most || std::abs(relative.least) > 2) continue;
    const Rule number = observe(samples, header, "");
    // A small size that never varies may equal a number by chance, so both stay as they are.
    if (!constant || alone.least > static_cast<std::int64_t>(kCellsMeasuredApart)) {
      rules_.push_back(relative);
      counted = true;
    } else if (number.least == number.most) {
      rules_.push_back(number);
    }
  }
  if (constant && !counted) {
    rules_.push_back(alone);
  } else {
    rules_.push_back({size, "", std::min<std::int64_t>(alone.least, 1)});
  }
}

void InputShape::learn_value(const std::vector<Measures>& samples, const std::string& value,
                             const std::vector<std::string>& headers) {
  const std::int64_t least = observe(samples, value, "").least;
  rules_.push_back({value, "", std::min<std::int64_t>(least, 1)});
  // A number that never exceeds another may be an index or a part of it.
  for (const std::string& header : headers) {
    const std::int64_t most = observe(samples, value, header).most;
    if (most <= 0) rules_.push_back({value, header, INT64_MIN, most < 0 ? -1 : 0});
  }
}

InputShape::InputShape(const std::vector<std::string>& samples) {
  std::vector<Measures> measured;
  std::set<std::string> names;
  for (const std::string& sample : samples) {
    for (const auto& entry : measured.emplace_back(measure(sample))) names.insert(entry.first);
  }
  names.erase("");
  std::vector<std::string> headers;
  std::copy_if(names.begin(), names.end(), std::back_inserter(headers),
               [](const std::string& name) { return name.starts_with("header"); });
  for (const std::string& name : names) {
    if (is_size(name)) {
      learn_size(measured, name, headers);
    } else {
      learn_value(measured, name, headers);
    }
  }
}

bool InputShape::fits(const std::string& input) const {
  const std::vector<Measures> measured = {measure(input)};
  return std::ranges::all_of(rules_, [&](const Rule& rule) {
    const Rule seen = observe(measured, rule.measure, rule.base);
    return seen.least >= rule.least && seen.most <= rule.most;
  });
}

}  // namespace gauntlet::explain
