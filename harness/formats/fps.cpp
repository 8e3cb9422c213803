// HUSTOJ's Free Problem Set XML.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/format.hpp"
#include "formats/reading.hpp"
#include "formats/statements.hpp"
#include "formats/xml_file.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestFps = 1024 * kMebibyte;
constexpr std::int64_t kUsualPoints = 10;

// Data that holds "]]>" comes in several sections.
std::string xml_text(const pugi::xml_node& element) {
  const auto is_section = [](const pugi::xml_node& node) {
    return node.type() == pugi::node_cdata;
  };
  const bool has_sections = !element.find_child(is_section).empty();
  std::string text;
  for (const pugi::xml_node& child : element.children()) {
    if (is_section(child) || !has_sections || !trim(child.value()).empty()) text += child.value();
  }
  return text;
}

// HUSTOJ reads the scoring from the names of the cases. "big[90]" is worth 90 and a case without a
// number 10, and cases whose names agree up to the first dot pass or fail together.
std::vector<Group> scored_as_hustoj(Group all) {
  const auto part_of = [](const Case& test) { return test.name.substr(0, test.name.find('.')); };
  const auto points_of = [](const Case& test) {
    return static_cast<double>(points_in_name(test.name).value_or(kUsualPoints));
  };
  std::map<std::string, std::size_t> places;
  double total = 0;
  bool has_points = false;
  for (const Case& test : all.cases) {
    places.try_emplace(part_of(test), places.size());
    total += points_of(test);
    has_points = has_points || points_in_name(test.name);
  }
  if (has_points) all.points = std::min(total, all.points);
  if (places.size() == all.cases.size()) {
    for (Case& test : all.cases) test.weight = has_points && total > 0 ? points_of(test) : 1;
    return {std::move(all)};
  }
  std::vector<Group> parts(places.size());
  for (Case& test : all.cases) {
    Group& part = parts[places.at(part_of(test))];
    part.name = part_of(test);
    part.reveal = all.reveal;
    part.points += total > 0 ? points_of(test) * all.points / total : 0;
    part.cases.push_back(std::move(test));
  }
  return parts;
}

class FpsReader {
 public:
  FpsReader(const fs::path& file, const fs::path& scratch)
      : problem_(problem_in(new_folder_in(scratch), file)), xml_(file, kLargestFps) {
    problem_.name = UniqueNames().make(file.stem().native());
  }

  Problem read(std::optional<std::int64_t> number) && {
    choose_item(number);
    problem_.title = trim(xml_text(item_.child("title")));
    problem_.credit = trim(xml_text(item_.child("source")));
    Limits& limits = problem_.defaults.limits;
    faults_.attempt([&] {
      read_limit_element("time_limit", {{"", 1}, {"s", 1}, {"ms", 1e-3}}, kSeconds.most,
                         limits.time_seconds);
    });
    faults_.attempt([&] {
      read_limit_element("memory_limit", {{"", 1}, {"mb", 1}, {"kb", 1.0 / 1024}}, kSize.most,
                         limits.memory_mib);
    });
    faults_.attempt([&] { read_programs(); });
    faults_.attempt([&] { read_groups(); });
    faults_.throw_if_any();
    write_statement();
    return std::move(problem_);
  }

 private:
  void choose_item(std::optional<std::int64_t> number) {
    const auto items = xml_.root("fps").children("item");
    const auto count = std::distance(items.begin(), items.end());
    if (count == 0) {
      throw InputError(problem_.file, "holds no FPS problem", "Check that this is the right file.");
    }
    if (number ? *number < 1 || *number > count : count > 1) {
      throw InputError(problem_.file, "holds " + plural(count, "FPS problem"),
                       fmt::format("Name one by its number: add #1 to #{} to the path.", count));
    }
    item_ = *std::next(items.begin(), number.value_or(1) - 1);
    if (number) problem_.name += fmt::format("-{}", *number);
  }

  void read_limit_element(const char* name, const std::map<std::string, double>& units, double most,
                          double& limit) const {
    const pugi::xml_node element = item_.child(name);
    if (element.empty()) return;
    const auto unit = units.find(lowercase(element.attribute("unit").value()));
    limit =
        unit == units.end() ? 0 : parse_number(trim(xml_text(element))).value_or(0) * unit->second;
    if (limit <= 0 || limit > most) {
      xml_.fail(element, fmt::format("<{}> is not a limit", name),
                "Give a number, in s, ms, mb or kb.");
    }
  }

