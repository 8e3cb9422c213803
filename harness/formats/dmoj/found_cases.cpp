// The cases of a DMOJ problem that only names its archive.
#include <fmt/core.h>

#include <map>

#include "formats/dmoj/parts.hpp"
#include "support/patterns/pattern.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

// The last number of a name is the case, and a number that stands alone before it is the batch.
constexpr const char* kUsualDmojName =
    R"(.*?(?:(?:\A|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*\z)";

// Words come before numbers.
using DmojPlace = std::pair<std::optional<std::int64_t>, std::string>;

DmojPlace dmoj_place(const std::string& text) {
  const auto number = parse_integer(text);
  return {number, number ? "" : text};
}

struct FoundItem {
  bool is_batch = false;
  std::map<DmojPlace, std::map<std::string, std::string>> cases;  // each has "in" and "out"
};

void add_dmoj_files(const fs::path& archive, const std::string& side, const Setting* format,
                    std::map<DmojPlace, FoundItem>& items) {
  const std::string pattern = format != nullptr ? format->text() : kUsualDmojName;
  if (format != nullptr && why_pattern_is_invalid(pattern)) refuse_feature(*format, "this pattern");
  for (const fs::path& file : files_below(archive)) {
    const std::string name = lowercase(file.native());
    if (format == nullptr && !name.starts_with(side) && !contains(name, "." + side)) continue;
    auto parts = named_parts("\\A(?:" + pattern + ")", file.native());
    if (!parts.contains("case")) continue;
    const bool is_batch = parts.contains("batch");
    FoundItem& item = items[dmoj_place(parts[is_batch ? "batch" : "case"])];
    item.is_batch |= is_batch;
    item.cases[dmoj_place(parts["case"])][side] = file;
  }
}

}  // namespace

Setting find_dmoj_cases(const DmojProblem& dmoj, const Setting& root) {
  if (dmoj.archive.empty()) {
    root.fail("there is no list 'test_cases', and no 'archive'", "Add one of them.");
  }
  const Setting* const rules = root.find("test_cases");
  const auto rule = [&](const char* key) { return rules != nullptr ? rules->find(key) : nullptr; };
  std::map<DmojPlace, FoundItem> items;
  add_dmoj_files(dmoj.archive, "in", rule("input_format"), items);
  add_dmoj_files(dmoj.archive, "out", rule("output_format"), items);
  const Setting* const points = rule("case_points");
  if (points != nullptr && points->items().size() < items.size()) {
    points->fail(fmt::format("the archive has {} cases and batches", items.size()),
                 "Give points for each.");
  }
  std::vector<std::string> list;
  for (const auto& [place, item] : items) {
    std::vector<std::string> cases;
    for (const auto& [number, files] : item.cases) {
      std::vector<std::string> keys;
      for (const auto& [side, file] : files) keys.push_back(side + ": " + yaml_string(file));
      cases.push_back(join(keys, ", "));
    }
    const std::string own =
        points != nullptr ? fmt::format(", points: {}", read_amount(points->items()[list.size()]))
                          : "";
    list.push_back(item.is_batch ? fmt::format("{{batched: [{{{}}}]{}}}", join(cases, "}, {"), own)
                                 : fmt::format("{{{}{}}}", cases.front(), own));
  }
  return Setting::parse("[" + join(list, ", ") + "]", dmoj.problem.file);
}

}  // namespace gauntlet::formats
