#include "description/measure.hpp"

namespace gauntlet::description {
namespace {

void list_entries(Round& round, Entries& entries) {
  for (Entry& entry : round) {
    entries.push_back(&entry);
    for (Round& inner : entry.rounds) list_entries(inner, entries);
  }
}

}  // namespace

Entries entries_of(Round& round) {
  Entries entries;
  list_entries(round, entries);
  return entries;
}

Measure measure_of(Round& round) {
  Measure measure;
  for (const Entry* entry : entries_of(round)) {
    measure.size += entry->numbers.size() + entry->rounds.size();
    for (const std::int64_t number : entry->numbers) {
      measure.distances.push_back(2 * magnitude(number) + (number < 0 ? 1 : 0));
    }
  }
  return measure;
}

}  // namespace gauntlet::description