  // It goes where find_statements looks. The pictures are in the XML too, under their addresses.
  void write_statement() const {
    const auto text = [&](const char* name) { return xml_text(item_.child(name)); };
    std::string html = statement_section("", text("description")) +
                       statement_section("Input", text("input")) +
                       statement_section("Output", text("output")) +
                       sample_sections(text("sample_input"), text("sample_output")) +
                       statement_section("Hint", text("hint"));
    for (const pugi::xml_node& picture : item_.children("img")) {
      const std::string address = xml_text(picture.child("src"));
      if (address.empty()) continue;
      html =
          replace_all(html, address, "data:image/png;base64," + xml_text(picture.child("base64")));
    }
    if (!trim(text("description")).empty()) write_file(problem_.folder / "problem.html", html);
  }

  void read_programs() {
    for (const pugi::xml_node& element : item_.children()) {
      const std::string name = element.name();
      const std::string language = element.attribute("language").value();
      const auto source = [&] { return xml_text(element); };
      const bool is_refused =
          name == "prepend" || name == "append" || name == "interactor" || name == "remote_oj";
      if (is_refused && !trim(source()).empty()) throw unsupported(problem_.file, "<" + name + ">");
      if ((name == "spj" || name == "tpj") && !trim(source()).empty()) {
        problem_.defaults.check.checker = Checker{
            .program = write_embedded_program(problem_.folder / "checker",
                                              language.empty() ? "c++" : language, source()),
            .convention = name == "spj" ? CheckerConvention::hustoj : CheckerConvention::testlib};
        // The checker is written to a folder of its own, where its header must be too.
        const fs::path header = problem_.file.parent_path() / "testlib.h";
        if (is_there(header)) Content::of_file(header).write_to(problem_.folder / "testlib.h");
      } else if (name == "solution" && !program_ending(language).empty()) {
        const fs::path stem =
            problem_.folder / fmt::format("solution{}", problem_.solutions.size() + 1);
        problem_.solutions.push_back({.program = write_embedded_program(stem, language, source()),
                                      .verdicts = {Verdict::AC}});
      }
    }
  }

  // Inputs and outputs pair up by name where both have one, and else by order.
  std::vector<Case> read_cases(const std::string& kind) const {
    const std::string input_tag = kind + "_input";
    const std::string output_tag = kind + "_output";
    std::multimap<std::string, pugi::xml_node> outputs;
    for (const pugi::xml_node& output : item_.children(output_tag.c_str())) {
      outputs.emplace(output.attribute("name").value(), output);
    }
    UniqueNames names;
    std::vector<Case> cases;
    for (const pugi::xml_node& input : item_.children(input_tag.c_str())) {
      const std::string name = input.attribute("name").value();
      const std::string partner = outputs.contains(name) ? name : "";
      const auto output = outputs.lower_bound(partner);
      if (output == outputs.end() || output->first != partner) {
        xml_.fail(input, "this input has no output", fmt::format("Add a <{}>.", output_tag));
      }
      cases.push_back(case_like(
          problem_.defaults, names.make(name.empty() ? std::to_string(cases.size() + 1) : name),
          Content::of_text(xml_text(input)), Content::of_text(xml_text(output->second))));
      outputs.erase(output);
    }
    if (!outputs.empty()) {
      xml_.fail(outputs.begin()->second, "this output has no input",
                fmt::format("Add a <{}>.", input_tag));
    }
    return cases;
  }

  // Samples are for showing, and often not whole cases, so they count only where there are no
  // tests.
  void read_groups() {
    Group group{.name = "all", .points = 100, .scoring = Scoring::sum, .cases = read_cases("test")};
    if (group.cases.empty()) {
      group.cases = read_cases("sample");
      group.reveal = Reveal::cases;
      problem_.warnings.push_back({.file = problem_.file,
                                   .cause = "has no tests, so only its samples are judged",
                                   .remedy = "Export it with its test data."});
    }
    if (group.cases.empty()) {
      throw InputError(problem_.file, "has no cases", "Export it with its test data.");
    }
    problem_.groups = scored_as_hustoj(std::move(group));
  }

  Problem problem_;
  XmlFile xml_;
  Diagnostics faults_;
  pugi::xml_node item_;
};

bool is_fps_file(const fs::path& file) {
  const std::string ending = lowercase(file.extension().native());
  return (ending == ".xml" || ending == ".fps") && is_there(file) && fs::is_regular_file(file);
}

Problem load_fps(const Location& at) { return FpsReader(at.path, at.scratch).read(at.number); }

}  // namespace

Format fps_format() {
  return {.name = "fps", .recognises = is_fps_file, .read = load_fps, .is_one_file = true};
}

}  // namespace gauntlet::formats
