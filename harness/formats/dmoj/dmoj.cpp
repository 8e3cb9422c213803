// DMOJ's init.yml: its cases, batches and generators.
#include <fmt/core.h>

#include <algorithm>

#include "formats/dmoj/parts.hpp"
#include "support/archive/extract.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestDmojFile = 1024 * kMebibyte;

// Refuses the keys that would change a grade. DMOJ itself ignores those that it does not know.
void refuse_dmoj_features(const Setting& map) {
  for (const Setting& entry : map.entries()) {
    const std::string& key = entry.key();
    if (key.ends_with('+')) refuse_feature(entry, "keys whose value is Python code");
    const bool is_off =
        entry.is_null() || (entry.is_scalar() && lowercase(entry.text()) == "false");
    if (!is_off && has(split_words("communication output_only file_io_wrapper"), key)) {
      refuse_feature(entry, fmt::format("'{}' of DMOJ's forks", key));
    }
  }
}

class DmojReader {
 public:
  explicit DmojReader(const Location& at)
      : dmoj_{problem_in(at.path, at.settings), at.scratch},
        root_(load_foreign_yaml(at.settings, problem_.warnings)) {}

  Problem read() && {
    refuse_dmoj_features(root_);
    unpack_archive();
    read_rules();
    const Setting* list = root_.find("test_cases");
    if (list == nullptr || !list->is_list()) {
      list = &found_cases_.emplace(find_dmoj_cases(dmoj_, root_));
    }
    if (const Setting* const pretests = root_.find("pretest_test_cases")) {
      read_items(*pretests, true);
    }
    read_items(*list, false);
    faults_.attempt([&] { read_dmoj_checking(dmoj_, top_, cases_); });
    faults_.throw_if_any();
    if (cases_.empty()) {
      throw InputError(problem_.file, "has no cases", "List them under 'test_cases'.");
    }
    make_groups();
    return std::move(problem_);
  }

 private:
  void unpack_archive() {
    const Setting* const name = root_.find("archive");
    if (name == nullptr) return;
    const fs::path archive = read_inner_file(*name, problem_.folder);
    dmoj_.archive = new_folder_in(dmoj_.scratch);
    throw_if_refused(archive,
                     extract_archive(archive, dmoj_.archive,
                                     {.bytes = kLargestArchive, .entries = kMostArchiveEntries}));
  }

  void read_rules() {
    Case& rules = problem_.defaults;
    rules.limits.time_seconds = 2;
    problem_.warnings.push_back({.file = problem_.file,
                                 .cause = "has no limits, since DMOJ keeps them on its site. "
                                          "Unless you give others, they are 2 s and 256 MiB",
                                 .remedy = "Pass --time-limit and --memory-limit."});
    const Setting* const output = top_.find("output_limit_length");
    rules.limits.output_mib = output != nullptr ? read_limit(*output, kMostPoints) / kMebibyte : 24;
    if (const Setting* const files = root_.find("file_io")) {
      if (const Setting* const name = files->find("input")) {
        rules.run.file_io.input = read_name(*name);
      }
      if (const Setting* const name = files->find("output")) {
        rules.run.file_io.output = read_name(*name);
      }
    }
    if (const Setting* const grader = root_.find("signature_grader")) {
      read_signature_grader(*grader);
    }
    const Setting* const unbuffered = root_.find("unbuffered");
    if (unbuffered != nullptr && unbuffered->flag()) make_unbuffered(problem_, dmoj_.scratch, "");
    if (const Setting* const links = root_.find("symlinks")) read_links(*links);
  }

  void read_links(const Setting& links) {
    std::string& line = problem_.defaults.run.shell_line;
    for (const Setting& link : links.entries()) {
      if (!is_safe_name(link.key()) ||
          !has(split_words("/dev/stdin /dev/stdout /dev/stderr"), link.text())) {
        refuse_feature(link, "links to other files than the standard streams");
      }
      line = shell_words({"ln", "-s", "--", link.text(), link.key()}) + "; " +
             (line.empty() ? "exec {program}" : line);
    }
  }

