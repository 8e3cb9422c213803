// QDUOJ's exported problem.json, or the `info` file of its downloaded cases.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "formats/format.hpp"
#include "formats/json_file.hpp"
#include "formats/plain/plain_folder.hpp"
#include "formats/reading.hpp"
#include "formats/statements.hpp"

namespace gauntlet::formats {
namespace {

bool is_set(const Json& map, const char* key) { return map.contains(key) && !map.at(key).empty(); }

double json_limit(const Json& map, const char* key, double most, const fs::path& file) {
  const double value = map.at(key).get<double>();
  if (value <= 0 || value > most) {
    throw InputError(file, fmt::format("'{}' is out of range", key), "Correct it.");
  }
  return value;
}

// Without a checker, an input with no answer is a fault. With one, QDUOJ keeps only inputs.
std::vector<Case> listed_cases(const Json& list, const Problem& problem) {
  const auto content = [&](const std::string& name) {
    fs::path file = problem.folder / "testcase" / name;
    if (!is_safe_name(name) || !is_there(file)) {
      throw InputError(problem.file, fmt::format("'{}' is not in testcase/", name),
                       "Export the problem again.");
    }
    return Content::of_file(std::move(file));
  };
  UniqueNames names;
  std::vector<Case> cases;
  for (const Json& item : list) {
    const Content input = content(item.at("input_name").get<std::string>());
    cases.push_back(case_like(
        problem.defaults, names.make(input.file.stem().native()), input,
        problem.checker() ? Content{} : content(item.at("output_name").get<std::string>())));
    cases.back().weight = item.value("score", 1.0);
    if (cases.back().weight < 0) {
      throw InputError(problem.file, "a score is negative", "Correct it.");
    }
  }
  return cases;
}

Json list_numbered_files(const fs::path& folder) {
  std::vector<std::string> stems;
  for (const fs::path& file : entries_of(folder)) {
    if (file.extension() == ".in") stems.push_back(file.stem());
  }
  std::ranges::sort(stems, natural_less);
  Json list = Json::array();
  for (const std::string& stem : stems) {
    list.push_back({{"input_name", stem + ".in"}, {"output_name", stem + ".out"}});
  }
  return list;
}

Problem read_qduoj_export(const fs::path& folder, const fs::path& scratch) {
  Problem problem = problem_in(folder, folder / "problem.json");
  const Json root = load_json(problem.file);
  problem.title = root.value("title", problem.name);
  problem.defaults.limits.time_seconds =
      json_limit(root, "time_limit", kSeconds.most * 1000, problem.file) / 1000;
  problem.defaults.limits.memory_mib = json_limit(root, "memory_limit", kSize.most, problem.file);
  for (const Json& code : root.value("template", Json::object())) {
    if (!trim(code.value("prepend", "") + code.value("append", "")).empty()) {
      throw unsupported(problem.file, "code that is put before or after a submission");
    }
  }
  if (is_set(root, "spj")) {
    const Json& spj = root.at("spj");
    problem.defaults.check.checker =
        Checker{.program = write_embedded_program(new_folder_in(scratch) / "checker",
                                                  spj.at("language").get<std::string>(),
                                                  spj.at("code").get<std::string>()),
                .convention = CheckerConvention::qduoj};
  }
  const bool is_scored =
      lowercase(root.value("rule_type", "")) == "oi" && is_set(root, "test_case_score");
  Group group{.name = "all", .points = 100};
  group.cases = listed_cases(
      is_scored ? root.at("test_case_score") : list_numbered_files(folder / "testcase"), problem);
  if (group.cases.empty()) {
    throw InputError(folder / "testcase", "has no cases", "Export the problem again.");
  }
  if (is_scored) {
    group.scoring = Scoring::sum;
    group.points = 0;
    for (const Case& test : group.cases) group.points += test.weight;
  }
  problem.groups.push_back(std::move(group));
  return problem;
}

bool is_qduoj_export(const fs::path& folder) {
  return is_there(folder / "problem.json") && is_there(folder / "testcase");
}

bool is_qduoj_problem(const fs::path& folder) {
  const fs::path info = folder / "info";
  return is_qduoj_export(folder) || (is_there(info) && fs::is_regular_file(info) &&
                                     contains(read_file_start(info, kMebibyte), "\"test_cases\""));
}

Problem load_qduoj(const Location& at) {
  const fs::path& folder = at.path;
  const bool is_export = is_qduoj_export(folder);
  const fs::path file = folder / (is_export ? "problem.json" : "info");
  try {
    if (is_export) return read_qduoj_export(folder, at.scratch);
    if (load_json(file).value("spj", false)) {
      throw InputError(file, "these cases need a special judge, which is not among them",
                       "Export the whole problem from QDUOJ.");
    }
  } catch (const Json::exception& error) {
    throw InputError(file, fmt::format("is not as QDUOJ writes it: {}", error.what()),
                     "Export it again.");
  }
  Problem problem = load_plain_folder(at, {"info"});
  if (problem.groups.empty()) throw InputError(folder, "has no cases", "Download them again.");
  return problem;
}

}  // namespace

std::string qduoj_statement(const Problem& problem) {
  if (problem.file.filename() != "problem.json" || !is_qduoj_export(problem.folder)) return "";
  const Json root = load_json(problem.file);
  const auto text = [&](const std::string& path) {
    const Json::json_pointer place(path);
    return root.contains(place) && root.at(place).is_string() ? root.at(place).get<std::string>()
                                                              : "";
  };
  return statement_section("", text("/description/value")) +
         statement_section("Input", text("/input_description/value")) +
         statement_section("Output", text("/output_description/value")) +
         sample_sections(text("/samples/0/input"), text("/samples/0/output")) +
         statement_section("Hint", text("/hint/value"));
}

Format qduoj_format() { return {"qduoj", is_qduoj_problem, load_qduoj}; }

}  // namespace gauntlet::formats
