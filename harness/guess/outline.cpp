#include "guess/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace gauntlet::guess {
namespace {

constexpr std::int64_t kLargestCount = 100'000'000;

bool read_part(const Part& part, Cursor& cursor, Found* found, std::uint32_t round);

bool read_line(const Part& part, Cursor& cursor, Found* found) {
  const Line* const line = cursor.line();
  if (line == nullptr || line->tokens.size() < part.singles) return false;
  cursor.take_singles(part.singles);
  const auto listed = static_cast<std::int64_t>(line->tokens.size() - part.singles);
  if (part.extent == Extent::none && listed != 0) return false;
  if (part.extent == Extent::counted && listed != part.count.value(cursor.slots)) return false;
  if (found != nullptr) found->lines.push_back(line);
  ++cursor.at;
  return true;
}

bool read_round(const std::vector<Part>& body, Cursor& cursor, Found* found, std::uint32_t owner) {
  const std::size_t slots = cursor.slots.size();
  std::uint32_t round = 0;
  if (found != nullptr) {
    round = static_cast<std::uint32_t>(found->owners.size());
    found->owners.push_back(owner);
    found->body.resize(body.size());
  }
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (!read_part(body[i], cursor, found != nullptr ? &found->body[i] : nullptr, round)) {
      return false;
    }
  }
  cursor.slots.resize(slots);
  return true;
}

bool read_part(const Part& part, Cursor& cursor, Found* found, std::uint32_t round) {
  if (!part.is_repeat()) return read_line(part, cursor, found);
  if (part.extent == Extent::counted) {
    const std::int64_t rounds = part.count.value(cursor.slots);
    if (rounds < 0 || rounds > std::ssize(cursor.sample->lines())) return false;
    for (std::int64_t i = 0; i < rounds; ++i) {
      if (!read_round(part.body, cursor, found, round)) return false;
    }
    return true;
  }
  const std::size_t last_lines = part.extent == Extent::until_last_line ? 1 : 0;
  while (cursor.at + last_lines < cursor.sample->end()) {
    const std::size_t before = cursor.at;
    if (!read_round(part.body, cursor, found, round) || cursor.at == before) return false;
  }
  cursor.at += last_lines;
  return last_lines == 0 || cursor.at == cursor.sample->end();
}

}  // namespace

std::int64_t Count::value(const std::vector<std::int64_t>& slots) const {
  std::int64_t product = factor;
  for (const std::size_t slot : {first, second}) {
    if (slot == kNoSlot) continue;
    if (slots[slot] < 0) return -1;
    product *= slots[slot];
  }
  return product + offset;
}

std::string Count::text(const std::vector<std::string>& names) const {
  if (first == kNoSlot) return std::to_string(factor);
  std::string formula = (factor != 1 ? fmt::format("{}*", factor) : "") + names[first];
  if (second != kNoSlot) formula += "*" + names[second];
  return offset != 0 ? fmt::format("{}{:+}", formula, offset) : formula;
}

bool Part::uses(std::size_t slot) const {
  return count.first == slot || count.second == slot ||
         std::ranges::any_of(body, [&](const Part& inner) { return inner.uses(slot); });
}

const Line* Cursor::line() const {
  return at < sample->lines().size() ? &sample->lines()[at] : nullptr;
}

void Cursor::take_singles(std::size_t singles) {
  for (const std::string_view token : line()->tokens.first(singles)) {
    const std::int64_t value = plain_integer(token).value_or(-1);
    slots.push_back(value <= kLargestCount ? value : -1);
  }
}

bool skip(const Part& part, Cursor& cursor) { return read_part(part, cursor, nullptr, 0); }

bool read_sample(const std::vector<Part>& parts, const Sample& sample, Found& found) {
  Cursor cursor{.sample = &sample};
  return read_round(parts, cursor, &found, 0) && cursor.at_end();
}

bool are_commands(const std::vector<const Line*>& lines) {
  constexpr std::size_t kMostCommands = 16;
  constexpr std::size_t kLongestCommand = 8;
  std::map<std::string_view, std::size_t> sizes;
  for (const Line* line : lines) {
    const std::size_t size = line->tokens.size();
    if (size == 0 || size > kLongestCommand || sizes.size() > kMostCommands) return false;
    if (sizes.emplace(line->tokens[0], size).first->second != size) return false;
  }
  return sizes.size() > 1 && lines.size() >= 2 * sizes.size();
}

}  // namespace gauntlet::guess