  // The entry point is compiled in the submission's language, and the submission gets the header.
  void read_signature_grader(const Setting& grader) {
    const fs::path folder = new_folder_in(dmoj_.scratch);
    const std::string header = read_name(grader.at("header"));
    write_file(folder / header, "#pragma once\n" + read_user_file(dmoj_.file(grader.at("header")),
                                                                  kLargestDmojFile));
    problem_.languages = {"c", "cpp"};
    for (const std::string& language : problem_.languages) {
      const fs::path entry =
          write_embedded_program(folder / "grader", language,
                                 read_user_file(dmoj_.file(grader.at("entry")), kLargestDmojFile));
      problem_.provide[language] = {entry, folder / header};
      problem_.build[language].flags = {"-DSIGNATURE_GRADER", "-include", header};
    }
  }

  // DMOJ ends the last line of each file, unless the data is binary.
  Content read_data(const Setting& name, const DmojScope& scope) const {
    const fs::path file = dmoj_.file(name);
    const Setting* const binary = scope.find("binary_data");
    char last = '\n';
    FileSource bytes(file);
    for_each_chunk(bytes, [&](std::string_view chunk) { last = chunk.back(); });
    if (last == '\n' || last == '\r' || (binary != nullptr && binary->flag())) {
      return Content::of_file(file);
    }
    const fs::path copy = new_folder_in(dmoj_.scratch) / file.filename();
    write_file(copy, read_user_file(file, kLargestDmojFile) + '\n');
    return Content::of_file(copy);
  }

  GeneratorCall read_call(const Setting& generator, const DmojScope& scope) {
    const Setting& files = generator.is_map() ? generator.at("source") : generator;
    const auto [known, is_new] = generator_names_.try_emplace(
        join(files.texts(), "\n"), fmt::format("generator{}", generator_names_.size() + 1));
    if (is_new) {
      problem_.generators[known->second] =
          dmoj_.program(files, generator.is_map() ? generator.find("flags") : nullptr);
    }
    GeneratorCall call{.generator = known->second,
                       .as_written = true,
                       .writes_answer = scope.find("out") == nullptr};
    const Setting* arguments = scope.find("generator_args");
    if (arguments == nullptr && generator.is_map()) arguments = generator.find("args");
    if (arguments != nullptr) call.arguments = arguments->texts();
    if (const Setting* const input = scope.find("generator_in")) {
      call.input = Content::of_file(dmoj_.file(*input));
    }
    return call;
  }

  void read_case(const DmojScope& scope, double points, int batch) {
    const Setting& map = *scope.maps.front();
    refuse_dmoj_features(map);
    if (batch != 0 && map.find("batched") != nullptr) {
      map.fail("a batch cannot hold batches", "Move it up.");
    }
    const Setting* const input = scope.find("in");
    const Setting* const answer = scope.find("out");
    const Setting* const generator = scope.find("generator");
    Case test = case_like(problem_.defaults, std::to_string(cases_.size() + 1),
                          input != nullptr ? read_data(*input, scope) : Content{},
                          answer != nullptr ? read_data(*answer, scope) : Content{});
    test.origin.line = found_cases_ ? 0 : map.line();
    test.origin.fixed = true;
    if (generator != nullptr && input == nullptr) {
      test.origin.generate = read_call(*generator, scope);
    } else if (generator != nullptr &&
               (scope.find("generator_args") != nullptr || scope.find("generator_in") != nullptr)) {
      map.fail("this case has both an input and a call of the generator", "Keep one.");
    } else if (generator != nullptr && answer == nullptr && scope.find("checker") == nullptr) {
      refuse_feature(map, "a given input whose answer the generator writes");
    }
    cases_.push_back({std::move(test), scope, points, batch});
  }

  void read_batch(const DmojScope& scope, double points) {
    const Setting& map = *scope.maps.front();
    refuse_dmoj_features(map);
    const int batch = static_cast<int>(dependencies_.size()) + 1;
    std::vector<std::string>& needed = dependencies_.emplace_back();
    faults_.each(map, "dependencies", [&](const Setting& other) {
      needed.push_back(fmt::format("batch{}", other.integer(1, batch - 1)));
    });
    if (map.at("batched").items().empty()) {
      map.fail("this batch has no cases", "Add some, or remove it.");
    }
    for (const Setting& item : map.at("batched").items()) {
      if (const Setting* const own = item.find("points");
          own != nullptr && read_amount(*own) != points) {
        refuse_feature(*own, "a case with other points than its batch");
      }
      faults_.attempt([&] {
        read_case(scope.with(item), points, batch);
        cases_.back().is_last_of_batch = &item == &map.at("batched").items().back();
      });
    }
  }

  void read_items(const Setting& list, bool are_pretests) {
    for (const Setting& item : list.items()) {
      faults_.attempt([&] {
        const DmojScope scope = top_.with(item);
        const Setting* const given = scope.find("points");
        const double points = given != nullptr ? read_amount(*given) : 1;
        if (item.find("batched") != nullptr) return read_batch(scope, are_pretests ? 0 : points);
        read_case(scope, are_pretests ? 0 : points, 0);
      });
    }
  }

  // Single cases in a row share a group. A case without points that fails ends all judging.
  void make_groups() {
    std::vector<Group>& groups = problem_.groups;
    std::vector<std::string> gates;
    UniqueNames names;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      DmojCase& given = cases_[i];
      const bool is_gate = given.points == 0;
      if (i == 0 || given.batch != cases_[i - 1].batch || is_gate != (cases_[i - 1].points == 0)) {
        Group group{
            .name = names.make(given.batch != 0 ? fmt::format("batch{}", given.batch) : "cases"),
            .require_pass = gates};
        if (!is_gate) group.scoring = given.batch != 0 ? Scoring::min : Scoring::sum;
        if (given.batch != 0) {
          std::ranges::copy(dependencies_.at(given.batch - 1),
                            std::back_inserter(group.require_pass));
        }
        if (is_gate) gates.push_back(group.name);
        groups.push_back(std::move(group));
      }
      Group& group = groups.back();
      group.points = given.points + (given.batch != 0 ? 0 : group.points);
      given.test.weight = group.scoring == Scoring::sum ? given.points : 1;
      group.cases.push_back(std::move(given.test));
    }
  }

  DmojProblem dmoj_;
  Problem& problem_ = dmoj_.problem;
  Setting root_;
  DmojScope top_{{&root_}};
  std::optional<Setting> found_cases_;
  Diagnostics faults_;
  std::vector<DmojCase> cases_;
  std::vector<std::vector<std::string>> dependencies_;  // of each batch
  std::map<std::string, std::string> generator_names_;  // by their files
};

Problem load_dmoj(const Location& at) { return DmojReader(at).read(); }

}  // namespace

const Setting* DmojScope::find(const std::string& key) const {
  for (const Setting* const map : maps) {
    for (const std::string& spelling : {key, replace_all(key, "_", "-")}) {
      if (const Setting* const value = map->find(spelling)) return value;
    }
  }
  return nullptr;
}

DmojScope DmojScope::with(const Setting& inner) const {
  DmojScope scope = *this;
  scope.maps.insert(scope.maps.begin(), &inner);
  return scope;
}

fs::path DmojProblem::file(const Setting& name) const {
  const bool is_packed = !archive.empty() && !is_there(problem.folder / name.text());
  return read_inner_file(name, is_packed ? archive : problem.folder);
}

Format dmoj_format() {
  return {.name = "dmoj", .read = load_dmoj, .known_by = {"init.yml"}, .tool = "DMOJ"};
}

}  // namespace gauntlet::formats
